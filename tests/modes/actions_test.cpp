// The actions that a game lists are those that its verbs take.
#include "door/screens.hpp"
#include "engine/notation.hpp"
#include "modes_fixtures.hpp"

namespace chesshive::sim {
namespace {

using Names = std::vector<std::string>;

// Everyone is a local player, as in the door and on the pages.
struct Acting : Alone {
    Json obeyed(std::string_view name, const std::string& line) {
        Json answer = api(name, "command", {{"line", line}});
        INFO(answer.dump());
        REQUIRE(answer["success"] == true);
        return answer;
    }

    std::string challenge(std::string_view name, const std::string& terms) {
        return obeyed(name, "CHALLENGE " + terms)["facts"]["game_id"];
    }

    Json listed(std::string_view name, const std::string& id) {
        return api(name, "notes", {{"game_id", id}})["actions"];
    }

    Names of_mode(std::string_view mode, std::string_view name, const std::string& id) {
        Names names;
        for (const auto& action : listed(name, id)) {
            if (action["mode"] == mode) {
                names.push_back(action["name"]);
            }
        }
        return names;
    }

    // Nothing of it is kept.
    Json try_out(std::string_view name, const Json& action, const std::string& id) {
        auto& node = world[0].node;
        node::WriteTransaction update{node};
        web::Request request{.query = action["fields"]};
        request.query["game_id"] = id;
        const auto position = update.game(*hive::GameId::parse(id))->replay().position();
        const auto moves = position.legal_moves();
        const auto first = moves.size() == 0 ? "" : to_san(position, *moves.begin());
        const std::map<std::string, std::string> inputs{{"ply", "0"},
                                                        {"text", "Well played"},
                                                        {"move_notation", first},
                                                        {"result", "draw"},
                                                        {"amount", "1"}};
        for (const std::string input : action["inputs"]) {
            request.query[input] =
                input == "moves" ? first + ' ' + reply_to(position) : inputs.at(input);
        }
        const web::Visit visit{request, templates, {local_player(update, name)}};
        return Json::parse(
            web::endpoints_for(update.settings).at(action["endpoint"]).write(update, visit).body);
    }

    static std::string reply_to(const chess::Position& position) {
        const auto next = position.after(*position.legal_moves().begin());
        return to_san(next, *next.legal_moves().begin());
    }

