// The door on real lines: drop files, terminals and the listener.
#include <termios.h>

#include <iostream>
#include <thread>

#include "door_caller.hpp"

namespace chesshive::test {
namespace {

Path drop_file(const Sysop& sysop, int comm_type, int handle, int minutes, int emulation) {
    write_file(
        sysop.scratch / "door32.sys",
        fmt::format("{}\r\n{}\r\n38400\r\nBBS\r\n1\r\nGeorg\r\nJ\x94rg\r\n100\r\n{}\r\n{}\r\n1\r\n",
                    comm_type, handle, minutes, emulation));
    return sysop.scratch.path();
}

std::string door_sys(const std::string& port, const std::string& graphics, std::size_t length) {
    std::vector<std::string> lines(52, "0");
    lines[0] = port;
    lines[9] = "Georg Roth";
    lines[18] = "30";
    lines[19] = graphics;
    lines[35] = "J\x94rg";
    lines.resize(length);
    return join(lines, "\r\n") + "\r\n\x1A";
}

// With these lines changed, counted from 1.
std::string door_sys_with(const std::map<std::size_t, std::string>& changes) {
    const std::string usual = door_sys("COM1:", "GR", 52);
    const auto pieces = split(usual, '\n');
    std::vector<std::string> lines{pieces.begin(), pieces.end()};
    for (const auto& [line, text] : changes) {
        lines.at(line - 1) = text;
    }
    return join(lines, "\n");
}

std::string bbsdev(const std::string& deadline, const std::string& encoding = "IBM437") {
    return fmt::format(
        "1.0\r\nstdio\r\n\r\nЖорж\r\n7\r\n80\r\n25\r\nY\r\nN\r\n\r\n{}\r\n{}\r\nen\r\n", deadline,
        encoding);
}

std::string dorinfo(const std::string& first, const std::string& last, int graphics = 1) {
    return fmt::format("BBS\nSy\nSop\nCOM1\n2400 BAUD,N,8,1\n0\n{}\n{}\nUlm\n{}\n10\n30\n-1\n",
                       first, last, graphics);
}

// `chesshive door --listen`, until the end of the scope.
struct DoorListener {
    explicit DoorListener(const Sysop& sysop, const std::string& user = "0")
        : socket(sysop.scratch / "socket"),
          process({sysop.command({"door", "--listen", socket, "--allow", user})}) {
        for (int tries = 0; tries < 2'000 && process.output().empty(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
        REQUIRE(process.output().starts_with("Listening"));
    }

    Path socket;
    Process process;
};

TEST_CASE(
    "a player types a move, makes one by cursor, replays, and leaves the terminal as it was") {
    const Sysop sysop;
    Caller caller{Caller::Line::Pty};
    caller.call(sysop, {"--player", "Ann"});
    caller.press("", "Q quit");
    caller.press("3\r", "Game 3 White to move");
    caller.press("e5\r", "is illegal");
    caller.press("Nf4\b3\r", "You played 1. Nf3");
    caller.press("\x1B[A\r\x1B[B\x1B[B\r", "> e5");
    caller.press("\r", "You played 1...e5");
    caller.press("<", "ply 1 of 2");
    caller.press("q\rl\r", "Most moves");
    caller.press("q\rs\r", "Favourite piece");
    caller.press("\rn\r", "not paid yet");
    caller.press("\rhistory 3\r", "1...e5 by Ann");
    caller.type("\rq\r", "Goodbye");
    CHECK(caller.door->wait().exit_code == 0);

    termios settings{};
    ::tcgetattr(caller.handle(), &settings);
    CHECK((settings.c_lflag & ECHO) != 0);
    CHECK_CONTAINS(read_file(sysop.home / "site/games/3.html"), "<i>1...</i>e5");
}

TEST_CASE("a telnet caller is named by DOOR32.SYS, sees others move, and may hang up") {
    const Sysop sysop;
    Caller caller{Caller::Line::Socket};
    caller.door.emplace(Invocation{{CHESSHIVE_PROGRAM, "--home", sysop.home, "door",
                                    drop_file(sysop, 2, caller.handle(), 30, 1)}});
    CHECK_CONTAINS(caller.type("\xFF\xFD\x01\xFF\xFA\x18xterm\xFF\xF0", "J\x94rg"), "30 min");
    caller.type(std::string{"1\r\0", 3}, "\xDC\xDC");
    sysop({"move", "1", "d4", "--player", "\x1B]0;x\aEve\xC2\x9B"});
    const std::string seen = caller.type("", "Eve");
    CHECK_LACKS(seen, "\x1B]");
    CHECK_LACKS(seen, "\a");
    caller.type("d5\r\n", "You played");
    caller.hang_up();
    CHECK(caller.door->wait().exit_code == 0);
    CHECK(sysop.json({"show", "1"})["moves"][1]["player_name"] == "Jörg");
}

TEST_CASE("a plain terminal gets no escapes, and the door closes on time or idleness") {
    const Sysop sysop;
    sysop.configure("door_idle_seconds = 1");
    const auto [minutes, farewell] =
        GENERATE(table<int, std::string>({{0, "time is up"}, {9, "Nothing has been typed"}}));
    Caller caller{Caller::Line::Socket};
    caller.call(sysop, {drop_file(sysop, 0, 0, minutes, 0) / "DOOR32.SYS"});
    const std::string seen = caller.type("1\r", farewell);
    CHECK(is_ascii(seen));
    CHECK_LACKS(seen, "\x1B");
    CHECK(caller.door->wait().exit_code == 0);
}

TEST_CASE("a drop file that is wrong is refused by its line") {
    const Sysop sysop;
    CHECK_CONTAINS(sysop.attempt({"door", drop_file(sysop, 7, 0, 9, 1)}).errors, "line 1");
    CHECK_CONTAINS(sysop.attempt({"door", drop_file(sysop, 2, -2, 9, 1)}).errors, "line 2");
    CHECK_CONTAINS(sysop.attempt({"door", drop_file(sysop, 2, 999, 9, 1)}).errors, "handle 999");
    for (const auto& [name, text, cause] :
         {std::tuple{"DOOR.SYS", door_sys("COM1:", "GR", 12), "fewer than 20"},
          {"DOOR.SYS", door_sys("COM0:SOCKET", "GR", 52), "line 1"},
          {"CHAIN.TXT", std::string(20, '\n'), "line 14 or 16"},
          {"BBSDEV.DRP", bbsdev("soon"), "line 11"},
          {"BBSDEV.DRP", "2" + bbsdev("").substr(1), "version 1"},
          {"DORINFO1.DEF", dorinfo("", ""), "lines 7 and 8"}}) {
        write_file(sysop.scratch / name, text);
        const auto refused = sysop.attempt({"door", sysop.scratch / name});
        CHECK(refused.exit_code == 65);
        CHECK_CONTAINS(refused.errors, cause);
    }
}

TEST_CASE("each format of drop file names the caller, who plays on the standard streams") {
    const auto [name, text, player, has_ansi] =
        GENERATE(table<std::string, std::string, std::string, bool>(
            {{"DOOR32.SYS", "2\n-1\n57600\nBBS\n1\nGeorg\nJ\x94rg\n9\n30\n1\n1\n", "Jörg", true},
             {"door32.sys", "2\n0\n38400\nMystic\n1\nGeorg\nZed\n9\n30\n1\n1\n", "Zed", true},
             {"door32.sys", "0\n7\n38400\nWWIV 5.9\n1\nGeorg\nZed\n9\n1800\n1\n1\n", "Zed", true},
             {"DOOR.SYS", door_sys("COM1:", "GR", 52), "Jörg", true},
             {"DOOR.SYS", door_sys_with({{33, "pawnstorm"}, {36, "N"}, {37, "Y"}}), "pawnstorm",
              true},
             {"DOOR.SYS", door_sys_with({{36, "N"}, {37, "00:05"}}), "N", true},
             {"DOOR.SYS", door_sys_with({{33, "/sbbs/node1/"}, {34, "/sbbs/data/"}}), "Georg Roth",
              true},
             {"CHAIN.TXT", "1\nZed\nGeorg\n\n30\nM\n0.00\n\n80\n25\n10\n0\n0\n1\n1\n    1800.00\n",
              "Zed", true},
             {"BBSDEV.DRP", bbsdev("2026-02-05T14:53:00Z"), "Жорж", true},
             {"bbsdev.drp", bbsdev("2026-02-05T14:53:00Z", "US-ASCII"), "Жорж", false},
             {"door.sys", door_sys("COM0:STDIO", "NG", 31), "Georg Roth", false},
             {"DORINFO1.DEF", dorinfo("Georg", "Roth"), "Georg Roth", true},
             {"dorinfo3.def", dorinfo("Zed", "Zed", 0), "Zed", false},
             {"DORINFOA.DEF", dorinfo("Zed", "NLN"), "Zed", true}}));
    const Sysop sysop;
    write_file(sysop.scratch / "node" / name, text);
    const Path place = sysop.scratch / "node" / (GENERATE(true, false) ? ascii_upper(name) : "");
    const auto visit = run_program({sysop.command({"door", place}), "1\re4\rq\rq\r"});
    CAPTURE(place, visit.errors);
    REQUIRE(visit.exit_code == 0);
    CHECK_CONTAINS(visit.output, "30 min");
    CHECK_LACKS(visit.output, "\xFF");
    CHECK((visit.output.find('\x1B') != std::string::npos) == has_ansi);
    CHECK(sysop.json({"show", "1"})["moves"][0]["player_name"] == player);
}

TEST_CASE("BBSDEV.DRP may be named by the environment, and set UTF-8 and no time limit") {
    const Sysop sysop;
    const Path file = sysop.scratch / "BBSDEV.DRP";
    write_file(file, bbsdev("", "UTF-8"));
    Arguments command = sysop.command({"door"});
    command.insert(command.begin(), {"env", "BBSDEV_DRP=" + file.string()});
    const std::string seen = run_program({command, "q\r"}).output;
    CHECK_CONTAINS(seen, "Жорж");
    CHECK_LACKS(seen, "Time left");
}

TEST_CASE("a character that the terminal lacks keeps its columns") {
    const Sysop sysop;
    sysop({"move", "1", "e4", "--player", "将棋e\u0301"});
    const auto visit =
        run_program({sysop.command({"door", drop_file(sysop, 0, 0, 9, 1)}), "1\rq\rq\r"});
    CHECK_CONTAINS(visit.output, "????e\x1B");
    CHECK(pad("将棋", 6) == "将棋  ");
    CHECK(wrap("\x1B[1m将棋\x1B[0m 将棋将棋", 6) == "\x1B[1m将棋\x1B[0m\n将棋将\n棋");
}

TEST_CASE("the notice at log-on says how many games wait, directly or through a listener") {
    const Sysop sysop;
    const DoorListener listener{sysop};
    Arguments notice{"door", "--notice", drop_file(sysop, 0, 0, 9, 1)};
    if (GENERATE(false, true)) {
        notice.insert(notice.end(), {"--connect", listener.socket});
    }
    CHECK_EMPTY(sysop(notice));
    run_program({sysop.command({"door", sysop.scratch.path()}), "q\r"});
    sysop({"challenge", "Jörg", "--player", "Ann"});
    CHECK(sysop(notice) == "ChessHive: 1 game waits for you.\r\n");
}

TEST_CASE(
    "the door's lists name opponents, its statistics have the ratings, and a long message is "
    "whole") {
    const Sysop sysop;
    const std::string game =
        sysop.json({"challenge", "Ann", "--color", "white", "--player", "Bob Smith"})["game_id"];
    sysop({"accept", game, "--player", "Ann"});
    write_file(
        sysop.home / "templates/phrases.txt",
        "door.not_understood = " + join(std::vector<std::string>(150, "word"), " ") + " last\n");
    Caller caller{Caller::Line::Pty};
    caller.call(sysop, {"--player", "Ann"});
    caller.press("", "Q quit");
    CHECK_LACKS(caller.press("g", "Bob Smith White to move"), game.substr(0, 5));
    caller.press("qs", "Duel rating: 1400");
    caller.press("q1\r/nonsense\r", "word last");
}

TEST_CASE("DOOR.SYS may name a socket, and its alias and real name are one person") {
    const Sysop sysop;
    Caller caller{Caller::Line::Socket};
    write_file(sysop.scratch / "DOOR.SYS",
               door_sys(fmt::format("COM0:SOCKET{}", caller.handle()), "GR", 52));
    caller.door.emplace(Invocation{sysop.command({"door", sysop.scratch.path()})});
    CHECK_CONTAINS(caller.type("1\re4\r", "You played"), "\xFF\xFB\x01");
    sysop({"move", "2", "d4", "--player", "Georg Roth"});
    CHECK(sysop.json({"show", "2"})["moves"][0]["player_name"] == "Jörg");
}

TEST_CASE("in a folder, the fullest drop file is read unless an earlier caller left it") {
    const Sysop sysop;
    const Path folder = sysop.scratch.path();
    const auto visit = [&] { return run_program({sysop.command({"door", folder}), "q\r"}); };
    CHECK(visit().exit_code == 66);
    drop_file(sysop, 0, 0, 9, 1);
    write_file(folder / "DORINFO1.DEF", dorinfo("Zed", ""));
    CHECK_CONTAINS(visit().output, "J\x94rg");
    last_write_time(folder / "door32.sys",
                    last_write_time(folder / "door32.sys") - std::chrono::minutes{1});
    CHECK_CONTAINS(visit().output, "Zed");
    write_file(folder / "DORINFO1.DEF", dorinfo("Zed", ""));
    write_file(folder / "DORINFO2.DEF", dorinfo("Yan", ""));
    CHECK_CONTAINS(visit().errors, "several lines");
}

TEST_CASE("a listener holds several visits at once, and leaves a terminal as it was") {
    const Sysop sysop;
    const DoorListener listener{sysop};
    Caller ann{Caller::Line::Pty};
    ann.start({CHESSHIVE_PROGRAM, "door", "--connect", listener.socket, "--player", "Änn"});
    ann.type("", "Q quit");
    ann.type("1\r", "Game 1");
    const auto other = run_program(
        {{CHESSHIVE_PROGRAM, "door", "--connect", listener.socket, drop_file(sysop, 2, -1, 9, 1)},
         "1\rd4\r" + std::string(500'000, ' ')});
    CHECK(other.exit_code == 0);
    CHECK_CONTAINS(other.output, "You played");
    ann.type("", "Jörg");
    ann.type("d5\rq\rq\r", "Goodbye");
    CHECK(ann.door->wait().exit_code == 0);
    CHECK(sysop.json({"show", "1"})["moves"][1]["player_name"] == "Änn");

    termios settings{};
    ::tcgetattr(ann.handle(), &settings);
    CHECK((settings.c_lflag & ECHO) != 0);
}

TEST_CASE("a listener replaces only a dead socket, and its failures reach the BBS") {
    const Sysop sysop;
    const Arguments call{"door", "--connect", sysop.scratch / "socket", "--player", "Ann"};
    CHECK(chesshive(call).exit_code == 69);
    (void)DoorListener{sysop};
    const DoorListener listener{sysop};
    CHECK(sysop.attempt({"door", "--listen", listener.socket}).exit_code == 75);
    CHECK(sysop.attempt({"door", "--listen", sysop.home / "chesshive.key"}).exit_code != 0);
    CHECK(chesshive(call).exit_code == 0);
    sysop.configure("no_such_key = 1");
    CHECK(chesshive(call).exit_code == 78);
}

TEST_CASE("a BBS that is another Unix user passes on its socket, and cannot read the key") {
    if (::geteuid() != 0) {
        std::cout << "SKIPPED: only root can run the door as another user\n";
        return;
    }
    using std::filesystem::perms;
    const Sysop sysop;
    const Path program = sysop.scratch / "chesshive";
    std::filesystem::copy_file(CHESSHIVE_PROGRAM, program);
    permissions(sysop.scratch.path(), perms{0755});
    permissions(program, perms{0755});
    permissions(sysop.home, perms{0700});
    const auto as = [](const std::string& user, Arguments command) {
        command.insert(command.begin(), {program_path("setpriv"), "--reuid", user, "--regid", user,
                                         "--clear-groups"});
        return command;
    };
    const std::string bbs = "61001";
    const DoorListener listener{sysop, bbs};
    Caller caller{Caller::Line::Socket};
    const Path drop = drop_file(sysop, 2, caller.handle(), 30, 1) / "door32.sys";
    permissions(drop, perms{0644});

    CHECK(run_program({as(bbs, {"cat", sysop.home / "chesshive.key"})}).exit_code == 1);
    const auto direct = run_program({as(bbs, {program, "--home", sysop.home, "door", drop})});
    CHECK(direct.exit_code == 77);
    CHECK_CONTAINS(direct.errors, "--connect");
    const Arguments call{program, "door", "--connect", listener.socket, drop};
    const auto stranger = run_program({as("61002", call)});
    CHECK(stranger.exit_code == 77);
    CHECK_CONTAINS(stranger.errors, "--allow");

    caller.door.emplace(Invocation{as(bbs, call)});
    CHECK_CONTAINS(caller.type("\xFF\xFD\x01", "J\x94rg"), "\xFF\xFB\x01");
    caller.type("1\r\ne4\r\n", "You played");
    caller.hang_up();
    CHECK(caller.door->wait().exit_code == 0);
    CHECK(sysop.json({"show", "1"})["moves"][0]["player_name"] == "Jörg");
}

}  // namespace
}  // namespace chesshive::test
