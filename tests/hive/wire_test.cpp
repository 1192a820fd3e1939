#include <nlohmann/json.hpp>

#include "hive/invite.hpp"
#include "hive/limits.hpp"
#include "hive_fixtures.hpp"
#include "support/catch.hpp"

namespace chesshive::hive {
namespace {

using Json = nlohmann::json;

MoveMade first_move(const std::string& name = "Alice") {
    return {{42}, 1, {name, {1, 1, 1}}, "e4", line_of("e4").replay().position()};
}

std::string body_of(const Statement& statement) {
    return lay_out(compact_form(signed_by_alder(statement)));
}

std::string refusal_of(const std::string& body) {
    const auto event = read_event(body, HiveId{}, birch);
    return !event ? event.error().message : is_authentic(*event) ? "accepted" : "false";
}

TEST_CASE("a move, an end and a new game are spelled as other software expects") {
    const auto has_fields = [](const Statement& statement, const Json& expected) {
        Json body = Json::parse(body_of(statement));
        const Json before = body;
        body.update(expected);
        return body == before;
    };
    CHECK(subject(first_move(), alder) == "[ChessHive] Game #42 Move 1: e4 (Node 999:1/1)");
    CHECK(has_fields(first_move(),
                     {{"type", "move"},
                      {"game_id", 42},
                      {"move_number", 1},
                      {"color", "white"},
                      {"player_name", "Alice"},
                      {"player_node", "1:1/1"},
                      {"move_notation", "e4"},
                      {"board_fen", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"},
                      {"is_check", false},
                      {"timestamp", "2026-02-05T14:23:00Z"}}));

    const GameEnded ended{{42}, line_of("f3 e5 g4 Qh4"), "1. f3"};
    CHECK(subject(ended, alder) == "[ChessHive] Game #42 Completed - Checkmate! (Node 999:1/1)");
    CHECK(has_fields(ended, {{"type", "game_end"},
                             {"result", "checkmate"},
                             {"winner", "black"},
                             {"final_move", "Qh4#"},
                             {"final_move_by", "Player 4"},
                             {"total_moves", 2},
                             {"pgn", "1. f3"}}));
    CHECK(has_fields(GameStarted{{43}}, {{"type", "new_game"}, {"game_number", 43}}));
}

TEST_CASE("a body is short lines of ASCII, and reads back as the same event") {
    const Statement statement = GENERATE(Statement{first_move("Жора \"Ж\"")},
                                         Statement{Seal{{1}, {1}, line_of("e4 e5 Nf3 d6").plies}});
    const std::string body = body_of(statement);
    CHECK(is_ascii(body));
    for (const auto line : split(body, '\n')) {
        CHECK(line.size() <= limits::line_columns);
    }
    CHECK(read_event(body, HiveId{})->id == signed_by_alder(statement).id);
    CHECK(read_event(Json::parse(body).dump(8), HiveId{})->id == signed_by_alder(statement).id);
}

TEST_CASE("no changed byte of a body gives another event that is accepted") {
    const std::string body = body_of(first_move());
    for (std::size_t at = 0; at < body.size(); ++at) {
        std::string changed = body;
        changed[at] = static_cast<char>(changed[at] ^ 1);
        const auto event = read_event(changed, HiveId{}, alder);
        if (event && event->signature && is_authentic(*event)) {
            CHECK(event->id == signed_by_alder(first_move()).id);
        }
    }
    CHECK(refusal_of(body) == "accepted");
}

TEST_CASE("a refusal names what is wrong") {
    const auto with = [](const std::string& field, const Json& value) {
        Json body = Json::parse(body_of(first_move()));
        body[field] = value;
        return refusal_of(body.dump());
    };
    CHECK(with("player_name", "Mallory") == "false");
    CHECK(with("added", 1) == "false");
    CHECK_CONTAINS(with("hive", "AAAAAAAAAAAB"), "another hive");
    CHECK_CONTAINS(with("game_id", std::int64_t{1} << 40), "game_id");
    CHECK_CONTAINS(with("board_fen", "8/8 w"), "board_fen");
    CHECK_CONTAINS(with("timestamp", "yesterday"), "timestamp");
    CHECK_CONTAINS(with("added", 0.5), "not an integer");
    CHECK_CONTAINS(with("added", Json::parse(std::string(40, '[') + std::string(40, ']'))), "deep");
    CHECK_CONTAINS(with("added", std::string(5'000, 'x')), "longer than");
    CHECK_CONTAINS(refusal_of("Hello all"), "not one JSON object");
    CHECK_CONTAINS(refusal_of(R"({"type": "new_game"})"), "only a move may be unsigned");
}

TEST_CASE("an invite survives being mailed, and a slip in it is noticed") {
    const Invite invite{HiveId{}, {999, 1, 1, 9}, test_key().public_key()};
    std::string word = invite.text();
    CHECK(*Invite::parse('"' + word.substr(0, 30) + "\r\n " + word.substr(30) + '"') == invite);
    CHECK(!Invite::parse(word.substr(0, word.size() - 1)));
    word[20] = word[20] == 'A' ? 'B' : 'A';
    CHECK(!Invite::parse(word));
}

}  // namespace
}  // namespace chesshive::hive
