// The modes at the command line, and analysis with real and broken engines.
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

struct AfterAMate {
    AfterAMate() {
        int ply = 0;
        for (const auto move : words("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")) {
            sysop({"move", "1", std::string{move}, "--player", "Player " + std::to_string(++ply)});
        }
        sysop({"move", "2", "f3", "--player", "Ann"});
    }

    // An engine in bash, with these cases of its own. It moves a rook's pawn, and knows `$plies`.
    void use_engine(const std::string& cases) const {
        write_file(sysop.home / "engine", R"(
            move() { ((plies % 2)) && echo bestmove a7a6 || echo bestmove a2a3; }
            while read -r word rest; do
                case $word in
                )" + cases + R"(
                uci) echo uciok ;;
                isready) echo readyok ;;
                position) moves=$rest; set -- $rest; plies=$(($# - 2)) ;;
                go) echo info score cp 10; move ;;
                esac
            done)");
        if (read_file(sysop.home / "chesshive.conf").find("bash engine") == std::string::npos) {
            sysop.configure("analysis_seconds = 60\nengine = bash engine");
        }
    }

    Json analysis_of(const std::string& game) const {
        return sysop.json({"analysis", game})["analysis"];
    }

    Sysop sysop;
};

TEST_CASE("the modes' commands work at the command line") {
    Sysop sysop;
    sysop({"run"});
    CHECK_CONTAINS(sysop({"vote", "v1", "e4", "--player", "Ann"}), "Votes: e4 (1).");
    CHECK(sysop.attempt({"vote", "V1", "e5", "--player", "Ann"}).exit_code == 1);
    sysop({"join-team", "T1", "black", "--player", "Ann"});
    sysop({"tell-team", "T1", "Ours alone", "--player", "Ann"});
    sysop({"say", "1", "<b>Bold</b> \x1B[2J", "--player", "Bob"});
    sysop({"run"});
    CHECK(sysop.json({"games", "--votes"}).at(1)["game_id"] == "T1");
    CHECK(sysop.json({"chat", "T1", "--player", "ann"})["team_talk"].size() == 1);
    CHECK(sysop.json({"chat", "T1"})["team_talk"].empty());
    CHECK(sysop.json({"puzzle"})["answer"].is_null());
    CHECK(sysop({"chat", "1"}).find('\x1B') == std::string::npos);
    CHECK(run_program({{"grep", "-r", "Ours alone", sysop.home / "site"}}).exit_code == 1);
    CHECK_CONTAINS(read_file(sysop.home / "site/games/1.html"), "&lt;b&gt;Bold");

    sysop({"hide", sysop.json({"chat", "1"})["comments"].at(0)["id"]});
    sysop({"run"});
    CHECK(run_program({{"grep", "-r", "Bold", sysop.home / "site"}}).exit_code == 1);
    CHECK_CONTAINS(sysop.attempt({"hide", "0badf00d"}).errors, "no such comment");

    sysop.configure("puzzles = no\nvote_games = no");
    sysop.now += std::chrono::hours{7};
    sysop({"run"});
    CHECK(!exists(sysop.home / "site/puzzle.html"));
    CHECK(!exists(sysop.home / "site/games/V1.html"));
}

TEST_CASE("a suggestion's quoted text does not run into its move") {
    const Sysop sysop;
    sysop({"suggest", "1", "e4", "check this line", "--player", "Ann"});
    CHECK(sysop.json({"chat", "1"})["comments"].at(0)["text"] == "check this line");
}

TEST_CASE_METHOD(AfterAMate, "stockfish analyses a finished game, and none in play") {
    sysop.configure("analysis_seconds = 300\nengine = " + program_path("stockfish"));
    sysop({"run"});
    const Json analysis = sysop.json({"analysis", "1"})["analysis"];
    CHECK(analysis["centipawns"].size() == 8);
    CHECK(analysis["marks"].back()["move"] == "3...Nf6");
    CHECK(analysis["marks"].back()["mark"] == "blunder");
    CHECK(analysis["marks"].back()["mate"] == "allowed");
    CHECK_CONTAINS(sysop({"analysis", "1"}), "3...Nf6: blunder. It allowed a forced mate.");
    CHECK(analysis["players"].back()["player_name"] == "Player 6");
    CHECK_CONTAINS(read_file(sysop.home / "site/games/1.html"), "class=\"graph\"");
    CHECK_CONTAINS(tidy(sysop({"pgn", "1"})), "Blunder. It allowed a forced mate.");
    CHECK(sysop.json({"analysis", "2"})["analysis"].is_null());
}

