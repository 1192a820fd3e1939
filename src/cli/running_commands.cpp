// The scheduled job, and the sysop's view of how it is going.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/crash_recovery.hpp"
#include "cli/doctor.hpp"
#include "cli/dry_run.hpp"
#include "cli/home.hpp"
#include "cli/mailer.hpp"
#include "cli/status.hpp"
#include "robot/robot.hpp"

namespace chesshive::cli {
namespace {

void exchange_mail(Home& home, robot::Robot& robot) {
    auto polled = poll_uplink(home);
    if (run_warily(home, robot) > 0) {
        polled = poll_uplink(home);
    }
    if (!polled) {
        home.node.problems.add("mailer", polled.error().message);
    }
}

void run(const Call& call) {
    Home home{call};
    robot::Robot robot{home.templates};
    if (call.has("dry-run")) {
        return dry_run(home, robot);
    }
    {
        const auto lock = home.lock();
        const auto& problems = home.node.problems;
        home.log.check();
        exchange_mail(home, robot);
        problems.announce_new(home.store.problems, home.log);
        if (call.has("no-publish")) {
            return;
        }
        publish(home.node, home.templates, home.config.site);
        problems.announce_new(home.store.problems, home.log);
        problems.forget_mended(home.store.problems, home.log);
    }
    // The next run may toss meanwhile.
    for (const auto& mode : home.config.node.modes) {
        if (mode->after_run(home.node)) {
            publish(home.node, home.templates, home.config.site);
        }
    }
}

void status(const Call& call) {
    Home home{call};
    print(call.has("json") ? render::json_text(status_json(home)) : describe_status(home));
    if (call.has("check") && !examine(home).empty()) {
        throw ProblemsFound{};
    }
}

void doctor(const Call& call) {
    Home home{call};
    const auto findings = examine(home);
    for (const auto& [fault, remedy] : findings) {
        print(wrap(fmt::format("{}\n  {}\n\n", printable(fault), printable(remedy)), 79));
    }
    print(findings.empty() ? "All is well.\n" : fmt::format("{} to mend.\n", findings.size()));
    if (!findings.empty()) {
        throw ProblemsFound{};
    }
}

void retoss(const Call& call) {
    Home home{call};
    const auto lock = home.lock();
    const auto& folders = home.config.folders;
    auto files = call.operands.empty() ? ftn::finished_files(folders.bad) : std::vector<Path>{};
    for (const auto& name : call.operands) {
        if (!is_regular_file(files.emplace_back(folders.bad / Path{name}.filename()))) {
            refuse(fmt::format("there is no {} in {}", name, folders.bad.string()));
        }
    }
    for (const auto& file : files) {
        move_into(file, folders.inbound);
    }
    print(fmt::format("Moved {} to the inbound, for the next run to toss.\n",
                      counted(files.size(), "file")));
}

}  // namespace

Subcommands running_commands() {
    return {{"run",
             "",
             "Poll, toss, answer, pack and publish: the job for cron",
             {{"no-publish", nullptr, "leave the pages for a later run"},
              {"dry-run", nullptr, "show what it would do, and change nothing"}},
             run},
            {"status",
             "",
             "Show how the node, its boards and its mail stand",
             {json_option, {"check", nullptr, "exit with 1 if there are problems"}},
             status},
            {"doctor", "", "Find mistakes in the set-up, and say how to mend them", {}, doctor},
            {"retoss", "[FILE...]", "Give the packets in bad/ to the next run", {}, retoss}};
}

}  // namespace chesshive::cli
