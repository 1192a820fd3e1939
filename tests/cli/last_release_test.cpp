// A hive with a real node of release 0.2.0. `make mixed` builds that, and runs this.
#include <iostream>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

// Ann is at the first member and Bob at the second.
struct MixedHive {
    MixedHive(const std::string& arbiters, const std::string& bobs)
        : arbiter{"999:1/1.1", {}, arbiters},
          ann{"999:1/2.1", invite()},
          bob{"999:1/3.1", invite(), bobs} {
        exchange();
        arbiter({"admit", "999:1/2.1"});
        arbiter({"admit", "999:1/3.1"});
        pass(12h);
    }

    Arguments invite() const { return {"--join", std::string{trim(arbiter({"invite"}))}}; }

    void exchange() {
        for (Sysop* const each : {&ann, &bob, &arbiter, &ann, &bob}) {
            (*each)({"run", "--no-publish"});
            std::vector others{&arbiter, &ann, &bob};
            std::erase(others, each);
            each->send(others);
        }
    }

    void pass(Duration length) {
        for (const Time end = arbiter.now + length; arbiter.now < end; exchange()) {
            ann.now = bob.now = arbiter.now += 6h;
        }
    }

    // Ann is White. Each word is a move, or a command of hers (in lower case) or of Bob's.
    std::string duel(std::string_view script) {
        std::string id = ann.json(
            {"challenge", "--color", "white", "--days", "1", "--player", "Ann"})["game_id"];
        exchange();
        bob({"accept", id, "--player", "Bob"});
        exchange();
        bool is_anns = true;
        for (const auto each : words(script)) {
            const std::string word{each};
            const bool is_move = std::ranges::any_of(word, is_digit);
            const bool by_ann =
                is_move ? std::exchange(is_anns, !is_anns) : word == ascii_lower(word);
            Arguments command =
                is_move ? Arguments{"move", id, word} : Arguments{ascii_lower(word), id};
            command.insert(command.end(), {"--player", by_ann ? "Ann" : "Bob"});
            (by_ann ? ann : bob)(command);
            exchange();
        }
        return id;
    }

    Sysop arbiter;
    Sysop ann;
    Sysop bob;
};

TEST_CASE("a hive with a real node of release 0.2.0 agrees on every rating") {
    const char* const old = std::getenv("CHESSHIVE_0_2_0");
    if (old == nullptr) {
        std::cout << "SKIPPED: `make mixed` builds the program that this needs\n";
        return;
    }
    const bool is_arbiter_old = GENERATE(false, true);
    MixedHive hive{is_arbiter_old ? old : CHESSHIVE_PROGRAM,
                   is_arbiter_old ? CHESSHIVE_PROGRAM : old};
    std::vector<std::string> games;
    for (const char* const script :
         {"f3 e5 g4 Qh4", "e4 e5 RESIGN", "e4 RESIGN", "resign", "", "e4", "e4 e5 d4",
          "e4 e5 draw d4 DRAW", "e4 e5 d4 DRAW d5 draw"}) {
        games.push_back(hive.duel(script));
    }
    if (is_arbiter_old) {
        const std::string id = games.emplace_back(hive.duel(""));
        CHECK_CONTAINS(hive.ann.attempt({"abort", id, "--player", "Ann"}).errors,
                       "older ChessHive");
    } else {
        games.push_back(hive.duel("e4 abort"));
        CHECK_CONTAINS(hive.ann.attempt({"give-time", games[6], "--player", "Ann"}).errors,
                       "older ChessHive");
        hive.arbiter({"mask", "Nobody"});
        hive.arbiter({"tournament", "create", "Group", "--format", "group", "--prize", "10",
                      "--move-hours", "48", "--starts", format_time(hive.arbiter.now + 6h)});
        hive.exchange();
        for (const char* const name : {"Cy", "Dee"}) {
            hive.ann({"tournament", "enter", "--player", name});
        }
    }
    const std::string cup =
        hive.arbiter.json({"tournament", "create", "Cup", "--move-hours", "24", "--starts",
                           format_time(hive.arbiter.now + 12h)})["tournament_id"];
    hive.exchange();
    hive.ann({"tournament", "enter", cup, "--player", "Ann"});
    hive.bob({"tournament", "enter", cup, "--player", "Bob"});
    hive.pass(36h);
    if (!is_arbiter_old) {
        hive.arbiter({"annul", games.front()});
        const Json own = hive.ann.json({"duels", "--player", "Cy"})["duels"].at(0);
        hive.ann({"move", own["game_id"], "e4", "--player", own["white"]["player_name"]});
        hive.ann({"move", own["game_id"], "e5", "--player", own["black"]["player_name"]});
    }
    hive.pass(6 * 24h);

    const Json ratings = hive.arbiter.json({"ratings"});
    CHECK(ratings.size() == (is_arbiter_old ? 2 : 4));
    for (const Sysop* const each : {&hive.ann, &hive.bob}) {
        CHECK(each->json({"ratings"}) == ratings);
        CHECK(each->json({"tournament", "show", cup})["status"] ==
              (is_arbiter_old ? "finished" : "cancelled"));
        for (const auto& id : games) {
            CHECK(each->json({"show", id})["status"] == hive.arbiter.json({"show", id})["status"]);
        }
    }
    CHECK(hive.bob.json({"duels", "--player", "Bob"})["games"] == (is_arbiter_old ? 13 : 4));
}

}  // namespace
}  // namespace chesshive::test
