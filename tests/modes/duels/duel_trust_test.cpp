// What a dishonest, silent or expelled node can do to a duel, and the protocol page's vectors.
#include "duel_fixtures.hpp"
#include "engine/notation.hpp"
#include "hive/wire.hpp"
#include "modes/all/modes.hpp"
#include "modes/duels/ratings.hpp"
#include "node/mail/post.hpp"
#include "node/sync/membership.hpp"
#include "simulator/crowd.hpp"
#include "simulator/economy.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

using chess::Color;

hive::Entry move_in(const modes::duels::Duel& duel, std::string_view uci) {
    return duel.entry(from_uci(duel.line.replay().position(), uci).value());
}

TEST_CASE_METHOD(DuelOfThree, "a node cannot move, resign, draw or time out another's seat") {
    const std::string id = begin();
    play(id, "e4");
    const Json before = game(id);
    const auto seen = duel(id, 1);
    for (const std::size_t at : {0, 1}) {
        sign(at, move_in(seen, "f7f6"));
        for (const char* const type : {"resign", "draw", "timeout"}) {
            sign(at, seen.entry(type, Color::Black));
        }
        sign(at, seen.entry("withdraw", Color::White));
    }
    world.exchange();
    CHECK(game(id, 2) == before);
}

TEST_CASE_METHOD(DuelOfThree, "a move that is answered stands, whatever its node signs later") {
    const std::string id = begin();
    const auto start = duel(id, 1);
    play(id, "f3");
    obeyed("Bob", "DRAW " + id, 2);
    const auto offered = duel(id, 2);
    play(id, "e5 g4 d5");
    const Json before = game(id);

    world[1].skew = -24h;
    sign(1, move_in(start, "e2e4"));
    sign(1, offered.entry("draw", Color::White));
    sign(1, start.entry("accept", hive::Player{"Mallory", {999, 2, 2}}));
    for (const auto& accept : world[1].store.entries.on("duels", id, "accept")) {
        sign(1, start.entry("start", start.line.seats[0].player, accept.id.text()));
    }
    world.exchange();
    CHECK(game(id, 0) == before);
    CHECK(game(id, 1) == before);
}

TEST_CASE_METHOD(DuelOfThree,
                 "the arbiter forfeits a silent node late, unrated, and only in touch") {
    const std::string id = begin("1 DAY");
    play(id, "d4 d5");
    world[2].is_down = true;
    play(id, "e4");
    world.arbiter().can_receive = false;
    world.pass(std::chrono::days{12});
    world.arbiter().can_receive = true;
    world.pass(std::chrono::days{13});
    CHECK(game(id)["status"] == "active");
    world.pass(std::chrono::days{3});
    CHECK(game(id, 1)["status"] == "timeout");
    CHECK(game(id, 1)["winner"] == "white");
    CHECK(api("", "ratings").empty());
}

TEST_CASE_METHOD(DuelOfThree, "a restored arbiter seals no duel again while its mail comes back") {
    const std::string id = challenge("Cy", "WHITE");
    world.exchange();
    obeyed("Bob", "ACCEPT " + id, bobs);
    world.exchange();
    obeyed("Cy", "MOVE " + id + " e4");
    world.exchange();
    obeyed("Bob", "MOVE " + id + " e5", bobs);
    world.exchange();
    store::Store backup{":memory:", store::Database::Open::Create};
    world.arbiter().store.database.copy_to(backup.database);
    obeyed("Bob", "RESIGN " + id, bobs);
    for (int hour = 0; hour < 96; ++hour) {
        for (int days = 0; days < 5; ++days) {
            sign(anns, {"duels", "vacation", "vacation", hive::Player{"Ann", {999, 2, 1}}, 0,
                        std::to_string(days)});
        }
        world.pass(1h);
    }
    REQUIRE(duel(id, bobs).line.final);

    backup.database.copy_to(world.arbiter().store.database);
    world.referee.record_restored(world.arbiter(), world.now - 96h);
    obeyed("Cy", "RESIGN " + id);
    world.pass(std::chrono::days{4});
    CHECK(std::ranges::count(world.arbiter().store.entries.on("duels", id), "result",
                             &store::StoredEntry::type) == 1);
    CHECK(game(id)["winner"] == "white");
}

