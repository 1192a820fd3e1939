// What goes wrong around a node is told once, and stops nothing else.
#include <unistd.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "modes/chat/comments.hpp"
#include "render/assets.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/compose.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Root obeys permissions only once it has given up its powers.
Exit without_powers(const Sysop& sysop, const Arguments& arguments) {
    Arguments command = ::getuid() == 0 ? Arguments{"setpriv", "--bounding-set=-all"} : Arguments{};
    std::ranges::copy(sysop.command(arguments), std::back_inserter(command));
    return run_program({command});
}

TEST_CASE("exchange takes a bundle once, whatever it may not do with the files of a flow file") {
    const Sysop sysop;
    const Path out = sysop.scratch / "out/00010064.pnt";
    const Path held = sysop.scratch / "held";
    for (const Path& folder : {out, held, sysop.scratch / "in"}) {
        create_directories(folder);
    }
    for (const Path& file : {out / "a.mo0", held / "b.mo0", out / "c.mo0", out / "d.mo0"}) {
        write_file(file, file.filename().string());
    }
    write_file(out / "00000009.flo",
               "#a.mo0\n#" + (held / "b.mo0").string() + "\n^c.mo0\n#d.mo0\n");
    permissions(out / "a.mo0", fs::perms::owner_read);
    permissions(held / "b.mo0", fs::perms::owner_read);
    permissions(held, fs::perms::owner_read | fs::perms::owner_exec);
    permissions(out / "c.mo0", fs::perms::none);
    const auto exchange = [&] {
        return without_powers(sysop, {"exchange", sysop.scratch / "in", sysop.scratch / "out"});
    };
    const auto taken = [&] { return ftn::finished_files(sysop.home / "inbound").size(); };

    const auto first = exchange();
    CHECK_CONTAINS(first.errors, "b.mo0 is copied, but cannot be emptied or deleted");
    CHECK_CONTAINS(first.errors, "c.mo0");
    CHECK(!exists(out / "a.mo0"));
    CHECK(file_size(out / "d.mo0") == 0);
    CHECK(exchange().exit_code != 0);
    CHECK(taken() == 3);
    permissions(out / "c.mo0", fs::perms::owner_read);
    permissions(held, fs::perms::owner_all);
    CHECK(exchange().exit_code == 0);
    CHECK(taken() == 4);
    CHECK(!exists(out / "00000009.flo"));
}

std::string problems_of(const Sysop& sysop) {
    return sysop.json({"status"}).at("problems").dump();
}

ftn::PackedMessage chatter(const Sysop& sysop) {
    return ftn::compose_netmail({{999, 5, 5}, "Zoe", "Hello", "Hello", sysop.now, 2},
                                {"Yan", {999, 6, 6}, ftn::Charset::cp437()});
}

TEST_CASE("a place that cannot be written is told once, and mail goes on") {
    const std::string place = GENERATE("chesshive.log", "aside", "bad", "bulletins");
    CAPTURE(place);
    Sysop sysop;
    sysop({"run"});
    create_directories(sysop.home / "aside");
    permissions(sysop.home / place, fs::perms::owner_write, fs::perm_options::remove);
    sysop.deliver(chatter(sysop));
    write_file(sysop.home / "inbound/ffffffff.pkt", "no packet");
    for (const bool is_first : {true, false}) {
        sysop.receive(is_first ? "Ann" : "Bob", is_first ? "MOVE 1 e4" : "MOVE 1 e5");
        const auto run = without_powers(sysop, {"run"});
        CHECK(run.exit_code == 0);
        CHECK((run.errors.find((sysop.home / "").string()) != std::string::npos) == is_first);
        CHECK(sysop.send().size() == 1);
        CHECK_CONTAINS(problems_of(sysop), place);
    }
    permissions(sysop.home / place, fs::perms::owner_write, fs::perm_options::add);
    sysop({"run"});
    CHECK(remove(sysop.home / "bad/ffffffff.pkt"));
    CHECK(!is_empty(sysop.home / "aside"));
    CHECK(problems_of(sysop) == "[]");
    CHECK(sysop.attempt({"status", "--check"}).exit_code == 0);
}

