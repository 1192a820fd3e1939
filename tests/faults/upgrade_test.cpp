// A home that release 0.2.0 left in the middle of play. `record.sh` beside it says what it holds.
#include "cli/home.hpp"
#include "modes/credits/grants.hpp"
#include "node/players/people.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

struct LeftInPlay {
    LeftInPlay() {
        sysop.become(source_path("tests/releases/0.2.0/in-play/home"));
        create_directory(sysop.home / "inbound");
        sysop.now = parse_time("2026-02-07T19:00:00Z").value();
    }

    // To whom each mail of a run goes, and its first words.
    std::string run() {
        sysop({"run", "--no-publish"});
        std::string heads;
        for (const auto& mail : sysop.send()) {
            heads += mail.to + ": " + mail.text.substr(0, mail.text.find_first_of(",.\r\n")) + '\n';
        }
        return heads;
    }

    Json duel_of(const std::string& player) const {
        return sysop.json({"duels", "--player", player})["duels"].at(0);
    }
    int balance() const { return sysop.json({"credits", "--player", "Pat"})["balance"]; }

    bool has_memos() const {
        const store::Database open{database, store::Database::Open::Existing};
        return open.query("SELECT 1 FROM sqlite_master WHERE name = 'memos'").next();
    }

    Sysop sysop;
    Path database = sysop.home / "chesshive.db";
};

TEST_CASE_METHOD(LeftInPlay,
                 "a 0.2.0 home with running clocks, conditional moves and unread notices opens "
                 "whole and repeats no mail") {
    const std::string detour = GENERATE("none", "rebuild", "restore", "no modes");
    CAPTURE(detour);
    if (detour == "rebuild") {
        sysop({"rebuild"});
    } else if (detour == "restore") {
        copy(database, sysop.scratch / "old");
        sysop({"restore", sysop.scratch / "old"});
    } else if (detour == "no modes") {
        const cli::Call call{.home = sysop.home, .now = sysop.now};
        auto config = cli::parse_config(read_file(sysop.home / "chesshive.conf"), sysop.home);
        config.node.modes.clear();
        cli::Home without{call, std::move(config), store::Database::Open::Existing};
        bring_tables_up_to_date(without.node);
        CHECK(has_memos());
    }
    CHECK(run() == "Ned: Max played 1\nLou: Vase is cancelled\n");
    CHECK(!has_memos());
    sysop({"rebuild"});
    CHECK(run().empty());
    sysop({"verify"});

    CHECK(duel_of("Hal")["duel"]["own"]["conditions"].at(0)["line"] == "1...e5 2. Nf3");
    CHECK(duel_of("Ida")["duel"]["own"]["due_at"] == "2026-02-08T12:00:00Z");
    CHECK_CONTAINS(sysop({"move", "4", "e4", "--player", "Flo"}), "1. d4 in game 1 was displaced");
    CHECK(sysop({"move", "5", "e4", "--player", "Flo"}).find("displaced") == std::string::npos);
    sysop({"move", duel_of("Ida")["game_id"], "e5", "--player", "Ida"});
    sysop({"challenge", "Rex", "--player", "Jo"});
    CHECK(run() == "Hal: Ida played 1\n");
    CHECK(duel_of("Ida")["plies"] == 3);
}

TEST_CASE_METHOD(
    LeftInPlay,
    "a 0.2.0 home's clocks run out, its purchases are refunded, and its requests stay paid") {
    run();
    {
        cli::Home home{{.home = sysop.home, .now = sysop.now}};
        node::WriteTransaction update{home.node};
        CHECK(!modes::credits::grant_once(update, local_player(update, "Pat"), 100, "order-1"));
        CHECK(update.store.bookmarks.last_game("999:1/100 dot") == hive::GameId{2});
    }
    CHECK(balance() == 90);
    sysop.now += 6h;
    CHECK(run().starts_with("Dot: "));
    CHECK(balance() == 102);
    for (const Duration step : std::array<Duration, 2>{6h, 4h + 59min}) {
        sysop.now += step;
        CHECK(run().empty());
    }
    sysop.now += 1min;
    CHECK_CONTAINS(run(), "Ida: There is no result");
}

TEST_CASE_METHOD(LeftInPlay, "the rest of what 0.2.0 kept in memos is carried over") {
    store::Database{database, store::Database::Open::Existing}.run_script(R"(
        REPLACE INTO memos VALUES ('piece-solving', 'flo', 'piece-2026-02-07 e2e4 e7e5'), ('mined', 'piece-V2', ''),
            ('analysing', '7', 'FEN' || char(10) || '35 d2d4 0 g8f6 c2c4' || char(10) || '0 e7e5 ?'),
            ('analysis-setbacks', '7', '3'), ('warned', 'analysis', '1970-01-03'), ('duel.heard', '', '1970-01-04'),
            ('arbiter.behind', 'duels', '5 6'), ('problem', 'outbox', 'It is full');
    )");
    const cli::Home home{{.home = sysop.home, .now = sysop.now}};
    const auto holds = [&](const char* sql) { return home.store.database.query(sql).next(); };
    CHECK(
        holds("SELECT 1 FROM puzzle_attempts WHERE (kind, person, puzzle, moves) = ('piece', "
              "'flo', 'piece-2026-02-07', 'e2e4 e7e5')"));
    CHECK(holds("SELECT 1 FROM puzzle_searches WHERE kind = 'piece' AND game = (86 << 56) + 2"));
    CHECK(
        holds("SELECT 1 FROM analyses JOIN analysis_setbacks USING (game) WHERE (game, fen, "
              "is_done, count) = (7, 'FEN', 0, 3)"));
    CHECK(
        holds("SELECT 1 FROM evaluations WHERE (plies, centipawns, best, mate, is_scored, sequel) "
              "= (0, 35, 'd2d4', 0, 1, 'g8f6 c2c4')"));
    CHECK(holds("SELECT 1 FROM evaluations WHERE plies = 1 AND mate ISNULL AND NOT is_scored"));
    CHECK(holds("SELECT 1 FROM notes WHERE (name, value) = ('analysis.warned', 2)"));
    CHECK(holds("SELECT 1 FROM notes WHERE (name, value) = ('duels.heard', 3)"));
    CHECK(holds("SELECT 1 FROM notes WHERE (name, value) = ('credits.rewarded', 30)"));
    CHECK(holds(
        "SELECT 1 FROM duel_silences WHERE (last, waited, silent) = (1770487200, 108000, 108000)"));
    CHECK(home.store.problems.all().at("outbox") == "It is full");
    CHECK(!has_memos());
}

}  // namespace
}  // namespace chesshive::test
