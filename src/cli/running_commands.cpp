// The scheduled job, and the sysop's view of how it is going.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/runs.hpp"
#include "cli/status.hpp"
#include "cli/trial_runs.hpp"
#include "robot/robot.hpp"

namespace chesshive::cli {
namespace {

void run(const Call& call) {
    if (call.has("dry-run")) {
        Home home{call};
        robot::Robot robot{home.templates};
        return dry_run(home, robot);
    }
    call.has("soon") ? run_soon(call) : run_on_schedule(call);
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
              {"soon", nullptr, "for a mailer that has received mail: run in the background"},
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
