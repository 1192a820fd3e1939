#include "modes/duels/duel.hpp"

#include <fmt/core.h>

#include "engine/notation.hpp"
#include "hive/score.hpp"
#include "modes/duels/result.hpp"

namespace chesshive::modes::duels {
namespace {

using chess::Color;
using chess::Status;
using hive::GameId;
using Entries = std::span<const store::Filed>;

bool is_from_seat(const store::Filed& entry, const Duel& duel, Color side) {
    return entry.player && entry.node == duel.line.seat(side).node;
}

// A legal move by the seat whose turn it is, after the branch with this index.
struct Branch {
    std::size_t parent = 0;
    hive::PlayedMove played;
    chess::Position position;
    std::string digest;
    hive::Ply ply = 0;
};

// They are found ply by ply, and at each fork the earlier move first. The first is the start.
std::vector<Branch> grow_branches(const Duel& duel, Entries entries) {
    std::multimap<std::string_view, const store::Filed*> by_parent;
    for (const auto& entry : entries) {
        if (entry.type == "duel_move") {
            by_parent.emplace(cut(entry.value, ' ').second, &entry);
        }
    }
    std::vector<Branch> branches{{0, {}, duel.line.start, duel.digest}};
    std::set<std::string> digests;
    for (std::size_t index = 0; index < branches.size(); ++index) {
        const Branch parent = branches[index];
        const Color side = parent.position.side_to_move();
        for (auto [each, end] = by_parent.equal_range(parent.digest); each != end; ++each) {
            const store::Filed& entry = *each->second;
            const auto uci = cut(entry.value, ' ').first;
            const auto move = from_uci(parent.position, uci);
            const std::string digest = digest_of(entry.value);
            if (move && to_uci(*move) == uci && is_from_seat(entry, duel, side) &&
                digests.insert(digest).second) {
                branches.push_back({index,
                                    {*move, {duel.line.seat(side).player, entry.node, entry.time}},
                                    parent.position.after(*move),
                                    digest,
                                    parent.ply + 1});
            }
        }
    }
    return branches;
}

// The longest line wins, so a move that has been answered cannot be taken back.
void play_moves(Duel& duel, Entries entries) {
    const auto branches = grow_branches(duel, entries);
    std::vector<const Branch*> path;
    for (const Branch* each = &*std::ranges::max_element(branches, {}, &Branch::ply); each->ply > 0;
         each = &branches[each->parent]) {
        path.push_back(each);
    }
    for (chess::Game game; !path.empty() && !duel.line.end; path.pop_back()) {
        game.play(path.back()->played.move);
        duel.line.plies.push_back(path.back()->played);
        duel.line.end = hive::ending_of(game);
        duel.digest = path.back()->digest;
    }
}

// An agreement outranks the other ends that people bring about; of those, the first counts.
void settle_ending(Duel& duel, Entries entries) {
    auto& line = duel.line;
    const bool is_over_the_board = line.end.has_value();
    std::optional<Time> decided_at;
    const auto end_by = [&](const store::Filed& entry, hive::Ending end) {
        line.end = end;
        decided_at = entry.time;
    };
    for (const auto& entry : is_over_the_board ? Entries{} : entries) {
        const auto side = hive::parse_color(entry.value);
        if (!side || !is_from_seat(entry, duel, *side) || entry.ply > line.length()) {
            continue;
        }
        if (entry.type == "draw" && entry.ply >= line.length() - 1) {
            duel.offers.emplace(entry.ply, *side);
            if (duel.offers.contains({entry.ply, opposite(*side)})) {
                end_by(entry, {Status::DrawAgreement});
            }
        } else if (entry.type == "resign" && !line.end) {
            end_by(entry, {Status::Resignation, opposite(*side)});
        } else if (entry.type == "timeout" && !line.end && entry.ply == line.length() &&
                   side == duel.to_move()) {
            end_by(entry, duel.ending_on_time());
        }
    }
    line.ended_at = time_of_ending(line, decided_at);
}

Duel played_out(Duel duel, std::string_view pairing, Entries entries) {
    duel.line.is_waiting = false;
    duel.digest = digest_of(pairing);
    play_moves(duel, entries);
    settle_ending(duel, entries);
    return duel;
}

Duel awaiting_answers(GameId id, const Challenge& challenge, Entries entries) {
    Duel duel{id, challenge.terms, {.is_waiting = true}, challenge};
    duel.line.seats = {challenge.challenger, {challenge.opponent.value_or(hive::Player{})}};
    if (challenge.side == Color::Black) {
        std::ranges::reverse(duel.line.seats);
    }
    for (const auto& entry : entries) {
        if (entry.type == "accept" && entry.player &&
            challenge.may_be_answered_by(entry.byline())) {
            duel.acceptances.push_back(entry);
        }
    }
    return duel;
}

Duel closed_if_asked(Duel duel, Entries entries) {
    const Challenge& challenge = *duel.challenge;
    const auto closing = std::ranges::find_if(entries, [&](const store::Filed& entry) {
        if (entry.type == "decline" && entry.player) {
            return challenge.opponent && challenge.may_be_answered_by(entry.byline());
        }
        return (entry.type == "withdraw" || entry.type == "lapse") &&
               is_from_seat(entry, duel, challenge.side);
    });
    if (closing != entries.end()) {
        duel.closing = closing->type;
        duel.line.end = hive::Ending{Status::Abandoned};
        duel.line.ended_at = closing->time;
        duel.line.is_waiting = false;
    }
    return duel;
}

// A challenger who signs a second start, or a second challenge with the same id, must not undo a
// game by it. So the one counts in which another node has played most.
auto weight_of(const Duel& duel) {
    const Address own = duel.challenge->challenger.node;
    return std::tuple{
        std::ranges::count_if(duel.line.plies,
                              [&](const hive::PlayedMove& ply) { return ply.byline.node != own; }),
        duel.line.length(), !duel.digest.empty()};
}

std::vector<Duel> readings_of(GameId id, const Challenge& challenge, Entries entries) {
    const Duel waiting = awaiting_answers(id, challenge, entries);
    std::vector readings{closed_if_asked(waiting, entries)};
    for (const auto& start : entries) {
        if (start.type != "start" || !is_from_seat(start, waiting, challenge.side)) {
            continue;
        }
        const auto taken =
            std::ranges::find(waiting.acceptances, start.value,
                              [](const store::Filed& each) { return each.id.text(); });
        if (taken != waiting.acceptances.end()) {
            Duel duel = waiting;
            duel.line.seats.at(static_cast<int>(opposite(challenge.side))) = taken->byline();
            readings.push_back(played_out(std::move(duel), start.value, entries));
        }
    }
    return readings;
}

std::optional<Duel> fold_challenges(const node::State& state, GameId id, Entries entries) {
    std::vector<Duel> readings;
    auto rows = state.store.database.query(
        "SELECT name, address, node, time, value, text FROM duel_challenges WHERE game = ? "
        "ORDER BY time, node, id",
        id);
    store::Filed entry{{.type = "challenge", .topic = "challenge", .player = hive::Player{}}};
    while (rows.next(entry.player->name, entry.player->address, entry.node, entry.time, entry.value,
                     entry.text)) {
        std::ranges::move(readings_of(id, Challenge::read(entry).value(), entries),
                          std::back_inserter(readings));
    }
    return readings.empty() ? std::nullopt
                            : std::optional{*std::ranges::max_element(readings, {}, weight_of)};
}

std::optional<Duel> fold_pairing(const node::State& state, GameId id, Entries entries) {
    const auto text = state.store.database.first<std::string>(
        "SELECT text FROM duel_pairings WHERE game = ?", id);
    if (!text) {
        return std::nullopt;
    }
    Words words{*text};
    const std::vector seats{words.byline(), words.byline()};
    return played_out({id, Terms::read(words), {.seats = seats}}, id.text(), entries);
}

}  // namespace

std::optional<Challenge> Challenge::read(const store::Filed& entry) {
    if (entry.type != "challenge" || entry.topic != "challenge" || !entry.player) {
        return std::nullopt;
    }
    Words words{entry.value};
    Challenge challenge{entry.byline(), words.require(hive::parse_color(words.word())),
                        Terms::read(words)};
    if (const auto [address, name] = cut(entry.text, ' '); !entry.text.empty()) {
        challenge.opponent = {std::string{name}, words.require(Address::parse(address))};
        if (name.empty() || name.size() > hive::limits::name_bytes) {
            return std::nullopt;
        }
    }
    return words && !challenge.terms.is_paired() ? std::optional{challenge} : std::nullopt;
}

hive::Entry Challenge::entry() const {
    return {.mode = std::string{mode},
            .type = "challenge",
            .topic = "challenge",
            .player = challenger.player,
            .value = fmt::format("{} {}", name(side), terms.text()),
            .text = opponent ? opponent->address.text() + ' ' + opponent->name : ""};
}

bool Challenge::may_be_answered_by(const hive::Byline& byline) const {
    return byline.key() != challenger.key() && (!opponent || byline.key() == opponent->key());
}

std::optional<hive::Ply> Duel::offer_of(Color side) const {
    const hive::Ply length = line.length();
    for (const hive::Ply ply : {length, to_move() == side ? length : length - 1}) {
        if (is_in_play() && offers.contains({ply, side})) {
            return ply;
        }
    }
    return std::nullopt;
}

hive::Ending Duel::ending_on_time() const {
    const Color other = opposite(to_move());
    return {Status::Timeout, line.replay().position().has_mating_material(other)
                                 ? std::optional{other}
                                 : std::nullopt};
}

hive::Entry Duel::entry(std::string type, const hive::Player& player, std::string value) const {
    return {std::string{mode}, std::move(type), id.text(), player, line.length(), std::move(value)};
}

hive::Entry Duel::entry(std::string type, Color side) const {
    return entry(std::move(type), line.seat(side).player, std::string{name(side)});
}

hive::Entry Duel::entry(chess::Move move) const {
    return entry("duel_move", line.seat(to_move()).player, to_uci(move) + ' ' + digest);
}

std::optional<Duel> find_duel(const node::State& state, GameId id) {
    auto entries = state.store.entries.on(mode, id.text());
    const auto result = result_among(entries);
    if (result) {
        std::erase_if(entries, [](const store::Filed& entry) { return entry.type == "duel_move"; });
    }
    auto duel = fold_pairing(state, id, entries);
    duel = duel ? duel : fold_challenges(state, id, entries);
    if (result) {
        duel = duel.value_or(Duel{id});
        duel->terms = result->terms;
        duel->line = result->line;
    }
    return duel;
}

std::optional<GameId> duel_of(const store::Filed& entry) {
    if (Challenge::read(entry)) {
        return GameId::from_hash(entry.id);
    }
    const auto id = GameId::parse(entry.topic);
    return id && id->is_hashed() && !id->is_abbreviated() && id->text() == entry.topic
               ? id
               : std::nullopt;
}

std::string_view origin_tables() {
    return R"(
DROP TABLE IF EXISTS duel_challenges;
CREATE TABLE duel_challenges (
    game INTEGER, id BLOB, name TEXT NOT NULL, address INTEGER NOT NULL, node INTEGER NOT NULL,
    time INTEGER NOT NULL, value TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (game, id)) WITHOUT ROWID;
DROP TABLE IF EXISTS duel_pairings;
CREATE TABLE duel_pairings (game INTEGER PRIMARY KEY, tournament TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX duel_pairings_by_tournament ON duel_pairings (tournament);
)";
}

void file_challenge(store::Database& tables, const store::Filed& entry) {
    if (Challenge::read(entry)) {
        tables.run("INSERT INTO duel_challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                   GameId::from_hash(entry.id), entry.id, entry.player->name, entry.player->address,
                   entry.node, entry.time, entry.value, entry.text);
    }
}

void pair(store::Database& tables, GameId id, const Terms& terms,
          const std::vector<hive::Byline>& seats) {
    tables.run("REPLACE INTO duel_pairings VALUES (?, ?, ?)", id, terms.tournament,
               join({word_for(seats.at(0)), word_for(seats.at(1)), terms.text()}, " "));
}

void unpair(store::Database& tables, GameId id) {
    tables.run("DELETE FROM duel_pairings WHERE game = ?", id);
}

std::vector<GameId> paired_in(const store::Database& tables, const std::string& tournament) {
    return tables.column<GameId>("SELECT game FROM duel_pairings WHERE tournament = ?", tournament);
}

std::optional<std::string> tournament_of(const store::Database& tables, GameId id) {
    return tables.first<std::string>("SELECT tournament FROM duel_pairings WHERE game = ?", id);
}

}  // namespace chesshive::modes::duels