    // The keys of the door's board, with those of the menu that one of them opens.
    std::string keys_in_the_door(std::string_view name, const std::string& id, char menu) {
        auto& node = world[0].node;
        door::Caller caller{node, templates, local_player(node::ReadTransaction{node}, name)};

        open_game(caller, hive::GameId::parse(id).value());
        const auto choices = [&] {
            return caller.screens.back()->draw(node::ReadTransaction{node}).choices;
        };
        const auto first = choices();
        REQUIRE(std::ranges::count(first, menu, &door::Choice::key) == 1);
        std::ranges::find(first, menu, &door::Choice::key)->act();
        std::string keys;
        std::ranges::transform(choices(), std::back_inserter(keys), &door::Choice::key);
        return keys;
    }
};

TEST_CASE_METHOD(Acting, "a duel lists what each person may do, from challenge to rematch") {
    const auto id = challenge("Ann", "BobSmith WHITE");
    CHECK(of_mode("duels", "Ann", id) == Names{"withdraw_challenge"});
    CHECK(of_mode("duels", "Bob Smith", id) == Names{"accept", "decline"});
    CHECK(of_mode("duels", "Cy", id).empty());
    CHECK_CONTAINS(tidy(obeyed("Bob Smith", "BOARD " + id)["text"].get<std::string>()),
                   "Accept: ACCEPT " + id + " Decline: DECLINE");

    obeyed("Bob Smith", "ACCEPT " + id);
    CHECK(of_mode("duels", "Ann", id) == Names{"offer", "abort"});
    CHECK(of_mode("duels", "Bob Smith", id) == Names{"offer", "abort", "extend", "conditions"});
    obeyed("Ann", "MOVE " + id + " e4");
    obeyed("Bob Smith", "MOVE " + id + " e5");
    obeyed("Ann", "MOVE " + id + " d4");
    obeyed("Ann", "DRAW " + id);
    CHECK(of_mode("duels", "Bob Smith", id) == Names{"accept_draw", "give_up", "decline_draw"});
    CHECK(of_mode("credits", "Ann", id).empty());
    CHECK(of_mode("credits", "Cy", id) == Names{"bet"});

    obeyed("Bob Smith", "RESIGN " + id);
    CHECK(of_mode("duels", "Ann", id) == Names{"rematch"});
    CHECK(of_mode("duels", "Cy", id).empty());
}

TEST_CASE_METHOD(Acting, "the public is shown anyone's actions, and those of each seat") {
    const auto id = hive::GameId::parse(challenge("Ann", "WHITE")).value();
    const node::ReadTransaction state{world[0].node};
    Names seen;
    for (const auto& action : render::actions_of({state, templates, state.game(id).value()})) {
        if (action.mode == "duels") {
            seen.push_back(action.name + ' ' + std::string{action.seat ? name(*action.seat) : ""});
        }
    }
    CHECK(seen == Names{"accept ", "withdraw_challenge white"});
}

TEST_CASE_METHOD(Acting, "an undo is offered only where it is taken") {
    const auto rated = challenge("Ann", "BOT 1");
    const auto casual = challenge("Ann", "BOT 1 CASUAL");
    CHECK(keys_in_the_door("Ann", casual, '=') == "DAQ");
    obeyed("Ann", "MOVE " + rated + " e4");
    obeyed("Ann", "MOVE " + casual + " e4");
    CHECK(keys_in_the_door("Ann", rated, '=') == "DRQ");
    CHECK(keys_in_the_door("Ann", casual, '=') == "DRTQ");
    CHECK(listed("Bob", casual).empty());
}

TEST_CASE_METHOD(Acting, "a shared game lists the wishes and the sides that are open to a person") {
    CHECK(of_mode("draws", "Ann", "1").empty());
    obeyed("Ann", "MOVE 1 e4");
    CHECK(of_mode("draws", "Ann", "1") == Names{"draw", "resign_white"});
    obeyed("Ann", "DRAW 1");
    CHECK(of_mode("draws", "Ann", "1") == Names{"resign_white", "withdraw"});
    CHECK(keys_in_the_door("Ann", "1", '=') == "RT123Q");

    CHECK(of_mode("team_games", "Ann", "T1") == Names{"join-team_white", "join-team_black"});
    obeyed("Ann", "JOIN T1 WHITE");
    CHECK(of_mode("team_games", "Ann", "T1") == Names{"tell-team"});
}

TEST_CASE_METHOD(Acting, "every action that is listed for somebody is taken from them") {
    Names games{"1", "2", "V1", "T1", challenge("Ann", "Bob"), challenge("Bob", "ANYONE")};
    for (const std::string ending : {"", "DRAW", "RESIGN"}) {
        const auto id = games.emplace_back(challenge("Ann", "Bob WHITE"));
        obeyed("Bob", "ACCEPT " + id);
        obeyed("Ann", "MOVE " + id + " d4");
        if (!ending.empty()) {
            obeyed("Ann", join({ending, id}, " "));
        }
    }
    obeyed("Ann", "MOVE " + games.emplace_back(challenge("Ann", "BOT 1 CASUAL")) + " e4");
    for (const auto* const line : {"MOVE 1 e4", "DRAW 1", "VOTE V1 d4", "JOIN T1 WHITE"}) {
        obeyed("Ann", line);
    }
    obeyed("Bob", "MOVE 1 e5");
    // Whether a bot agrees, and whether a stake can be paid, are answers and not rights.
    const Names answers{"club_too_early", "credits_too_few"};
    std::set<std::string> tried;
    for (const auto* const name : {"Ann", "Bob", "Cy"}) {
        for (const auto& id : games) {
            for (const auto& action : listed(name, id)) {
                const Json answer = try_out(name, action, id);
                CAPTURE(name, id, action.dump(), answer.dump());
                CHECK((answer["success"] == true ||
                       std::ranges::count(answers, answer["reason"].get<std::string>()) > 0));
                tried.insert(action["name"].get<std::string>());
            }
        }
    }
    CHECK(tried.size() == 24);
}

}  // namespace
}  // namespace chesshive::sim
