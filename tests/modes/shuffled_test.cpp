// The indexed folds against the rules of docs/protocol.md, written here as plainly as they read
// there. Random entries come in random order.
#include "duels/duel_fixtures.hpp"
#include "engine/notation.hpp"
#include "hive/score.hpp"
#include "modes/draws/stance_counts.hpp"
#include "shuffled_fixture.hpp"

namespace chesshive::sim {
namespace {

using chess::Color;
using chess::Status;
using modes::digest_of;
using store::StoredEntry;
using Entries = std::vector<StoredEntry>;

// Rule 2. Of equal chains, that with the earlier entry stays.
Entries longest_chain(const Entries& entries, const hive::Line& line,
                      const chess::Position& position, const std::string& digest) {
    Entries longest;
    for (const auto& entry : entries) {
        const auto [uci, parent] = cut(entry.value, ' ');
        const auto move = from_uci(position, uci);
        if (entry.type == "duel_move" && parent == digest && move && to_uci(*move) == uci &&
            entry.node == line.seat(position.side_to_move()).node) {
            auto chain =
                longest_chain(entries, line, position.after(*move), digest_of(entry.value));
            chain.insert(chain.begin(), entry);
            longest = chain.size() > longest.size() ? chain : longest;
        }
    }
    return longest;
}

// Rule 3, in games too short for a lack of material.
std::optional<hive::Ending> other_end(const Entries& entries, const hive::Line& line) {
    const auto is_by = [&](const StoredEntry& entry, Color side) {
        return entry.value == name(side) && entry.node == line.seat(side).node;
    };
    for (const hive::Ply ply : {line.length(), line.length() - 1}) {
        const auto offers = [&](Color side) {
            return std::ranges::any_of(entries, [&](const StoredEntry& each) {
                return each.type == "draw" && each.ply == ply && is_by(each, side);
            });
        };
        if (offers(Color::White) && offers(Color::Black)) {
            return hive::Ending{Status::DrawAgreement};
        }
    }
    for (const auto& entry : entries) {
        const auto side = hive::parse_color(entry.value);
        if (side && is_by(entry, *side) && entry.type == "resign" && entry.ply <= line.length()) {
            const bool has_crossed = side == Color::White && entry.ply == 1 && line.length() == 2;
            return has_crossed ? hive::Ending{}
                               : hive::Ending{Status::Resignation, opposite(*side)};
        }
        if (side && is_by(entry, *side) && entry.type == "timeout" && entry.ply == line.length() &&
            side == hive::mover(line.length() + 1)) {
            return hive::Ending{Status::Timeout, opposite(*side)};
        }
    }
    return std::nullopt;
}

hive::Line played_by_the_rules(const Entries& entries, hive::Line line,
                               const std::string& pairing) {
    chess::Game game;
    for (const auto& entry : longest_chain(entries, line, line.start, digest_of(pairing))) {
        if (!line.end) {
            const auto move = from_uci(game.position(), cut(entry.value, ' ').first).value();
            const auto& seat = line.seat(game.position().side_to_move());
            line.plies.push_back({move, {seat.player, seat.node, entry.time}});
            game.play(move);
            line.end = hive::ending_of(game);
        }
    }
    line.end = line.end ? line.end : other_end(entries, line);
    line.end = line.end && line.length() < 2 ? hive::Ending{} : line.end;
    return line;
}

// The challenger is White.
hive::Line duel_by_the_rules(const Entries& entries, const hive::Byline& challenger,
                             const std::optional<hive::Player>& opponent) {
    const auto may_answer = [&](const StoredEntry& entry) {
        const std::string key = entry.byline().key();
        return key != challenger.key() && (!opponent || key == opponent->key());
    };
    const auto weight = [&](const hive::Line& line) {
        return std::pair{line.seats[1].node == challenger.node ? 0 : line.length() / 2,
                         line.length()};
    };
    std::optional<hive::Line> best;
    for (const auto& start : entries) {
        for (const auto& accept : entries) {
            if (start.type == "start" && start.node == challenger.node && accept.type == "accept" &&
                start.value == accept.id.text() && may_answer(accept)) {
                const auto line = played_by_the_rules(
                    entries, {.seats = {challenger, accept.byline()}}, start.value);
                best = !best || weight(line) > weight(*best) ? line : best;
            }
        }
    }
    const bool is_closed = std::ranges::any_of(entries, [&](const StoredEntry& each) {
        return each.type == "decline" ? opponent && may_answer(each)
                                      : (each.type == "withdraw" || each.type == "lapse") &&
                                            each.node == challenger.node;
    });
    return best.value_or(
        hive::Line{.end = is_closed ? std::optional{hive::Ending{Status::Abandoned}} : std::nullopt,
                   .seats = {challenger, {opponent.value_or(hive::Player{})}},
                   .is_waiting = !is_closed});
}

struct ShuffledGames : Shuffled {
    // Moves mostly follow a start or another move, whoever signed that.
    void add_to_duel(const std::string& id) {
        hive::Entry entry{"duels", any_word("accept start start duel_move other"), id, anyone(),
                          up_to(4)};
        entry.type = random() % 2 == 0 && !tips.empty() ? "duel_move" : entry.type;
        if (entry.type == "start" && !accepts.empty()) {
            entry.value = any_of(accepts);
            tips.emplace_back(digest_of(entry.value), chess::Position::initial());
        } else if (entry.type == "duel_move" && !tips.empty()) {
            const auto [digest, position] = random() % 2 == 0 ? tips.back() : any_of(tips);
            const auto move = position.legal_moves()[random() % 2];
            entry.value = (random() % 10 == 0 ? "a1a8" : to_uci(move)) + ' ' + digest;
            tips.emplace_back(digest_of(entry.value), position.after(move));
        } else if (entry.type == "other") {
            entry.type =
                any_word("draw draw draw draw draw resign timeout timeout decline withdraw lapse");
            entry.value = any_word("white black white black nobody");
            entry.ply = entry.type == "draw" ? 1 : entry.ply;
        }
        const auto event = add(entry, random() % 8 == 0 ? 0 : 1 + random() % 2);
        if (entry.type == "accept") {
            accepts.push_back(event.id.text());
        }
    }

