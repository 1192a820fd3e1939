// Debian's binkd and CrashMail as a BBS on loopback, set up from etc/ and from what `init` prints.
#pragma once

#include <fmt/format.h>

#include <regex>
#include <thread>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {

class Hub {
public:
    // The samples are for 999:1/100, with a link to 999:1/101. This makes the other end of that
    // link.
    void become_the_link() { is_the_link_ = true; }

    // One that `calls_out` tosses whatever comes, and calls each point that has mail.
    void start(const std::string& next_steps, bool calls_out = false) {
        for (const char* const folder : {"in", "insecure", "partial", "out", "tmp", "new", "msg"}) {
            create_directory(spool / folder);
        }
        std::string prefs = sample("crashmail-hub.prefs");
        for (const std::string keyword : {"NODE", "ROUTE", "EXPORT"}) {
            prefs.insert(prefs.find(';' + keyword), printed(next_steps, "crashmail", keyword));
        }
        write_file(spool / "prefs", prefs);
        write_file(
            spool / "binkd.conf",
            std::regex_replace(sample("binkd-hub.conf"), std::regex{"\\*:24554"}, host) +
                std::regex_replace(printed(next_steps, "binkd", "node"), std::regex{"THIS_HOST"},
                                   "127.0.0.1") +
                (link_host.empty() ? "" : fmt::format("node {} -md {} PW\n", link(), link_host)) +
                (calls_out ? tossing_and_calling() : ""));
        binkd_.emplace(
            Invocation{{program_path("binkd"), calls_out ? "-q" : "-sq", spool / "binkd.conf"}});
        REQUIRE(comes_true([&] { return log().find("listen on") != std::string::npos; }));
    }

    bool has_started() const { return binkd_.has_value(); }

    // It names its packets by the second.
    void toss() {
        std::this_thread::sleep_until(tossed_ + std::chrono::milliseconds{1100});
        const auto outcome =
            run_program({{program_path("crashmail"), "SETTINGS", spool / "prefs", "TOSS"}});
        tossed_ = std::chrono::steady_clock::now();
        INFO(outcome.output);
        REQUIRE(outcome.exit_code == 0);
        REQUIRE(ftn::finished_files(spool / "in").empty());
    }

    void call_the_link() const {
        REQUIRE(run_program({{program_path("binkd"), "-pq", "-P", link(), spool / "binkd.conf"}})
                    .exit_code == 0);
    }

    Scratch spool;
    std::string host = fmt::format("127.0.0.1:{}", free_port());
    std::string link_host;  // empty if the link has no mailer

private:
    // The lines that `init` printed for one program.
    static std::string printed(const std::string& next_steps, const std::string& label,
                               const std::string& keyword) {
        std::string lines;
        for (const auto line : split(next_steps, '\n')) {
            const auto [before, after] = cut(trim(line), ':');
            if (before == label && trim(after).starts_with(keyword)) {
                lines.append(trim(after)) += '\n';
            }
        }
        return lines;
    }

    std::string link() const { return is_the_link_ ? "999:1/100@fidonet" : "999:1/101@fidonet"; }

    std::string tossing_and_calling() const {
        return fmt::format(
            "rescan-delay 2\ncall-delay 1\nexec \"flock {0}/lock sh -c 'sleep 1.1; {1} SETTINGS "
            "{0}/prefs TOSS >/dev/null'\" *.pkt\n",
            spool.path().string(), program_path("crashmail"));
    }

    std::string sample(const std::string& name) const {
        std::string text = read_file(source_path("etc/" + name));
        for (auto at = text.find("1/10"); is_the_link_ && at != std::string::npos;
             at = text.find("1/10", at + 1)) {
            text[at + 4] = text[at + 4] == '0' ? '1' : '0';
        }
        return std::regex_replace(text, std::regex{"/var/spool/ftn"}, spool.path().string());
    }

    std::string log() const {
        return exists(spool / "binkd.log") ? read_file(spool / "binkd.log") : "";
    }

    bool is_the_link_ = false;
    std::chrono::steady_clock::time_point tossed_;
    std::optional<Process> binkd_;
};

}  // namespace chesshive::test
