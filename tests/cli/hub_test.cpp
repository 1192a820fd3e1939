// Debian's binkd and CrashMail as a hub on loopback, set up from etc/ and from what `init` prints.
#include <fmt/format.h>

#include <regex>
#include <thread>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/bundle.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

constexpr Address third_system{999, 1, 101};

// The lines that `init` printed for one program at the boss.
std::string printed(const std::vector<Sysop*>& points, const std::string& label,
                    const std::string& keyword) {
    std::string lines;
    for (const Sysop* point : points) {
        for (const auto line : split(point->next_steps, '\n')) {
            const auto [before, after] = cut(trim(line), ':');
            if (before == label && trim(after).starts_with(keyword)) {
                lines.append(trim(after)) += '\n';
            }
        }
    }
    return lines;
}

class Hub {
public:
    void start(const std::vector<Sysop*>& points) {
        for (const char* const folder : {"in", "insecure", "partial", "out", "tmp", "new", "msg"}) {
            create_directory(spool / folder);
        }
        std::string prefs = sample("crashmail-hub.prefs");
        for (const std::string keyword : {"NODE", "ROUTE", "EXPORT"}) {
            prefs.insert(prefs.find(';' + keyword), printed(points, "crashmail", keyword));
        }
        write_file(spool / "prefs", prefs);
        write_file(spool / "binkd.conf",
                   std::regex_replace(sample("binkd-hub.conf"), std::regex{"\\*:24554"}, host) +
                       printed(points, "binkd", "node"));
        binkd_.emplace(Invocation{{program_path("binkd"), "-s", "-q", spool / "binkd.conf"}});
        for (int tries = 0; tries < 500 && log().find("listen on") == std::string::npos; ++tries) {
            std::this_thread::sleep_for(20ms);
        }
    }

    // It names its packets by the second.
    void toss() {
        std::this_thread::sleep_for(1100ms);
        const auto outcome =
            run_program({{program_path("crashmail"), "SETTINGS", spool / "prefs", "TOSS"}});
        INFO(outcome.output);
        REQUIRE(outcome.exit_code == 0);
        REQUIRE(ftn::finished_files(spool / "in").empty());
    }

    std::vector<ftn::Message> netmail_for_third_system() const {
        std::vector<ftn::Message> found;
        for (const auto& file : ftn::finished_files(spool / "out")) {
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

    Scratch spool;
    std::string host = fmt::format("127.0.0.1:{}", free_port());

private:
    std::string sample(const std::string& name) const {
        return std::regex_replace(read_file(source_path("etc/" + name)),
                                  std::regex{"/var/spool/ftn"}, spool.path().string());
    }

    std::string log() const {
        return exists(spool / "binkd.log") ? read_file(spool / "binkd.log") : "";
    }

    std::optional<Process> binkd_;
};

TEST_CASE("two points join through a real hub, and a player elsewhere moves by netmail") {
    Hub hub;
    Sysop founder{"999:1/100.9", {"--host", hub.host}};
    Sysop joiner{"999:1/100.8", {"--host", hub.host, "--join", founder({"invite"})}};
    hub.start({&founder, &joiner});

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

    const auto replies = hub.netmail_for_third_system();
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

}  // namespace
}  // namespace chesshive::test