    std::vector<std::string> accepts;
    std::vector<std::pair<std::string, chess::Position>> tips;
};

TEST_CASE_METHOD(ShuffledGames, "a duel is what the rules make of its entries, in whatever order") {
    std::map<std::string, int> seen;
    for (int seed = 0; seed < 400; ++seed) {
        INFO("seed " << seed);
        random.seed(seed);
        accepts.clear();
        tips.clear();
        const hive::Player ann{"Ann", {999, 2, 2}};
        const auto opponent =
            seed % 3 == 0 ? std::optional{hive::Player{"Bob", ann.address}} : std::nullopt;
        const auto made =
            add(modes::duels::Challenge{{ann}, Color::White, {}, opponent}.entry(), 1);
        const auto id = hive::GameId::from_hash(made.id);
        for (int count = seed % 4 == 0 ? 6 : 50; count > 0; --count) {
            add_to_duel(id.text());
        }
        deliver();

        const node::ReadTransaction state{world.arbiter().node};
        const auto wanted = duel_by_the_rules(state.store.entries.on("duels", id.text()),
                                              {ann, made.node, made.time}, opponent);
        hive::Line folded = state.game(id).value();
        CHECK(modes::duels::settled_duel(state, id).line == folded);
        folded.ended_at.reset();
        REQUIRE(folded == wanted);
        ++seen[folded.is_waiting ? "waiting"
               : folded.end      ? std::string{name(folded.end->status)}
                                 : "in play"];
        seen["answered"] += folded.length() >= 2 ? 1 : 0;
    }
    CHECK(seen.size() == 7);
    CHECK(seen["answered"] >= 20);
}

TEST_CASE_METHOD(ShuffledGames,
                 "a person's wishes are the recent ones since they last took them back") {
    const std::string bob = hive::Player{"Bob", {999, 2, 2}}.key();
    for (int seed = 1; seed <= 20; ++seed) {
        INFO("seed " << seed);
        random.seed(seed);
        const hive::GameId game{seed};
        for (int count = 0; count < 15; ++count) {
            add({"draws", any_word("draw resign resign withdraw"), game.text(), anyone(), up_to(3),
                 any_word("white black nobody")},
                1 + random() % 2);
        }
        deliver();

        const node::ReadTransaction state{world.arbiter().node};
        std::vector<hive::Ending> wanted;
        for (const auto& entry : state.store.entries.on("draws", game.text())) {
            const auto end = modes::wish_of(entry);
            if (entry.person == bob && entry.type == "withdraw") {
                wanted.clear();
            } else if (entry.person == bob && end && entry.ply >= 1 &&
                       std::ranges::count(wanted, *end) == 0) {
                wanted.push_back(*end);
            }
        }
        CHECK(std::ranges::is_permutation(modes::wishes_of(state, game, bob, 1), wanted));
    }
}

TEST_CASE_METHOD(ShuffledGames,
                 "the stances that are kept for a vote are those that a count gives") {
    const bool has_teams = GENERATE(false, true);
    const std::string mode = has_teams ? "team_games" : "vote_games";
    const hive::GameId id{1, has_teams ? 'T' : 'V'};
    std::set<unsigned> seen;
    for (int round = 0; round < 30; ++round) {
        INFO("round " << round);
        const hive::Ply length =
            node::ReadTransaction{world.arbiter().node}.game(id).value().length();
        for (int count = 0; count < 6; ++count) {
            const hive::Player who{any_word("A B C D E F G H"), {999, 2, 2}};
            const std::string side = any_word("white black");
            add(any_of(std::vector<hive::Entry>{
                    {mode, "vote", id.text(), who, length + 1, any_word("e2e4 e7e5 g1f3")},
                    {mode, "team_join", id.text(), who, 0, side},
                    {"draws", any_word("draw resign withdraw"), id.text(), who, length, side}}),
                1 + random() % 2);
        }
        deliver();
        if (round % 8 == 7) {
            auto plies = node::ReadTransaction{world.arbiter().node}.game(id).value().plies;
            const auto position = hive::Line{plies}.replay().position();
            plies.push_back({position.legal_moves()[0], {anyone(), world[1].address(), world.now}});
            add({.mode = mode,
                 .type = "ballot_seal",
                 .topic = id.text(),
                 .seal = {{id, id, plies}}},
                0);
        }
        world.now += 1min;

        const node::ReadTransaction state{world.arbiter().node};
        const auto game = state.game(id).value();
        modes::StanceCounts wanted;
        for (const auto& [person, stance] : modes::stances_in(state, game)) {
            ++wanted[stance.bits];
            seen.insert(stance.bits);
        }
        auto kept = modes::count_stances(state, game);
        std::erase_if(kept, [](const auto& each) { return each.first == 0 || each.second == 0; });
        REQUIRE(kept == wanted);
    }
    CHECK(seen.size() >= 6);
    CHECK(game(id.text())["plies"] == 3);
}

}  // namespace
}  // namespace chesshive::sim
