#include <future>

#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a new home has five boards, and shows a local move in every form") {
    const Sysop sysop;
    CHECK(sysop.json({"games"}).size() == 5);
    CHECK_CONTAINS(sysop({"move", "3", "1.", "e4", "--player", "Ann"}), "You played 1. e4");

    const Json expected = Json::parse(R"({
        "game_id": 3, "status": "active", "winner": null, "plies": 1, "sealed_plies": 0,
        "kind": "classic", "ended_at": null,
        "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"})");
    CHECK(sysop.json({"games"})[2] == expected);
    CHECK(sysop.json({"show", "3"})["moves"] == Json::parse(R"([{
        "san": "e4", "uci": "e2e4", "player_name": "Ann", "player_node": "999:1/100",
        "node": "999:1/100.9", "timestamp": "2026-02-05T14:23:00Z"}])"));
    CHECK_CONTAINS(sysop({"pgn", "3"}), "1. e4 {Ann, 999:1/100, 2026-02-05T14:23:00Z} *");
    CHECK_CONTAINS(sysop({"show", "3"}), "[P]");
    CHECK_LACKS(sysop({"show", "3"}), "\n\n\n");
    CHECK(sysop.json({"leaderboard"})["moves"][0]["player_name"] == "Ann");
    CHECK_CONTAINS(sysop({"verify"}), "All is sound");

    const Json played = sysop.json({"move", "3", "e5", "--player", "Bob"});
    CHECK(played["game"] == 3);
    CHECK(played["ply"] == 2);
    const auto refused = sysop.attempt({"move", "3", "e5", "--player", "Cy", "--json"});
    CHECK(refused.exit_code == 1);
    CHECK(refused.output.empty());
}

TEST_CASE("a refusal exits with 1, and a wrong call by sysexits, each with its cause") {
    const Sysop sysop;
    const auto [arguments, code, cause] = GENERATE(table<Arguments, int, std::string>({
        {{"move", "1", "e5", "--player", "Ann"}, 1, "illegal"},
        {{"move", "9", "e4", "--player", "Ann"}, 1, "no game 9"},
        {{"init", "--address", "999:1/2"}, 1, "never replaces"},
        {{"expel", "999:1/2"}, 1, "not a member"},
        {{"move", "1", "e4"}, 64, "--player"},
        {{"mvoe"}, 64, "\"move\""},
        {{"games", "--jsn"}, 64, "--jsn"},
        {{"init", "--address", "999:1/2", "--link", "999:1/1,TWELVELETTER"}, 64, "only 8"},
        {{"import", "/nonexistent"}, 66, "/nonexistent"},
    }));
    const auto outcome = sysop.attempt(arguments);
    CHECK(outcome.exit_code == code);
    CHECK_CONTAINS(outcome.errors, cause);
}

TEST_CASE("a second sysop joins by invite, is admitted, and plays on the same boards") {
    Sysop founder;
    Sysop joiner{"999:1/100.8", {"--join", founder({"invite"})}};
    CHECK(joiner.json({"games"}).empty());
    joiner({"run"});
    joiner.send({&founder});
    CHECK_CONTAINS(founder.attempt({"run"}).errors, "chesshive admit 999:1/100.8");
    CHECK(founder.json({"members"})[1]["role"] == "applicant");
    founder({"admit", "999:1/100.8"});
    founder({"run"});
    founder.send({&joiner});

    joiner.receive("Jörg", "MOVE 3 e4");
    joiner({"run"});
    const auto replies = joiner.send({&founder});
    REQUIRE(replies.size() == 1);
    CHECK(replies[0].to == "Jörg");
    founder({"run"});
    CHECK(founder.json({"show", "3"}) == joiner.json({"show", "3"}));
    CHECK(founder.json({"show", "3"})["plies"] == 1);

    const Sysop third{"999:1/100.7", {"--join", founder({"invite"})}};
    founder({"export", founder.scratch / "history"});
    third({"import", founder.scratch / "history"});
    CHECK(third({"pgn", "--all"}) == founder({"pgn", "--all"}));
}

TEST_CASE("status tells a local player of a displaced move, and the sysop of bad mail") {
    Sysop founder;
    founder.configure("open_enrolment = yes");
    Sysop joiner{"999:1/100.8", {"--join", founder({"invite"})}};
    const auto exchange = [&] {
        joiner({"run"});
        joiner.send({&founder});
        founder({"run"});
        founder.send({&joiner});
        joiner({"run"});
    };
    exchange();
    founder({"move", "1", "e4", "--player", "Ann"});
    joiner.now += 1min;
    joiner({"move", "1", "d4", "--player", "Bob"});
    write_file(joiner.home / "inbound/00000000.pkt", "not a packet");
    exchange();
    const std::string status = joiner({"status"});
    CHECK_CONTAINS(status, "Bob: Your move 1. d4 in game 1 was displaced");
    CHECK_CONTAINS(status, "bad/00000000.pkt");
    CHECK_CONTAINS(status, "1 unsealed");
    CHECK_CONTAINS(joiner({"move", "2", "d4", "--player", "bob"}), "was displaced");
}

TEST_CASE("runs that start at once answer each message once") {
    Sysop sysop;
    for (int count = 0; count < 20; ++count) {
        sysop.receive("Player " + std::to_string(count), "MOVE 1 1. e4");
    }
    std::array<std::future<Exit>, 4> runs;
    std::ranges::generate(runs, [&] { return std::async([&] { return sysop.attempt({"run"}); }); });
    for (auto& run : runs) {
        CHECK(run.get().exit_code == 0);
    }
    CHECK(sysop.send().size() == 20);
    CHECK(sysop.json({"show", "1"})["plies"] == 1);
    CHECK(ftn::finished_files(sysop.home / "bad").empty());
}

TEST_CASE("the scratch board, perft and inspect need no home") {
    const auto replay = [](Arguments moves) {
        moves.insert(moves.begin(), {"replay", "--json"});
        return Json::parse(chesshive(moves).output);
    };
    CHECK(replay({"f3", "e5", "g4", "qh4"})["status"] == "checkmate");
    CHECK(replay({"1.", "e2-e4"})["moves"][0]["san"] == "e4");
    CHECK(replay({"e5"})["error"] == "illegal");
    CHECK(replay({"xyzzy"})["error"] == "unreadable");
    CHECK(replay({"--fen", "4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1"})["error"] == "ambiguous");
    CHECK(chesshive({"perft", "3"}).output.ends_with(" 8902\n"));

    Sysop sysop;
    sysop.receive("Ann", "Hello", "Hi");
    const Json packets =
        Json::parse(chesshive({"inspect", "--json", sysop.home / "inbound/00000001.pkt"}).output);
    CHECK(packets[0]["destination"] == "999:1/100.9");
    CHECK(packets[0]["messages"][0]["area"].is_null());
    CHECK(packets[0]["messages"][0]["author"] == "999:2/115");
    CHECK(packets[0]["messages"][0]["text"] == "Hello\n");
}

}  // namespace
}  // namespace chesshive::test
