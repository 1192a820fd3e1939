// Ten times the names that give a verb, or the entries that a member signs, make no more than ten
// times the work, and leave later runs as they were. Work is counted as in growth_test.cpp.
#include <fmt/core.h>

#include "duels/duel_fixtures.hpp"
#include "modes/credits/bank.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "node/mail/post.hpp"
#include "site/publish.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

using modes::credits::own_entry;

struct Cost {
    std::int64_t steps = 0;
    double milliseconds = 0;  // of the processor, and only for showing
};

template <class Work>
Cost cost_of(Station& station, Work work) {
    const auto steps = station.store.database.steps_taken();
    const auto start = std::clock();
    work();
    return {station.store.database.steps_taken() - steps,
            1'000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
}

// A hive in which there is something for each verb to act on, at the second node too.
struct Busy : Duelling<2> {
    Busy() {
        world.pass(1h);
        open = challenge("Cy", "WHITE");
        running = begin();
        const auto made =
            world.order(arbiter, "tournament create",
                        {{{"name", "Cup"}, {"starts", format_time(world.now + 30 * 24h)}}});
        cup = std::get<std::string>(made->facts.front().value);
        obeyed("Dee", "MOVE 1 e4");
        world.exchange();
    }

    static std::string name(int number) { return fmt::format("Name {}", number); }

    Station& arbiter = world[0];
    Station& member = world[1];
    std::string open;     // the arbiter's Cy challenges anyone
    std::string running;  // between two of the member's players
    std::string cup;
};

// Each number gives one name's commands at the member's node.
struct Crowd : Busy {
    void give(const std::string& verb, int number) {
        const std::string who = name(number);
        const auto say = [&](const std::string& line) { world.command(member, who, line); };
        if (verb == "BET" || verb == "BUY") {
            REQUIRE(world.order(member, "grant", {{{"amount", "50"}}}, who));
        }
        if (verb == "ACCEPT") {
            say("ACCEPT " + open);
        } else if (verb == "ENTER") {
            obeyed(who, "ENTER " + cup, 1);
            obeyed(who, "LEAVE " + cup, 1);
        } else if (verb == "IF") {
            const std::string id = challenge(who, "BLACK", 1);
            obeyed(who + " too", "ACCEPT " + id, 1);
            obeyed(who, "IF " + id + " e4 THEN e5", 1);
            obeyed(who, "RESIGN " + id, 1);
        } else if (verb == "DRAW") {
            obeyed(who, "VOTE V1 e4", 1);
            obeyed(who, "DRAW V1", 1);
        } else if (verb == "CHALLENGE") {
            say("CHALLENGE");
            say("CHALLENGE Ann");
            say("DUELS");
        } else if (verb == "CHALLENGE BOT") {
            obeyed("Ann", "CHALLENGE BOT 1", 1);
        } else if (verb == "SOLVE") {
            const auto puzzle = modes::Puzzle::latest(node::ReadTransaction{member.node},
                                                      modes::PuzzleKind::Mate, 1);
            obeyed(who, "SOLVE " + puzzle.at(0).answer(), 1);
        } else if (verb == "BUY") {
            obeyed(who, "BUY", 1);
            say("CHALLENGE");
        } else {
            obeyed(who, verb + ' ' + arguments.at(verb), 1);
        }
    }

    // Of the last few of so many.
    Cost cost_up_to(const std::string& verb, int names) {
        for (; given < names - last_few; ++given) {
            give(verb, given);
        }
        return cost_of(member, [&] {
            for (; given < names; ++given) {
                give(verb, given);
            }
        });
    }

    static constexpr int last_few = 3;
    const std::map<std::string, std::string> arguments{
        {"BET", "1 WHITE 5"}, {"VOTE", "V1 e4"},      {"JOIN", "WHITE"}, {"SAY", "1 Hello"},
        {"SUGGEST", "1 e5"},  {"PREDICT", "1 WHITE"}, {"VACATION", "3"}};
    int given = 0;
};

const std::vector<std::string> flat_verbs{
    "CHALLENGE", "ACCEPT",  "IF",    "VACATION", "ENTER", "BET",           "BUY",
    "VOTE",      "SUGGEST", "SOLVE", "PREDICT",  "SAY",   "CHALLENGE BOT", "DRAW"};

TEST_CASE_METHOD(Crowd, "a command costs the same after many names have given it") {
    const auto verb = GENERATE(from_range(flat_verbs));
    INFO(verb);
    // By then each list that has a greatest length is full.
    const auto early = cost_up_to(verb, 24);
    CHECK(20 * cost_up_to(verb, 72).steps < 21 * early.steps);
}

TEST_CASE_METHOD(Crowd, "joining a team costs the same once its roster is full") {
    const auto early = cost_up_to("JOIN", 105);
    CHECK(20 * cost_up_to("JOIN", 210).steps < 21 * early.steps);
    CHECK(game("T1", 1)["teams"]["white"].size() == 100);
    CHECK_CONTAINS(told("Ann", "BOARD T1", 1), "210");
}

// Each number gives some of the member's entries, which the arbiter takes in.
struct Flood : Busy {
    hive::EventId add(const hive::Entry& entry) {
        return events.emplace_back(node::sign(*signing, entry, signing->signing_key(), world.now))
            .id;
    }

    void add_posting(const char* kind, const hive::Player& owner, std::string subject = "-") {
        add(own_entry(
            {kind, "", {owner}, 1, std::move(subject), kind == std::string{"bet"} ? "white" : "-"},
            order));
    }

    void add_to_duels(const std::string& kind, const hive::Player& who) {
        const hive::Entry challenge{"duels", "challenge", "challenge", eve, 0, "white 72 rated"};
        if (own.empty()) {
            own = hive::GameId::from_hash(add(challenge)).text();
        }
        if (kind == "rival starts") {
            const std::string accept = add({"duels", "accept", own, who}).text();
            add({"duels", "start", own, eve, 0, accept});
            add({"duels", "duel_move", own, eve, 0, "e2e4 " + modes::digest_of(accept)});
        } else if (kind == "acceptances") {
            add({"duels", "accept", own, who});
            add({"duels", "start", own, eve, 0, "nobody"});
        } else if (kind == "rival moves") {
            add({"duels", "duel_move", running, who, 0, "e2e4 " + digest});
            add({"duels", "draw", running, who, 0, "white"});
        } else {
            add(challenge);
            add({"duels", "vacation", "vacation", eve, 0, "3"});
        }
    }

    void add_some(const std::string& kind, int number) {
        const hive::Player who{name(number), member.address()};
        if (kind == "votes") {
            add({"vote_games", "vote", "V1", who, 1, "e2e4"});
            add({"vote_games", "vote", "V1", eve, 1, number % 2 == 0 ? "d2d4" : "c2c4"});
        } else if (kind == "enters") {
            add({"tournaments", "enter", cup, who});
            add({"tournaments", number % 2 == 0 ? "enter" : "leave", cup, eve});
        } else if (kind == "bets") {
            add_posting("grant", who);
            ++order;
            add_posting("bet", who, "1");
            ++order;
        } else if (kind == "fees") {
            for (const char* const each : {"grant", "fee", "leave"}) {
                add_posting(each, eve, cup);
                ++order;
            }
        } else if (kind == "refunds") {
            // They share one number.
            add_posting("grant", who);
            add_posting("refund", who, "nothing");
        } else if (kind == "wishes") {
            add({"draws", "draw", "1", who, 1});
            add({"draws", number % 2 == 0 ? "draw" : "withdraw", "1", dee, 1});
        } else if (kind == "solves") {
            add({"puzzles", "solve", format_day(utc_day(world.now)), who});
            add({"puzzles", "puzzle", format_day(utc_day(world.now)), who});
        } else {
            add_to_duels(kind, who);
        }
    }

    // The pages come first, since the simulator's referee takes the marks of stale games.
    void run() {
        site::publish(arbiter.node, templates, {scratch / "site", scratch / "bulletins"});
        world.visit(arbiter);
    }

    // In one batch, with the run and the pages that follow.
    Cost take_in(const std::string& kind, int count) {
        signing.emplace(member.node);
        for (const int end = signed_for + count; signed_for < end; ++signed_for) {
            add_some(kind, signed_for);
        }
        signing->commit();
        signing.reset();
        return cost_of(arbiter, [&] {
            arbiter.change([&](node::WriteTransaction& update) {
                for (const auto& event : std::exchange(events, {})) {
                    update.record(event);
                }
                return true;
            });
            run();
        });
    }

    // One that has nothing to do with the flood, though it writes the pages that list its topic.
    Cost later_run() {
        // A posting that has no effect is given three days to find one.
        while (arbiter.store.database.query("SELECT 1 FROM timers WHERE kind = 'posting'").next()) {
            world.now += 24h;
            run();
        }
        run();
        run();
        return cost_of(arbiter, [&] {
            obeyed(name(++callers), "PREDICT 1 WHITE");
            run();
        });
    }

    Flood() {
        arbiter.runs_when_idle = true;
        run();
    }

    const hive::Player eve{"Eve", member.address()};
    const hive::Player dee{"Dee", bbs_address(arbiter.settings)};
    const std::string digest = duel(running, 1).digest;
    test::Scratch scratch;
    std::optional<node::WriteTransaction> signing;
    std::vector<hive::Event> events;
    std::string own;  // Eve's challenge
    std::int64_t order = 1;
    int signed_for = 0;
    int callers = 0;
};

// Each with a number that fills every list that has a greatest length.
const std::vector<std::pair<std::string, int>> floods{
    {"rival starts", 30}, {"acceptances", 30}, {"rival moves", 30}, {"challenges", 50},
    {"votes", 30},        {"enters", 256},     {"bets", 50},        {"fees", 30},
    {"refunds", 50},      {"wishes", 30},      {"solves", 50}};

TEST_CASE_METHOD(Flood, "a member's entries each cost the same, and nothing in later runs") {
    const auto [kind, few] = GENERATE(from_range(floods));
    INFO(kind);
    const auto first = take_in(kind, few);
    const auto after_few = later_run();
    CHECK(take_in(kind, 4 * few).steps < 5 * first.steps);
    CHECK(20 * later_run().steps < 21 * after_few.steps);
}

std::string shown(Cost few, Cost many) {
    return fmt::format("{:.1f}, {:.1f} ms: {:.1f}x", few.milliseconds, many.milliseconds,
                       static_cast<double>(many.steps) / static_cast<double>(few.steps));
}

// These two print the tables of docs/performance.md.
TEST_CASE("what crowds cost", "[.]") {
    auto verbs = flat_verbs;
    verbs.emplace_back("JOIN");
    for (const auto& verb : verbs) {
        const auto cost = [&](int names) {
            Crowd crowd;
            return cost_of(crowd.member, [&] { crowd.cost_up_to(verb, names); });
        };
        fmt::print("| {} | {} |\n", verb, shown(cost(100), cost(1'000)));
        std::fflush(stdout);
    }
}

TEST_CASE("what floods cost", "[.]") {
    for (const auto& [kind, least] : floods) {
        const auto costs = [&kind = kind](int count) {
            Flood flood;
            return std::array{flood.take_in(kind, count), flood.take_in(kind, 1),
                              flood.later_run()};
        };
        const auto few = costs(300);
        const auto many = costs(3'000);
        fmt::print("| {} | {} | {} | {} |\n", kind, shown(few[0], many[0]), shown(few[1], many[1]),
                   shown(few[2], many[2]));
        std::fflush(stdout);
    }
}

TEST_CASE_METHOD(Busy, "a node takes ten acceptances of a challenge, whatever others have signed") {
    for (int number = 0; number < 10; ++number) {
        obeyed(name(number), "ACCEPT " + open, 1);
    }
    CHECK_CONTAINS(refused("Late", "ACCEPT " + open, 1), "10 people here have already accepted");
    obeyed(name(3), "ACCEPT " + open, 1);
    CHECK_CONTAINS(obeyed("Late", "ACCEPT " + open), "has begun");
}

TEST_CASE_METHOD(Busy, "at a node with 1,000 open challenges, only a newcomer makes another") {
    member.store.database.run("REPLACE INTO duel_open_counts VALUES (?, 998)", member.address());
    challenge("Fay", "", 1);
    const std::string id = challenge("Fay", "", 1);
    CHECK_CONTAINS(refused("Fay", "CHALLENGE", 1), "has 1000 open challenges");
    obeyed("Fay", "WITHDRAW " + id, 1);
    challenge("Fay", "", 1);
    challenge("Gus", "", 1);
    refused("Gus", "CHALLENGE", 1);
    challenge("Cy", "");
}

TEST_CASE_METHOD(Busy, "a person changes a vacation ten times a day, and can always end it") {
    for (int count = 0; count < 10; ++count) {
        obeyed("Ann", "VACATION 2", 1);
    }
    CHECK_CONTAINS(refused("Ann", "VACATION 3", 1), "10 times in a day");
    obeyed("Ann", "VACATION OFF", 1);
    world.now += 25h;
    obeyed("Ann", "VACATION 3", 1);
}

}  // namespace
}  // namespace chesshive::sim