TEST_CASE("a file that cannot be read is kept in bad/, and the others are tossed") {
    Sysop sysop;
    write_file(sysop.home / "inbound/00000000.pkt", "");
    permissions(sysop.home / "inbound/00000000.pkt", fs::perms::none);
    sysop.receive("Ann", "MOVE 1 e4");
    const auto run = without_powers(sysop, {"run"});
    CHECK(run.exit_code == 0);
    CHECK_CONTAINS(run.errors, "Permission denied");
    CHECK(exists(sysop.home / "bad/00000000.pkt"));
    CHECK(sysop.send().size() == 1);
}

TEST_CASE("a missing inbound and a dead uplink are each told once, and fail the check") {
    const bool is_inbound = GENERATE(true, false);
    const Sysop sysop;
    if (is_inbound) {
        remove(sysop.home / "inbound");
    } else {
        sysop.configure("mailer = false");
    }
    const std::string words = is_inbound ? "is missing" : "the mailer failed";
    CHECK_CONTAINS(sysop.attempt({"run"}).errors, words);
    CHECK_EMPTY(sysop.attempt({"run"}).errors);
    CHECK_CONTAINS(problems_of(sysop), words);
    CHECK(sysop.attempt({"status", "--check"}).exit_code == 1);
}

TEST_CASE("what is deleted from the site or the bulletins comes back") {
    const Sysop sysop;
    sysop({"run"});
    for (const char* const place :
         {"site/games", "site/puzzles", "site/data", "site/index.html", "site", "bulletins"}) {
        CAPTURE(place);
        const auto count = static_cast<std::ptrdiff_t>(remove_all(sysop.home / place));
        sysop({"run"});
        REQUIRE(exists(sysop.home / place));
        const Path path = sysop.home / place;
        CHECK(count == 1 + (is_directory(path)
                                ? std::distance(fs::recursive_directory_iterator{path}, {})
                                : 0));
    }
}

TEST_CASE("a flag that a killed mailer left is removed, and a living one's is not") {
    const Sysop sysop;
    sysop.configure("mailer = true");
    const Path outbound = sysop.home / "binkd/outbound";
    write_file(outbound / "00010064.csy", run_program({{"sh", "-c", "echo $$"}}).output);
    write_file(outbound / "00010065.bsy", std::to_string(::getpid()) + '\n');
    sysop({"run"});
    CHECK(!exists(outbound / "00010064.csy"));
    CHECK(exists(outbound / "00010065.bsy"));
}

TEST_CASE("doctor notices a home that was moved") {
    Sysop sysop{"999:1/100.9", {"--host", "127.0.0.1"}};
    CHECK(problems_of(sysop).find("binkd.conf") == std::string::npos);
    rename(sysop.home, sysop.scratch / "moved");
    sysop.home = sysop.scratch / "moved";
    CHECK_CONTAINS(problems_of(sysop), "binkd.conf delivers to");
}

TEST_CASE("doctor names each override that nothing reads, and such a script replaces no bundle") {
    Sysop sysop;
    const auto add = [&](const std::string& name, const std::string& text) {
        create_directories((sysop.home / "templates" / name).parent_path());
        write_file(sysop.home / "templates" / name, text);
    };
    add("site/parts/footer.html",
        R"({{>site/own.html}}<script src="assets/own.js"></script><script src="assets/game.js">)"
        R"(</script><script src="assets/board.js">)");
    for (const auto* const name : {"site/own.html", "site/assets/own.js", "site/assets/logo.png",
                                   "site/assets/modes.css", "site/scripts/page.js", "phrases.txt",
                                   "live/own.css", "bulletins/own.txt", ".git/HEAD"}) {
        add(name, "");
    }
    CHECK(problems_of(sysop).find("Nothing reads") == std::string::npos);
    for (const std::string name : {"site/assets/game.js", "site/assets/board.js", "live/play.js",
                                   "site/engine.js", "site/gmae.html", "phrases/duplicate.txt"}) {
        add(name, name.ends_with("board.js") ? "chesshive.define('board')" : "of an older release");
        CHECK_CONTAINS(problems_of(sysop), "templates/" + name);
    }
    sysop({"run"});
    const auto bundle = render::with_version(Templates{sysop.home / "templates"}, "game.js");
    CHECK_CONTAINS(read_file(sysop.home / "site/assets" / bundle), ".pgnviewer");
    CHECK_CONTAINS(read_file(sysop.home / "site/rules.html"), "assets/" + bundle);
    CHECK(exists(sysop.home / "site/assets/own.js"));
}

TEST_CASE("doctor notices a hive that was founded beside another") {
    Sysop first;
    Sysop forgetful{"999:1/100.8"};
    first({"run"});
    first.send({&forgetful});
    forgetful({"run"});
    CHECK_CONTAINS(problems_of(forgetful), "Another hive");
}

