#include "node/read_transaction.hpp"

#include "hive/wire.hpp"
#include "node/games/classic.hpp"

namespace chesshive::node {

ReadTransaction::ReadTransaction(Node& of, store::Transaction::Kind kind)
    : settings(of.settings),
      keys(of.keys),
      store(of.store),
      way(of.way),
      instant(of.clock()),
      now(std::chrono::floor<Duration>(instant)),
      random_(of.random),
      transaction_(of.store.database, kind) {
    const auto invite = hive::Invite::parse(store.slots.get(store::slot::invite).value_or(""));
    if (!invite) {
        store.database.fail_as_damaged("it names no hive");
    }
    pin_ = *invite;
    active_range_ = store.events.active_range();
    if (active_range_.charter) {
        const auto id = store.events.id_at(*active_range_.charter);
        if (of.last_charter.first != id) {
            of.last_charter = {id, std::make_shared<hive::Charter>(std::get<hive::Charter>(
                                       event_at(*active_range_.charter).content))};
        }
        charter_ = of.last_charter.second;
    }
}

const hive::Rules& ReadTransaction::rules() const {
    static const hive::Rules usual;
    return charter_ ? charter_->rules : usual;
}

bool ReadTransaction::is_on(std::string_view mode) const {
    const Mode* const known = settings.mode(mode);
    if (known != nullptr && known->is_local()) {
        const auto set = settings.rules.modes.find(std::string{mode});
        return set == settings.rules.modes.end() || set->second != 0;
    }
    return known != nullptr && charter_ && rules().is_on(mode);
}

std::vector<const Mode*> ReadTransaction::modes() const {
    std::vector<const Mode*> found;
    for (const auto& mode : settings.modes) {
        if (is_on(mode->name())) {
            found.push_back(mode.get());
        }
    }
    return found;
}

const Mode* ReadTransaction::mode_of(const Kind& kind) const {
    const auto found = std::ranges::find(settings.modes, &kind, &Mode::kind);
    return found == settings.modes.end() ? nullptr : found->get();
}

std::vector<const Kind*> ReadTransaction::kinds() const {
    std::vector<const Kind*> all{&classic_kind()};
    for (const auto& mode : settings.modes) {
        if (mode->kind() != nullptr && !mode->is_local() && is_on(mode->name())) {
            all.push_back(mode->kind());
        }
    }
    return all;
}

const Kind* ReadTransaction::kind_of(GameId game) const {
    if (game.is_classic()) {
        return &classic_kind();
    }
    for (const auto& mode : settings.modes) {
        if (const Kind* const kind = mode->kind();
            kind != nullptr && kind->traits().letter == game.series && is_on(mode->name())) {
            return kind;
        }
    }
    return nullptr;
}

std::vector<GameId> ReadTransaction::in_play(const Kind& kind) const {
    return store.games.unended({kind.lowest_open(*this), kind.range().last});
}

std::vector<GameId> ReadTransaction::in_play() const {
    std::vector<GameId> games;
    for (const auto* const kind : kinds()) {
        if (!kind->traits().has_seats) {
            std::ranges::copy(in_play(*kind), std::back_inserter(games));
        }
    }
    return games;
}

std::vector<GameId> ReadTransaction::active() const {
    return in_play(classic_kind());
}

std::vector<GameId> ReadTransaction::listed(const Kind& kind) const {
    const auto closed =
        store.games.unended({kind.range().first, kind.lowest_open(*this).previous()});
    std::vector<GameId> games;
    std::ranges::set_difference(store.games.all(kind.range()), closed, std::back_inserter(games));
    return games;
}

std::string ReadTransaction::title_of(const std::string& id) const {
    for (const auto& mode : settings.modes) {
        if (auto title = mode->title_of(*this, id)) {
            return *std::move(title);
        }
    }
    return id;
}

bool ReadTransaction::is_arbiter() const {
    return keys.find(pin_.arbiter_key) != nullptr;
}

bool ReadTransaction::is_sole_signer() const {
    return is_arbiter() && charter_ && charter_->members_with_keys() <= 1;
}

bool ReadTransaction::is_member() const {
    return charter_ && charter_->counts(address(), signing_key().public_key());
}

// After a rotation the old key signs until the charter lists the new one.
const hive::SigningKey& ReadTransaction::signing_key() const {
    const auto* key = keys.find(pin_.arbiter_key);
    const auto* const listed = charter_ ? charter_->member(address()) : nullptr;
    if (key == nullptr && listed != nullptr && listed->key) {
        key = keys.find(*listed->key);
    }
    return key != nullptr ? *key : keys.newest();
}

bool ReadTransaction::counts(const hive::Event& event) const {
    return charter_ && charter_->counts(event.node, event.key);
}

bool ReadTransaction::is_local(GameId game) const {
    const Kind* const kind = kind_of(game);
    return kind != nullptr && kind->traits().is_local;
}

GameId ReadTransaction::in_full(GameId id) const {
    if (!id.is_abbreviated()) {
        return id;
    }
    auto games = store.games.unended(hive::GameRange::meant_by(id));
    if (games.empty()) {
        games = store.games.all(hive::GameRange::meant_by(id));
    }
    return games.size() == 1 ? games.front() : id;
}

std::optional<store::GameSummary> ReadTransaction::summary(GameId id) const {
    id = in_full(id);
    const Kind* const kind = kind_of(id);
    if (is_local(id)) {
        const auto line = kind->fold(*this, id);
        return line ? std::optional{store::summary_of(id, kind->traits(), *line)} : std::nullopt;
    }
    auto found = kind != nullptr ? store.games.summary(id) : std::nullopt;
    return found && (found->end || id >= kind->lowest_open(*this)) ? found : std::nullopt;
}

std::optional<Game> ReadTransaction::game(GameId id) const {
    id = in_full(id);
    if (is_local(id)) {
        auto line = kind_of(id)->fold(*this, id);
        return line ? std::optional{Game{*std::move(line), id, kind_of(id)}} : std::nullopt;
    }
    if (!summary(id)) {
        return std::nullopt;
    }
    return Game{store.games.line(id).value(), id, kind_of(id)};
}

store::Leaderboards ReadTransaction::leaderboards(int places) const {
    auto boards = store.statistics.leaderboards(utc_day(now), places);
    for (const auto* const mode : modes()) {
        mode->rank(*this, places, boards);
    }
    return boards;
}

const Masks& ReadTransaction::masks() const {
    if (!masks_) {
        Masks all;
        for (const auto& mode : settings.modes) {
            mode->add_masks(*this, all);
        }
        masks_ = std::move(all);
    }
    return *masks_;
}

hive::Event ReadTransaction::event_at(store::Seq seq) const {
    auto event = hive::read_event(store.events.at(seq), pin_.hive);
    if (!event) {
        store.database.fail_as_damaged("a stored event cannot be read: " + event.error().message);
    }
    return *std::move(event);
}

hive::Candidate ReadTransaction::move_at(store::Seq seq) const {
    const auto fresh = fresh_moves_.find(seq);
    return fresh != fresh_moves_.end() ? fresh->second : candidate_of(event_at(seq));
}

Result<std::vector<const Kind*>> kinds_named(const ReadTransaction& state, std::string_view name) {
    std::vector<std::string> names{"all", std::string{classic_kind().traits().name}};
    for (const auto& mode : state.settings.modes) {
        if (const auto* const kind = mode->kind(); kind != nullptr && !mode->is_local()) {
            names.emplace_back(kind->traits().name);
        }
    }
    if (std::ranges::count(names, name) == 0) {
        return Error{"kind must be one of " + join(names, ", ")};
    }
    auto kinds = state.kinds();
    std::erase_if(kinds, [&](const Kind* each) {
        const auto traits = each->traits();
        return name != "all" && name != traits.name && !(name == "vote" && traits.is_by_vote);
    });
    return kinds;
}

}  // namespace chesshive::node