TEST_CASE_METHOD(DuelOfThree, "an expelled node's results stand, and its games are abandoned") {
    const std::string lost = begin();
    play(lost, "f3 e5 g4 Qh4");
    const std::string open = begin();
    play(open, "e4");
    REQUIRE(world.arbiter().change(
        [&](node::WriteTransaction& update) { return expel(update, world[1].address()); }));
    world.exchange();
    CHECK(game(lost, 2)["plies"] == 4);
    CHECK(game(open, 2)["status"] == "abandoned");
    CHECK(api("", "ratings", {}, 2).at(0)["rating"] == 1416);
}

TEST_CASE_METHOD(DuelOfThree, "no entry that a member signs stops a run or parts the nodes") {
    const std::string id = begin();
    const auto made =
        world.order(world.arbiter(), "tournament create",
                    {{{"name", "Cup"}, {"starts", format_time(world.now + 9h)}, {"fee", "1"}}});
    const std::string cup = std::get<std::string>(made->facts.front().value);
    const std::string any_topic = "challenge vacation wallet ledger 1 D1234 " + id + ' ' + cup;
    const std::string any_word =
        "white black draw rated casual - 0 1 5 72 -1 99999999999999999999 e2e4 "
        "999:1/1 999:1/1,999:1/2,0,% " +
        any_topic;
    const auto one_of = [&](std::string_view text) {
        const auto all = words(text);
        return std::string{all[world.random() % all.size()]};
    };
    for (int count = 0; count < 400; ++count) {
        hive::Entry entry{
            one_of("duels credits credits tournaments"),
            one_of("challenge accept decline start duel_move draw timeout vacation result grant "
                   "purchase refund bet fee leave merge ledger schedule enter field cancel"),
            one_of(any_topic), hive::Player{one_of("Ann Eve %20 -"), {999, 2, 2}},
            static_cast<int>(world.random() % 3)};
        entry.value = count % 2 == 0 ? "1 5" : "";
        for (auto left = 1 + world.random() % 3; left > 0; --left) {
            entry.value = tidy(entry.value + ' ' + one_of(any_word));
        }
        entry.text = count % 3 == 0 ? one_of(any_word) + ' ' + one_of(any_word) : "";
        sign(1, entry);
    }
    world.pass(std::chrono::days{4});
    world.exchange();
    check_the_books(world[2]);
    CHECK((modes_as_seen_at(world[0]) == modes_as_seen_at(world[2])));
    CHECK_CONTAINS(told("Eve", "CREDITS", 1), "Your balance");
}

TEST_CASE("the duel of the protocol page is folded and rated as it says, in either order") {
    const std::string whole = read_file(test::source_path("docs/protocol.md"));
    const auto events_in = [&](std::string_view heading) {
        std::vector<hive::Event> events;
        const auto start = whole.find(heading);
        for (auto at = whole.find("```json", start); at < whole.find("\n#", start);
             at = whole.find("```json", at)) {
            at += 7;
            events.push_back(*hive::read_event(whole.substr(at, whole.find("```", at) - at), {},
                                               Address{999, 5, 5}));
            CHECK(is_authentic(events.back()));
        }
        return events;
    };
    auto events = events_in("### A duel's vectors");
    REQUIRE(events.size() == 7);
    const auto id = hive::GameId::from_hash(events.front().id);
    CHECK_CONTAINS(whole, '`' + id.text() + '`');
    if (GENERATE(false, true)) {
        std::reverse(events.begin(), events.end() - 1);
    }

    Random random;
    const Time now = events.back().time;
    Station station{{999, 1, 2}, random, now};
    station.settings.modes = modes::make_all();
    const hive::SigningKey key{hive::Seed{}};
    join_hive(station.node, {{}, {999, 1, 1}, key.public_key()});
    node::WriteTransaction update{station.node};
    hive::Charter charter{1, 5, {.modes = {{"duels", 1}}}, {{{999, 1, 1}, key.public_key()}}};
    update.record(sign(update, charter, key));
    for (const auto& event : std::span{events}.first(6)) {
        update.record(event);
    }
    update.settle();
    auto folded = update.game(id).value();
    CHECK(folded.length() == 2);
    CHECK(folded.end == hive::Ending{chess::Status::Resignation, Color::White});
    update.record(events.back());
    update.settle();
    folded.final = true;
    folded.sealed_plies = 2;
    CHECK(static_cast<hive::Line>(update.game(id).value()) == folded);
    CHECK(modes::duels::rating_of(update, "999:1/1 annlee")->rating == 1416);
}

}  // namespace
}  // namespace chesshive::sim