TEST_CASE_METHOD(AfterAMate, "an engine that hangs, dies, babbles or is missing costs no mail") {
    const std::string engine = GENERATE("sleep 600", "true", "yes", "no-such-engine");
    sysop.configure("analysis_seconds = 1\nengine = " + engine);
    sysop.receive("Bob", "MOVE 2 e5");
    const auto first = sysop.attempt({"run"});
    CHECK(first.exit_code == 0);
    CHECK_CONTAINS(first.errors, "is analysing no games");
    CHECK(sysop.send().size() == 1);
    CHECK(exists(sysop.home / "site/games/1.html"));
    CHECK_EMPTY(sysop.attempt({"run"}).errors);
}

TEST_CASE_METHOD(AfterAMate, "an engine is asked nothing until it is ready") {
    use_engine(
        "isready) read -r -t 0.3 early && exit; ready=1; echo readyok ;;"
        "go) ((ready)) || exit ;;&");
    CHECK_EMPTY(sysop.attempt({"run"}).errors);
    CHECK(analysis_of("1")["centipawns"].size() == 8);
}

TEST_CASE_METHOD(AfterAMate, "an engine that ignores isready, or scores only some moves, is used") {
    use_engine(GENERATE("isready) ;;", "go) ((plies == 2)) || echo info score cp 10; move ;;"));
    CHECK_EMPTY(sysop.attempt({"run"}).errors);
    CHECK(analysis_of("1")["centipawns"].size() == 8);
    CHECK(analysis_of("1")["centipawns"][2] != 0);
}

TEST_CASE_METHOD(AfterAMate, "a score that is only a bound is not taken for the evaluation") {
    use_engine(
        "go) echo info score cp 10; echo info score cp 900 lowerbound pv a2a3;"
        "echo info score mate -3 upperbound; move ;;");
    sysop({"run"});
    const Json scores = analysis_of("1")["centipawns"];
    CHECK(scores[0] == 10);
    CHECK(scores[1] == -10);
}

TEST_CASE_METHOD(AfterAMate, "the engine is told of each new game, and given time to get ready") {
    int ply = 0;
    for (const auto* const move : {"e5", "g4", "Qh4#"}) {
        sysop({"move", "2", move, "--player", "Fool " + std::to_string(++ply)});
    }
    use_engine("*) echo $word >>heard ;;&");
    sysop({"run"});
    const auto game_of = [](int plies) {
        std::string said = "ucinewgame\nisready\n";
        for (; plies > 0; --plies) {
            said += "position\ngo\n";
        }
        return said;
    };
    CHECK(read_file(sysop.home / "heard") == "uci\n" + game_of(4) + game_of(7));
}

TEST_CASE_METHOD(AfterAMate, "a game that the engine fails on holds up no other") {
    sysop.now += std::chrono::minutes{1};
    int ply = 0;
    for (const auto* const move : {"e5", "g4", "Qh4#"}) {
        sysop({"move", "2", move, "--player", "Fool " + std::to_string(++ply)});
    }
    const std::string fault = GENERATE("move", "echo 'bestmove (none)'", "exit");
    use_engine("go) if ((plies > 0)) && [[ $moves = *f2f3* ]]; then " + fault +
               "; else echo info score cp 10; move; fi ;;");
    CHECK_CONTAINS(sysop.attempt({"run"}).errors, "failed on game 2");
    CHECK_EMPTY(sysop.attempt({"run"}).errors);
    CHECK(!analysis_of("1").is_null());
    CHECK(analysis_of("2").is_null());

    use_engine("");
    sysop({"run"});
    CHECK(!analysis_of("2").is_null());
}

}  // namespace
}  // namespace chesshive::test
