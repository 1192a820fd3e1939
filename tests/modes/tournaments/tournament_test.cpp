// Brackets, playing hours, and tournaments from their announcement to their prize.
#include "../duels/duel_fixtures.hpp"
#include "modes/tournaments/bracket.hpp"
#include "simulator/economy.hpp"

namespace chesshive::sim {
namespace {

using chess::Status;
using modes::tournaments::Format;
using modes::tournaments::Pairing;

template <int Nodes>
struct Competing : Duelling<Nodes> {
    using Duelling<Nodes>::world;

    std::string schedule(std::map<std::string, std::string> fields) {
        world.arbiter().runs_when_idle = true;
        fields.insert({{"name", "Spring Cup"}, {"starts", format_time(world.now + 3h)}});
        const auto made = world.order(world.arbiter(), "tournament create", {fields});
        world.exchange();
        return std::get<std::string>(made->facts.front().value);
    }

    Json shown(const std::string& id, std::size_t at = 0) {
        return this->api("", "tournament-show", {{"tournament_id", id}}, at);
    }

    void enter(const std::string& name, const std::string& id, std::size_t at = 0) {
        REQUIRE(world.order(world[at], "grant", {{{"amount", "10"}}}, name));
        this->obeyed(name, "ENTER " + id, at);
    }
};

using CupAlone = Competing<1>;
using CupOfThree = Competing<3>;

TEST_CASE("in a round robin each meets each once, with colours even, one game at a time") {
    for (int entrants = 2; entrants <= 16; ++entrants) {
        const auto all =
            bracket_of(Format::RoundRobin, entrants, [](int, int, int white, int black) {
                return Pairing{{}, white, black, hive::Ending{Status::DrawAgreement}};
            });
        std::set<std::pair<int, int>> met;
        std::vector<int> colours(entrants);
        for (const auto& each : all.games()) {
            REQUIRE(met.insert(std::minmax(each.white, each.black)).second);
            ++colours[each.white];
            --colours[each.black];
        }
        CHECK(std::ssize(met) == entrants * (entrants - 1) / 2);
        CHECK(std::ranges::all_of(colours, [](int lead) { return std::abs(lead) <= 1; }));
        const auto begun =
            bracket_of(Format::RoundRobin, entrants, [](int, int, int white, int black) {
                return Pairing{{}, white, black};
            });
        CHECK(std::ssize(begun.games()) == entrants / 2);
    }
}

TEST_CASE("a knockout gives byes to the best, and a level match to whoever had Black twice") {
    const auto drawn = bracket_of(Format::Knockout, 5, [](int, int, int white, int black) {
        return Pairing{{}, white, black, hive::Ending{Status::Stalemate}};
    });
    CHECK(drawn.games().size() == 12);
    CHECK(drawn.games().front().white == 3);
    CHECK(drawn.placings.front().seed == 4);
    const auto by_seed = bracket_of(Format::Knockout, 64, [](int, int, int white, int black) {
        const auto winner = white < black ? chess::Color::White : chess::Color::Black;
        return Pairing{{}, white, black, hive::Ending{Status::Resignation, winner}};
    });
    CHECK(by_seed.games().size() == 2 * 63);
    CHECK(by_seed.placings.at(2).seed == 2);
}

TEST_CASE("a tie in a round robin goes to whoever beat the stronger rivals") {
    const std::set<std::pair<int, int>> beats{{1, 0}, {1, 2}, {0, 2}, {0, 3}, {3, 1}, {2, 3}};
    const auto bracket = bracket_of(Format::RoundRobin, 4, [&](int, int, int white, int black) {
        const auto winner =
            beats.contains({white, black}) ? chess::Color::White : chess::Color::Black;
        return Pairing{{}, white, black, hive::Ending{Status::Checkmate, winner}};
    });
    CHECK(bracket.placings[0].seed == 1);
    CHECK(bracket.placings[0].half_points == bracket.placings[1].half_points);
}

TEST_CASE("playing hours count the same as a walk through their minutes") {
    Random random{3};
    for (int round = 0; round < 200; ++round) {
        const modes::duels::PlayingHours hours{random() % 1440 * 1min,
                                               (60 + random() % 1381) * 1min};
        const Time from{random() % 100'000 * 1min};
        const Duration running = (1 + random() % 3'000) * 1min;
        Time end = from;
        for (Duration counted{}; counted < running; end += 1min) {
            counted +=
                (end.time_since_epoch() + 24h - hours.start) % 24h < hours.length ? 1min : 0min;
        }
        REQUIRE(hours.after(from, running) == end);
        REQUIRE(hours.within(from, end) == running);
    }
}

TEST_CASE_METHOD(CupOfThree, "a knockout goes on without the arbiter, who then pays the prize") {
    const std::string id = schedule({{"prize", "100"}, {"fee", "5"}, {"move-hours", "72"}});
    CHECK_CONTAINS(refused("Ann", "ENTER", 1), "costs 5 credits, and your balance is 0");
    enter("Ann", id, 1);
    enter("Bob", id, 2);
    enter("Cy", id, 2);
    CHECK_CONTAINS(inbox("Cy", "pending", 2), "You are entered in Spring Cup");
    CHECK_CONTAINS(obeyed("Cy", "LEAVE", 2), "5 credits are refunded");
    CHECK_LACKS(inbox("Cy", "pending", 2), "Spring Cup");
    world.pass(5h);
    CHECK_CONTAINS(refused("Cy", "ENTER " + id, 2), "are closed");
    CHECK_CONTAINS(mail_to("Bob").at(0), "Your game in Spring Cup");

    world.arbiter().is_down = true;
    for (const std::size_t count : {1, 2}) {
        REQUIRE(shown(id, 1)["games"].size() == count);
        const std::string game_id = shown(id, 1)["games"].back();
        for (const char* const move : {" e4", " e5"}) {
            const bool is_anns = (count == 1) == (move == std::string{" e4"});
            obeyed(is_anns ? "Ann" : "Bob", "MOVE " + game_id + move, is_anns ? 1 : 2);
            world.exchange();
        }
        obeyed("Ann", "RESIGN " + game_id, 1);
        world.exchange();
    }
    CHECK(shown(id, 2)["champion"]["player_name"] == "Bob");
    CHECK_CONTAINS(inbox("Bob", "pending", 2), "Your prize in Spring Cup is not paid yet");
    world.arbiter().is_down = false;
    world.pass(30h);
    CHECK_LACKS(inbox("Bob", "pending", 2), "Your prize");
    CHECK_CONTAINS(inbox("Bob", "news", 2), "Your prize is in your statement");
    CHECK_CONTAINS(mail_to("Ann").back(), "Bob has won Spring Cup. Your place is 2 of 2");
    CHECK_CONTAINS(told("Bob", "CREDITS", 2), "Your balance is 115");
    CHECK_CONTAINS(told("Cy", "CREDITS", 2), "Your balance is 10");
    CHECK(economy_as_seen_in(node::ReadTransaction{world[0].node}) ==
          economy_as_seen_in(node::ReadTransaction{world[2].node}));
}

TEST_CASE_METHOD(CupOfThree, "somebody whose entry comes too late finds that in their inbox") {
    const std::string id = schedule({});
    enter("Ann", id, 1);
    enter("Bob", id, 1);
    enter("Cy", id, 2);
    world[2].is_down = true;
    world.pass(std::chrono::days{3});
    world[2].is_down = false;
    world.pass(5h);
    CHECK_CONTAINS(inbox("Cy", "news", 2), "has started without you");
}

TEST_CASE_METHOD(CupAlone, "clocks run only in the playing hours, and no-shows stall nothing") {
    const std::string id =
        schedule({{"format", "round-robin"}, {"playing-hours", "18-23"}, {"move-hours", "1"}});
    for (const char* const name : {"Ann", "Bob", "Cy"}) {
        enter(name, id);
    }
    world.pass(18h + 30min);
    CHECK(game(shown(id)["games"].at(0).get<std::string>())["status"] == "active");
    world.pass(std::chrono::days{3});
    CHECK(shown(id)["status"] == "cancelled");
    CHECK(shown(id)["games"].size() == 3);
    CHECK_CONTAINS(told("Ann", "TOURNAMENT " + id), "tie-break");
}

TEST_CASE_METHOD(CupAlone, "too few entrants cancel it with refunds, and it recurs all the same") {
    const std::string id = schedule({{"fee", "10"}, {"repeat-days", "7"}, {"move-hours", "48"}});
    enter("Ann", id);
    world.pass(7h);
    CHECK(shown(id)["status"] == "cancelled");
    CHECK_CONTAINS(mail_to("Ann").at(0), "since too few entered");
    CHECK_CONTAINS(inbox("Ann", "news"), "Spring Cup is cancelled");
    const std::string next = api("", "tournament-list").at(0)["tournament_id"];
    obeyed("Ann", "ENTER");
    enter("Bob", next);
    world.pass(std::chrono::days{7});
    const std::string begun = shown(next)["games"].at(0);
    REQUIRE(world.order(world.arbiter(), "tournament cancel", {{{"tournament_id", next}}}));
    CHECK(game(begun)["status"] == "abandoned");
    CHECK(shown(next)["games"].size() == 1);
    CHECK_CONTAINS(told("Ann", "CREDITS"), "Your balance is 10");
}

TEST_CASE("in a group everyone plays everyone with both colours at once, and winners meet again") {
    const int entrants = GENERATE(2, 7, 8, 15, 49);
    const int groups = (entrants + 6) / 7;
    const auto unplayed = bracket_of(Format::Group, entrants, [](int, int, int white, int black) {
        return Pairing{{}, white, black};
    });
    std::size_t pairs = 0;
    REQUIRE(std::ssize(unplayed.tables) == groups);
    for (const auto& table : unplayed.tables) {
        CHECK(table.size() <= 7);
        pairs += table.size() * (table.size() - 1);
    }
    std::set<std::pair<int, int>> colours;
    for (const auto& each : unplayed.games()) {
        colours.emplace(each.white, each.black);
    }
    CHECK(colours.size() == pairs);
    CHECK(!unplayed.is_over);

    const auto upsets = bracket_of(Format::Group, entrants, [](int, int, int white, int black) {
        return Pairing{{},
                       white,
                       black,
                       hive::Ending{Status::Checkmate,
                                    white > black ? chess::Color::White : chess::Color::Black}};
    });
    CHECK(upsets.is_over);
    CHECK(upsets.games().size() == pairs + groups * (groups - 1));
    CHECK(upsets.placings.front().seed == entrants - 1);
    std::set<int> placed;
    for (const auto& each : upsets.placings) {
        placed.insert(each.seed);
    }
    CHECK(std::ssize(placed) == entrants);
}

TEST_CASE_METHOD(
    CupAlone,
    "by default a night decides nothing, and a tournament that nobody plays pays nothing") {
    const std::string id = schedule(
        {{"fee", "5"}, {"prize", "100"}, {"format", GENERATE("knockout", "round-robin", "group")}});
    for (const char* const name : {"Ann", "Bob", "Cy", "Dee", "Ed"}) {
        enter(name, id);
    }
    CHECK_CONTAINS(obeyed("Ann", "ENTER"), "A move may take 3 days");
    CHECK_CONTAINS(told("Ann", "TOURNAMENTS"), "3 days a move");
    world.pass(std::chrono::days{2});
    for (const auto& each : shown(id).value("games", Json())) {
        CHECK(game(each.get<std::string>())["status"] == "active");
    }
    world.pass(std::chrono::days{28});
    CHECK(shown(id)["cancelled_for"] == "unplayed");
    CHECK(api("", "ratings").empty());
    CHECK_CONTAINS(told("Ed", "CREDITS"), "Your balance is 10 ");
    CHECK_CONTAINS(mail_to("Ed").back(), "since nobody played");
    CHECK_CONTAINS(told("Ann", "TOURNAMENT"), "Ed was refunded 5 credits");
}

TEST_CASE_METHOD(CupAlone, "a no-show forfeits without rating, and wins no prize") {
    const std::string id = schedule({{"prize", "100"}, {"format", "group"}});
    for (const char* const name : {"Ann", "Bob", "Cy", "Dee"}) {
        enter(name, id);
    }
    world.pass(5h);
    const Json games = shown(id)["games"];
    REQUIRE(games.size() == 12);
    for (const std::string each : games) {
        if (game(each)["white"]["player_name"] == "Cy") {
            CHECK_CONTAINS(refused("Cy", "ABORT " + each), "belongs to a tournament");
            obeyed("Cy", "MOVE " + each + " e4");
        }
    }
    world.pass(std::chrono::days{4});
    CHECK(shown(id)["status"] == "finished");
    CHECK(api("", "ratings").empty());
    CHECK_CONTAINS(told("Cy", "CREDITS"), "Your balance is 110");
    const std::string text = told("Ann", "TOURNAMENT " + id);
    CHECK_CONTAINS(text, "Cy was paid 100 credits");
    CHECK_CONTAINS(text, "Ann never moved");
    CHECK_CONTAINS(text, "Ann is placed above Bob as the higher seed");
}

TEST_CASE_METHOD(CupAlone, "a bracket follows an annulled result") {
    const std::string id = schedule({});
    for (const char* const name : {"Ann", "Bob"}) {
        enter(name, id);
    }
    world.pass(5h);
    const std::string first = shown(id)["games"].at(0);
    play(first, "f3 e5 g4 Qh4");
    const std::string second = shown(id)["games"].at(1);
    obeyed("Bob", "MOVE " + second + " e4");
    obeyed("Ann", "RESIGN " + second);
    world.pass(2h);
    CHECK(shown(id)["champion"]["player_name"] == "Bob");
    REQUIRE(world[0].change([&](node::WriteTransaction& update) {
        const auto found = update.game(hive::GameId::parse(first).value()).value();
        return found.kind->annul(update, found);
    }));
    CHECK(shown(id)["rounds"][0]["matches"][0]["sides"][1]["points"] == 1);
    CHECK(shown(id)["champion"]["player_name"] == "Bob");
    REQUIRE(world[0].change([&](node::WriteTransaction& update) {
        const auto found = update.game(hive::GameId::parse(second).value()).value();
        return found.kind->annul(update, found);
    }));
    CHECK(shown(id)["games"].size() == 3);
    CHECK_CONTAINS(told("Ann", "TOURNAMENTS"), "playing");
}

}  // namespace
}  // namespace chesshive::sim
