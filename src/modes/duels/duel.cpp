#include "modes/duels/duel.hpp"

#include <fmt/core.h>

#include "engine/material.hpp"
#include "engine/notation.hpp"
#include "hive/score.hpp"
#include "modes/duels/invitations.hpp"
#include "modes/duels/open_challenges.hpp"
#include "modes/duels/result.hpp"

namespace chesshive::modes::duels {
namespace {

using chess::Status;

// A legal move by the seat whose turn it is, after the branch with this index.
struct Branch {
    std::size_t parent = 0;
    chess::Move move;
    Time time;
    chess::Position position;
    std::string digest;
    Ply ply = 0;
};

// They are found ply by ply, and at each fork the earlier move first. The first is the start.
std::vector<Branch> grow_branches(const Duel& duel, const Acts& acts) {
    std::vector<Branch> branches{{0, {}, {}, duel.line.start, duel.digest}};
    for (std::size_t index = 0; index < branches.size(); ++index) {
        const Branch parent = branches[index];
        const Address mover = duel.line.seat(parent.position.side_to_move()).node;
        std::set<std::string> played;
        for (const Act& act : acts.moves_after(parent.digest, mover)) {
            const auto uci = cut(act.value, ' ').first;
            const auto move = from_uci(parent.position, uci);
            if (move && to_uci(*move) == uci && played.emplace(uci).second) {
                branches.push_back({index, *move, act.byline.time, parent.position.after(*move),
                                    digest_of(act.value), parent.ply + 1});
            }
        }
    }
    return branches;
}

// The longest line wins, so a move that has been answered cannot be taken back.
void play_moves(Duel& duel, const Acts& acts) {
    const auto branches = grow_branches(duel, acts);
    std::vector<const Branch*> path;
    for (const Branch* each = &*std::ranges::max_element(branches, {}, &Branch::ply); each->ply > 0;
         each = &branches[each->parent]) {
        path.push_back(each);
    }
    for (chess::Game game; !path.empty() && !duel.line.end; path.pop_back()) {
        const Branch& branch = *path.back();
        const auto& seat = duel.line.seat(duel.to_move());
        game.play(branch.move);
        duel.line.plies.push_back({branch.move, {seat.player, seat.node, branch.time}});
        duel.line.end = hive::ending_of(game);
        duel.digest = branch.digest;
    }
}

// White's may cross Black's first move in the mail.
bool came_before_both_moved(const Act& resignation, Color side, const hive::Line& line) {
    return side == Color::White && resignation.ply == 1 && line.length() == 2;
}

// An agreement outranks the other ends that people bring about; of those, the first counts.
void settle_ending(Duel& duel, const Acts& acts) {
    auto& line = duel.line;
    std::optional<Time> decided_at;
    bool is_aborted = duel.would_be_aborted();
    const auto end_by = [&](const Act& act, hive::Ending end) {
        line.end = end;
        decided_at = act.byline.time;
    };
    for (const Act& act : line.end ? std::vector<Act>{}
                                   : acts.endings_from(line.seats[0].node, line.seats[1].node)) {
        const auto side = hive::parse_color(act.value);
        if (!side || act.byline.node != line.seat(*side).node || act.ply > line.length()) {
            continue;
        }
        if (act.type == "draw" && act.ply >= line.length() - 1) {
            duel.offers.emplace(act.ply, *side);
            if (duel.offers.contains({act.ply, opposite(*side)})) {
                end_by(act, {Status::DrawAgreement});
                is_aborted = duel.would_be_aborted();
            }
        } else if (act.type == "resign" && !line.end) {
            end_by(act, {Status::Resignation, opposite(*side)});
            is_aborted = is_aborted || (duel.has_fair_results && !duel.terms.is_paired() &&
                                        came_before_both_moved(act, *side, line));
        } else if (act.type == "timeout" && !line.end && act.ply == line.length() &&
                   side == duel.to_move()) {
            end_by(act, duel.ending_on_time());
        }
    }
    if (line.end && is_aborted) {
        line.end = hive::Ending{Status::Abandoned};
    }
    line.ended_at = time_of_ending(line, decided_at);
    for (const Ply ply : {line.length() - 1, line.length()}) {
        if (ply >= 0 &&
            !acts.at_ply("no_draw", line.seat(hive::mover(ply + 1)).node, ply).empty()) {
            duel.declines.insert(ply);
        }
    }
    for (const Act& gift :
         acts.at_ply("more_time", line.seat(opposite(duel.to_move())).node, line.length())) {
        const std::chrono::hours hours{parse_number<std::uint16_t>(gift.value).value_or(0)};
        duel.time_given = std::min(duel.time_given + hours, Duel::most_time_given);
    }
}

bool has_begun(const Duel& duel) {
    return !duel.digest.empty();
}

// A result has its own line, so with one the moves are not read.
enum class Moves { Played, Ignored };

Duel begun(Duel duel, std::string_view pairing, const Acts& acts, Moves moves) {
    duel.line.is_waiting = false;
    duel.digest = digest_of(pairing);
    if (moves == Moves::Played) {
        play_moves(duel, acts);
    }
    return duel;
}

// The earliest first. An id has 52 bits of a hash, so nobody can make more than a few with one.
std::vector<Duel> unanswered_challenges(const ReadTransaction& state, GameId id) {
    std::vector<Duel> found;
    auto rows = state.store.database.query(
        "SELECT name, address, node, time, value, text, ply FROM duel_challenges WHERE game = ? "
        "ORDER BY time, node, id",
        id);
    StoredEntry entry{{.type = "challenge", .topic = "challenge", .player = Player{}}};
    while (rows.next(*entry.player, entry.node, entry.time, entry.value, entry.text, entry.ply)) {
        Challenge challenge = Challenge::read(entry).value();
        if (challenge.is_invitation) {
            challenge.invitee = invitee_of(state, id, entry.node);
        }
        std::vector<Byline> seats{challenge.challenger, {challenge.opponent.value_or(Player{})}};
        if (challenge.side == Color::Black) {
            std::ranges::reverse(seats);
        }
        found.push_back(
            {id, challenge.terms, {.seats = std::move(seats), .is_waiting = true}, challenge});
    }
    return found;
}

void close_if_asked(Duel& duel, const Acts& acts) {
    if (const auto closing = acts.first_closing(*duel.challenge)) {
        duel.closing = closing->value == crossed ? closing->value : closing->type;
        duel.line.end = hive::Ending{Status::Abandoned};
        duel.line.ended_at = closing->byline.time;
        duel.line.is_waiting = false;
    }
}

// A challenger who signs a second start, or a second challenge with the same id, must not undo a
// game by it. So the one counts in which another node has played most.
auto weight_of(const Duel& duel) {
    const Address own = duel.challenge->challenger.node;
    return std::tuple{
        std::ranges::count_if(duel.line.plies,
                              [&](const hive::PlayedMove& ply) { return ply.byline.node != own; }),
        duel.line.length(), has_begun(duel)};
}

// A move belongs to one pairing, and each pairing is played once, so no entry is read twice.
std::optional<Duel> heaviest_start(const ReadTransaction& state, GameId id, const Acts& acts,
                                   Moves moves) {
    std::optional<Duel> heaviest;
    for (const Duel& waiting : unanswered_challenges(state, id)) {
        const Challenge& challenge = *waiting.challenge;
        if (!heaviest) {
            heaviest = waiting;
        }
        std::set<std::string> tried;
        for (const Act& start : acts.starts_from(challenge.challenger.node)) {
            const auto taken =
                tried.insert(start.value).second ? acts.acceptance(start.value) : std::nullopt;
            if (!taken || !challenge.may_be_answered_by(taken->byline)) {
                continue;
            }
            Duel duel = waiting;
            duel.line.seats.at(static_cast<int>(opposite(challenge.side))) = taken->byline;
            duel = begun(std::move(duel), start.value, acts, moves);
            if (weight_of(duel) > weight_of(*heaviest)) {
                heaviest = std::move(duel);
            }
        }
    }
    return heaviest;
}

std::optional<Duel> find_pairing(const ReadTransaction& state, GameId id, const Acts& acts,
                                 Moves moves) {
    const auto text = state.store.database.first<std::string>(
        "SELECT text FROM duel_pairings WHERE game = ?", id);
    if (!text) {
        return std::nullopt;
    }
    Words words{*text};
    const std::vector seats{words.byline(), words.byline()};
    return begun({id, Terms::read(words), {.seats = seats}}, id.text(), acts, moves);
}

}  // namespace

bool has_fair_results(const ReadTransaction& state) {
    return state.rules().mode_setting(fair_results_rule, 0) == mark_of(state.pin().arbiter);
}

int mark_of(Address arbiter) {
    const auto digest = hive::hash(arbiter.text());
    return 1 + 256 * digest.data[0] + digest.data[1];
}

std::optional<Challenge> Challenge::read(const StoredEntry& entry) {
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
    challenge.is_invitation = entry.ply == 1 && !challenge.opponent;
    return words && !challenge.terms.is_paired() ? std::optional{challenge} : std::nullopt;
}

hive::Entry Challenge::entry() const {
    return {.mode = std::string{mode},
            .type = "challenge",
            .topic = "challenge",
            .player = challenger.player,
            .ply = is_invitation ? 1 : 0,
            .value = fmt::format("{} {}", name(side), terms.text()),
            .text = opponent ? opponent->address.text() + ' ' + opponent->name : ""};
}

bool Challenge::may_be_answered_by(const Byline& byline) const {
    return byline.key() != challenger.key() && (!opponent || byline.key() == opponent->key());
}

std::optional<Ply> Duel::offer_of(Color side) const {
    for (const Ply ply : {line.length(), line.length() - 1}) {
        if (is_in_play() && to_move() != side && offers.contains({ply, side}) &&
            !declines.contains(line.length())) {
            return ply;
        }
    }
    return std::nullopt;
}

bool Duel::was_offer_declined(Color side) const {
    return declines.contains(line.length() - (to_move() == side ? 1 : 0));
}

hive::Ending Duel::ending_on_time() const {
    const auto position = line.replay().position();
    if (has_fair_results) {
        return {Status::Timeout, winner_on_time(position)};
    }
    const Color other = opposite(to_move());
    return {Status::Timeout,
            position.has_mating_material(other) ? std::optional{other} : std::nullopt};
}

bool Duel::would_be_aborted() const {
    return has_fair_results && !terms.is_paired() && !line.have_both_moved();
}

hive::Entry Duel::entry(std::string type, const Player& player, std::string value) const {
    return {std::string{mode}, std::move(type), id.text(), player, line.length(), std::move(value)};
}

hive::Entry Duel::entry(std::string type, Color side) const {
    return entry(std::move(type), line.seat(side).player, std::string{name(side)});
}

hive::Entry Duel::entry(chess::Move move) const {
    return entry("duel_move", line.seat(to_move()).player, to_uci(move) + ' ' + digest);
}

hive::Entry Duel::draw_at(Ply ply, Color side) const {
    hive::Entry offer = entry("draw", side);
    offer.ply = ply;
    return offer;
}

std::optional<Duel> find_duel(const ReadTransaction& state, GameId id) {
    const auto result = result_among(state.store.entries.arbiters_on(mode, id.text()));
    const Acts acts{state.store.database, id};
    const Moves moves = result ? Moves::Ignored : Moves::Played;
    auto duel = find_pairing(state, id, acts, moves);
    if (!duel) {
        duel = heaviest_start(state, id, acts, moves);
    }
    if (duel) {
        duel->has_fair_results = has_fair_results(state);
        has_begun(*duel) ? settle_ending(*duel, acts) : close_if_asked(*duel, acts);
    }
    if (result) {
        duel = duel.value_or(Duel{id});
        duel->terms = result->terms;
        duel->line = result->line;
    }
    return duel;
}

Duel settled_duel(const ReadTransaction& state, GameId id) {
    return is_open_challenge(state, id) ? unanswered_challenges(state, id).at(0)
                                        : find_duel(state, id).value();
}

std::optional<GameId> duel_of(const StoredEntry& entry) {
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
CREATE TABLE duel_challenges (
    game INTEGER, id BLOB, name TEXT NOT NULL, address INTEGER NOT NULL, node INTEGER NOT NULL,
    time INTEGER NOT NULL, value TEXT NOT NULL, text TEXT NOT NULL, ply INTEGER NOT NULL,
    PRIMARY KEY (game, id)) WITHOUT ROWID;
CREATE TABLE duel_pairings (game INTEGER PRIMARY KEY, tournament TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX duel_pairings_by_tournament ON duel_pairings (tournament);
)";
}

void index_challenge(Database& tables, const StoredEntry& entry) {
    if (Challenge::read(entry)) {
        tables.run("INSERT INTO duel_challenges VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   GameId::from_hash(entry.id), entry.id, entry.player->name, entry.player->address,
                   entry.node, entry.time, entry.value, entry.text, entry.ply);
    }
}

void pair(Database& tables, GameId id, const Terms& terms, const std::vector<Byline>& seats) {
    tables.run("REPLACE INTO duel_pairings VALUES (?, ?, ?)", id, terms.tournament,
               join({word_for(seats.at(0)), word_for(seats.at(1)), terms.text()}, " "));
}

void unpair(Database& tables, GameId id) {
    tables.run("DELETE FROM duel_pairings WHERE game = ?", id);
}

std::vector<GameId> paired_in(const Database& tables, const std::string& tournament) {
    return tables.column<GameId>("SELECT game FROM duel_pairings WHERE tournament = ?", tournament);
}

std::optional<std::string> tournament_of(const Database& tables, GameId id) {
    return tables.first<std::string>("SELECT tournament FROM duel_pairings WHERE game = ?", id);
}

}  // namespace chesshive::modes::duels
