// The scheduled job, and the sysop's view of how it is going.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <csignal>

#include "base/process.hpp"
#include "base/text.hpp"
#include "cli/status.hpp"
#include "cli/trial_runs.hpp"
#include "robot/robot.hpp"

namespace chesshive::cli {
namespace {

// A mailer that is killed leaves its flags, which hold its process id and bar every later call.
void clear_dead_flags(const Path& folder) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder, absent}) {
        const Path& flag = entry.path();
        if (flag.extension() == ".csy" || flag.extension() == ".bsy") {
            const auto owner = parse_number<pid_t>(trim(read_file(flag)));
            if (owner > 0 && ::kill(*owner, 0) != 0 && errno == ESRCH) {
                remove(flag);
            }
        }
    }
}

// Does nothing if no mailer is configured. Whatever goes wrong, the mail stays in the outbox.
Result<Done> poll_uplink(Home& home) {
    const Config& config = home.config;
    if (config.mailer.empty()) {
        return Done{};
    }
    const auto& links = config.node.links.all;
    const auto unsent = [&] {
        return links.empty() ? std::vector<Path>{} : config.folders.unsent(links.front().address);
    };
    home.node.problems.attempt("flags", [&] { clear_dead_flags(home.folder / "binkd"); });
    const auto before = unsent();
    const auto outcome = run_program({config.mailer, "", home.folder, config.mailer_time_limit});
    if (outcome.timed_out) {
        return Error{fmt::format("the mailer was stopped after {} seconds",
                                 config.mailer_time_limit.count())};
    }
    if (outcome.exit_code != 0) {
        return Error{fmt::format("the mailer failed with status {}: {}", outcome.exit_code,
                                 clamp_bytes(cut(trim(outcome.errors), '\n').first, 200))};
    }
    // binkd exits with 0 even when its call fails, so only the outbox tells.
    if (!before.empty() && unsent() == before) {
        return Error{
            fmt::format("the mailer sent nothing to {}. Its log will say why; check the "
                        "host and the session password",
                        links.front().address.text())};
    }
    return Done{};
}

void exchange_mail(Home& home, robot::Robot& robot) {
    auto polled = poll_uplink(home);
    home.node.has_poll_failed = !polled;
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
