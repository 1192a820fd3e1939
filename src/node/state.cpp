#include "node/state.hpp"

#include "hive/fold.hpp"
#include "hive/wire.hpp"

namespace chesshive::node {

State::State(Node& of, store::Transaction::Kind kind)
    : node(of), store(of.store), now(of.clock()), transaction_(of.store.database, kind) {
    const auto invite = hive::Invite::parse(store.slots.get(store::slot::invite).value_or(""));
    if (!invite) {
        store.database.fail_as_damaged("it names no hive");
    }
    pin_ = *invite;
    walk_ = store.events.walk();
    if (walk_.charter) {
        const auto id = store.events.id_at(*walk_.charter);
        if (node.last_charter.first != id) {
            node.last_charter = {id, std::make_shared<hive::Charter>(std::get<hive::Charter>(
                                         event_at(*walk_.charter).content))};
        }
        charter_ = node.last_charter.second;
    }
}

const hive::Rules& State::rules() const {
    static const hive::Rules usual;
    return charter_ ? charter_->rules : usual;
}

bool State::is_on(std::string_view mode) const {
    return charter_ && node.settings.knows(mode) && rules().mode_setting(mode, 1) != 0;
}

const Series* State::series_of(hive::GameId game) const {
    const auto all = game.is_classic() ? std::vector<const Series*>{} : modes<Series>();
    const auto found = std::ranges::find(all, game.series, &Series::letter);
    return found == all.end() ? nullptr : *found;
}

std::vector<hive::GameId> State::active_in_series() const {
    std::vector<hive::GameId> games;
    for (const auto* const series : modes<Series>()) {
        games.push_back(store.entries.low(series->letter()));
    }
    return games;
}

std::vector<hive::GameId> State::in_play() const {
    auto games = active();
    std::ranges::copy(active_in_series(), std::back_inserter(games));
    return games;
}

std::vector<hive::GameId> State::ended_in_series(int most_of_each) const {
    std::vector<hive::GameId> games;
    for (const auto active : active_in_series()) {
        for (auto game = active.previous();
             game.number > 0 && active.number - game.number <= most_of_each;
             game = game.previous()) {
            if (line(game)) {
                games.push_back(game);
            }
        }
    }
    return games;
}

bool State::is_arbiter() const {
    return node.keys.find(pin_.arbiter_key) != nullptr;
}

bool State::is_member() const {
    return charter_ && charter_->counts(node.address(), signing_key().public_key());
}

// After a rotation the old key signs until the charter lists the new one.
const hive::SigningKey& State::signing_key() const {
    const auto* key = node.keys.find(pin_.arbiter_key);
    const auto* const listed = charter_ ? charter_->member(node.address()) : nullptr;
    if (key == nullptr && listed != nullptr && listed->key) {
        key = node.keys.find(*listed->key);
    }
    return key != nullptr ? *key : node.keys.newest();
}

bool State::counts(const hive::Event& event) const {
    return charter_ && charter_->counts(event.node, event.key);
}

std::optional<store::GameSummary> State::summary(hive::GameId game) const {
    if (!game.is_classic()) {
        const auto found = line(game);
        return found ? std::optional{store::summarise(game, *found)} : std::nullopt;
    }
    auto found = store.games.summary(game);
    return found && (found->end || game >= walk_.low) ? found : std::nullopt;
}

std::optional<hive::Line> State::line(hive::GameId game) const {
    if (game.is_classic()) {
        return summary(game) ? store.games.line(game) : std::nullopt;
    }
    if (series_of(game) == nullptr) {
        return std::nullopt;
    }
    const auto seq = store.entries.seal(game);
    auto line = hive::fold_game(seq ? event_at(*seq).as<hive::Entry>()->seal : std::nullopt,
                                [](hive::Ply /*ply*/) { return std::vector<hive::Candidate>{}; });
    return line.end || game == store.entries.low(game.series) ? std::optional{std::move(line)}
                                                              : std::nullopt;
}

store::Leaderboards State::leaderboards(int places) const {
    auto boards = store.statistics.leaderboards(utc_day(now), places);
    for (const auto* const mode : modes()) {
        mode->rank(*this, places, boards);
    }
    return boards;
}

hive::Event State::event_at(store::Seq seq) const {
    auto event = hive::read_event(store.events.at(seq), pin_.hive);
    if (!event) {
        store.database.fail_as_damaged("a stored event cannot be read: " + event.error().message);
    }
    return *std::move(event);
}

}  // namespace chesshive::node