TEST_CASE("a node is told that its echo is not linked, or that it was expelled") {
    Sysop arbiter;
    Sysop member{"999:1/100.8", {"--join", std::string{trim(arbiter({"invite"}))}}};
    const auto exchange = [&] {
        arbiter({"run"});
        arbiter.send({&member});
        member({"run"});
    };
    member({"run"});
    SECTION("netmail comes, and no echomail") {
        member.now += 72h;
        member.receive("Ann", "HELP");
        member({"run"});
        CHECK_CONTAINS(problems_of(member), "link this node to the echo");
    }
    SECTION("expelled") {
        member.send({&arbiter});
        arbiter({"run"});
        arbiter({"admit", "999:1/100.8"});
        exchange();
        CHECK(member.json({"status"}).at("role") == "member");
        arbiter({"expel", "999:1/100.8"});
        exchange();
        CHECK(member.json({"status"}).at("role") == "expelled");
        CHECK_CONTAINS(problems_of(member), "has been expelled");
    }
}

TEST_CASE("netmail to the sysop is told once, and waits in doctor") {
    Sysop sysop;
    sysop.deliver(ftn::compose_netmail({Sysop::boss, "Ann", "Hi", "Hello", sysop.now, 7},
                                       {"Sysop", sysop.address, ftn::Charset::utf8()}));
    CHECK_CONTAINS(sysop.attempt({"run"}).errors, "netmail from Ann");
    CHECK_EMPTY(sysop.attempt({"run"}).errors);
    CHECK_CONTAINS(problems_of(sysop), "Netmail from Ann");
}

TEST_CASE("one run with the clock a year ahead gives away no answer, and lifts no limit") {
    Sysop sysop;
    sysop({"run"});
    const std::string page = read_file(sysop.home / "site/puzzles/2026-02-05.html");
    sysop.now += 365 * 24h;
    sysop.receive("Ann", "SAY 1 From the future");
    sysop({"run"});
    sysop.send();
    sysop.now -= 365 * 24h;
    sysop({"run"});
    CHECK(read_file(sysop.home / "site/puzzles/2026-02-05.html") == page);
    CHECK(!exists(sysop.home / "site/puzzles/2027-02-05.html"));

    sysop.now += 24h;
    int accepted = 0;
    while (accepted < 50 &&
           sysop.attempt({"say", "1", "Hello", "--player", "Ann"}).exit_code == 0) {
        ++accepted;
    }
    CHECK(accepted == modes::comments_per_day);
    sysop({"run"});
    const std::string today = read_file(sysop.home / "site/puzzles/2026-02-06.html");
    sysop.now += 24h;
    sysop({"run"});
    const auto answer = sysop.json({"puzzle", "2026-02-06"}).at("answer").get<std::string>();
    CHECK(today.find(answer) == std::string::npos);
    CHECK_CONTAINS(read_file(sysop.home / "site/puzzles/2026-02-06.html"), answer);
}

TEST_CASE("a clock that no serial can hold is refused") {
    Sysop sysop;
    sysop.now = parse_time("9999-12-31T23:59:59Z").value();
    const auto run = sysop.attempt({"run"});
    CHECK(run.exit_code == 64);
    CHECK_CONTAINS(run.errors, "the clock says 9999");
}

TEST_CASE("a plain move that names no character set is UTF-8, whatever the node's own") {
    const std::string charset = GENERATE("CP437", "CP866");
    Sysop sysop;
    sysop.configure("charset = " + charset);
    sysop({"admit", "999:5/5", "--unsigned"});
    const Json move{{"type", "move"},
                    {"game_id", 1},
                    {"move_number", 1},
                    {"color", "white"},
                    {"player_name", "J__rg"},
                    {"player_node", "999:5/5"},
                    {"move_notation", "d4"},
                    {"board_fen", "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3 0 1"},
                    {"timestamp", format_time(sysop.now)}};
    auto packed = ftn::compose_echomail({{999, 5, 5}, "Zoe", "Move", move.dump(), sysop.now, 1},
                                        "COMMCHESS_SYNC");
    packed.text.replace(packed.text.find("__"), 2, "ö");
    sysop.deliver(packed);
    sysop({"run"});
    CHECK_CONTAINS(sysop({"pgn", "1"}), "Jörg");
}

}  // namespace
}  // namespace chesshive::test
