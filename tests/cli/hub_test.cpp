// Points that trade mail through a real hub.
#include <fmt/format.h>

#include <list>

#include "base/text.hpp"
#include "hub.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/bundle.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

constexpr Address third_system{999, 1, 101};

std::vector<ftn::Message> netmail_for_third_system(const Hub& hub) {
    std::vector<ftn::Message> found;
    for (const auto& file : ftn::finished_files(hub.spool / "out")) {
        const auto packets = ftn::read_mail_file(read_file(file));
        for (const auto& packet : packets ? *packets : std::vector<ftn::Packet>{}) {
            for (const auto& packed : packet.messages) {
                const auto message = read_message(packed, packet.header, ftn::Charset::cp437());
                if (!message.area && packet.header.destination == third_system) {
                    found.push_back(message);
                }
            }
        }
    }
    return found;
}

TEST_CASE("two points join through a real hub, and a player elsewhere moves by netmail") {
    Hub hub;
    Sysop founder{"999:1/100.9", {"--host", hub.host}};
    Sysop joiner{"999:1/100.8", {"--host", hub.host, "--join", founder({"invite"})}};
    hub.start(founder.next_steps + joiner.next_steps);

    CHECK_EMPTY(joiner.attempt({"run"}).errors);
    hub.toss();
    CHECK_CONTAINS(founder.attempt({"run"}).errors, "999:1/100.8 asks to join");
    founder({"admit", "999:1/100.8"});
    CHECK_EMPTY(founder.attempt({"run"}).errors);

    const auto letter =
        ftn::compose_netmail({third_system, "Jörg", "Chess", "move 3 1. e4", joiner.now, 1},
                             {"ChessHive", joiner.address, ftn::Charset::cp437()});
    write_file(
        hub.spool / "in/00000001.pkt",
        ftn::write_packet({third_system, Sysop::boss, "PW101"}, joiner.now, pack_message(letter)));
    hub.toss();
    CHECK_EMPTY(joiner.attempt({"run"}).errors);
    hub.toss();
    CHECK_EMPTY(founder.attempt({"run"}).errors);

    const auto replies = netmail_for_third_system(hub);
    REQUIRE(replies.size() == 1);
    CHECK(replies[0].to == "Jörg");
    CHECK(replies[0].author == joiner.address);
    CHECK_CONTAINS(replies[0].text, "You played 1. e4 in game 3");
    CHECK(founder.json({"show", "3"})["moves"][0]["player_node"] == "999:1/101");
    CHECK(founder.json({"show", "3"}) == joiner.json({"show", "3"}));
    CHECK(!exists(hub.spool / "msg/bad.jdt"));
    CHECK(exists(hub.spool / "msg/chess.jdt"));
    CHECK(joiner({"doctor"}) == "All is well.\n");

    const Sysop stranger{"999:1/100.8", {"--host", hub.host, "--session-password", "WRONG"}};
    CHECK_CONTAINS(stranger.attempt({"run"}).errors, "check the host and the session password");
}

// Nothing runs from cron once both have joined. `make bench` prints the waits.
TEST_CASE("a duel's moves in the door reach the other node's inbox through a hub that calls out") {
    using Clock = std::chrono::steady_clock;
    Hub hub;
    const auto listening = [&] {
        return Arguments{"--host", hub.host, "--listen", std::to_string(free_port())};
    };
    Sysop alder{"999:1/100.9", listening()};
    Arguments joining = listening();
    joining.insert(joining.end(), {"--join", alder({"invite"})});
    Sysop birch{"999:1/100.8", joining};
    alder.now = birch.now = std::chrono::floor<Duration>(std::chrono::system_clock::now());
    alder.configure("open_enrolment = yes");
    birch.configure("bbs_address = 999:1/200");
    const bool is_measured = std::getenv("CHESSHIVE_BENCH") != nullptr;
    std::list<Process> mailers;
    for (const Sysop* const node : {&alder, &birch}) {
        node->configure(is_measured ? "" : "run_soon_seconds = 1");
        mailers.emplace_back(
            Invocation{{program_path("binkd"), "-s", "-q", node->home / "binkd.conf"}});
    }
    hub.start(alder.next_steps + birch.next_steps, true);
    birch({"run"});
    REQUIRE(comes_true([&] { return birch.json({"status"})["role"] == "member"; }));

    const auto in_the_door = [](const Sysop& node, const char* name, const std::string& line) {
        run_program(
            {{node.program, "--home", node.home, "door", "--player", name}, '/' + line + '\r'});
    };
    const auto has_a_row = [](const Sysop& node, const char* name) {
        return node.json({"inbox", "--player", name})["count"] == 1;
    };
    in_the_door(birch, "Bob", "move 1 e4");
    REQUIRE(comes_true([&] { return alder({"players"}).find("999:1/200") != std::string::npos; }));
    in_the_door(alder, "Ann", "challenge Bob white");
    REQUIRE(comes_true([&] { return has_a_row(birch, "Bob"); }));
    in_the_door(birch, "Bob", "accept Ann");
    REQUIRE(comes_true([&] { return has_a_row(alder, "Ann"); }));
    std::vector<std::string> moves{"e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O"};
    moves.resize(is_measured ? moves.size() : 2);
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
        const bool is_white = ply % 2 == 0;
        const auto began = Clock::now();
        in_the_door(is_white ? alder : birch, is_white ? "Ann" : "Bob",
                    (is_white ? "move Bob " : "move Ann ") + moves[ply]);
        REQUIRE(comes_true(
            [&] { return is_white ? has_a_row(birch, "Bob") : has_a_row(alder, "Ann"); }));
        fmt::print("waited {:.1f}\n", std::chrono::duration<double>{Clock::now() - began}.count());
    }
    mailers.clear();
    for (const Sysop* const node : {&alder, &birch}) {
        run_program({{"flock", node->home / "chesshive.waiting", "flock",
                      node->home / "chesshive.lock", "true"}});
    }
}

}  // namespace
}  // namespace chesshive::test
