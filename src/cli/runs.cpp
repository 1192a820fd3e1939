#include "cli/runs.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "base/process.hpp"
#include "base/text.hpp"
#include "cli/trial_runs.hpp"
#include "robot/robot.hpp"

namespace chesshive::cli {
namespace {

// In the environment of a mailer that a run has started, and whose mail that run will toss.
constexpr const char* within_a_run = "CHESSHIVE_WITHIN_A_RUN";

// What runs in the background have had to say, until one that cron starts passes it on.
Path warnings_path(const Path& home) {
    return home / "chesshive.warnings";
}

std::vector<Path> unsent_to_uplink(const Config& config) {
    const auto& links = config.node.links.all;
    return links.empty() ? std::vector<Path>{} : config.folders.unsent(links.front().address);
}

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

// Nothing else would in a home that logrotate does not know. binkd opens its log for each line.
void turn_over_log(const Path& log) {
    constexpr std::uintmax_t most_bytes = 4 << 20;
    if (exists(log) && file_size(log) > most_bytes) {
        rename(log, Path{log} += ".old");
    }
}

// Does nothing if no mailer is configured. Whatever goes wrong, the mail stays in the outbox.
Result<Done> poll_uplink(Home& home) {
    const Config& config = home.config;
    if (config.mailer.empty()) {
        return Done{};
    }
    const auto& links = config.node.links.all;
    home.node.problems.attempt("flags", [&] { clear_dead_flags(home.folder / "binkd"); });
    home.node.problems.attempt("mailer's log",
                               [&] { turn_over_log(home.folder / "binkd/binkd.log"); });
    const auto before = unsent_to_uplink(config);
    ::setenv(within_a_run, "1", 1);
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
    if (!before.empty() && unsent_to_uplink(config) == before) {
        return Error{
            fmt::format("the mailer sent nothing to {}. Its log will say why; check the "
                        "host and the session password",
                        links.front().address.text())};
    }
    return Done{};
}

// Only the schedule calls the uplink with nothing to send.
void exchange_mail(Home& home) {
    robot::Robot robot{home.templates};
    const bool is_on_schedule = home.node.is_on_schedule;
    auto polled = is_on_schedule ? poll_uplink(home) : Done{};
    home.node.has_poll_failed =
        is_on_schedule ? !polled : home.store.problems.all().contains("mailer");
    const bool has_packed = run_warily(home, robot) > 0;
    if (has_packed || (!is_on_schedule && !unsent_to_uplink(home.config).empty())) {
        polled = poll_uplink(home);
        if (!home.config.mailer.empty() &&
            !ftn::finished_files(home.config.folders.inbound).empty()) {
            run_warily(home, robot);
        }
    }
    if (!polled) {
        home.node.problems.add("mailer", polled.error().message);
    }
    home.node.problems.announce_new(home.store.problems, home.log);
}

void pass_on_warnings(const Path& home) {
    if (const Path file = warnings_path(home); exists(file) && file_size(file) > 0) {
        std::fputs(read_file(file).c_str(), stderr);
        resize_file(file, 0);
    }
}

// The marker's time is that of the last such run.
void wait_for_turn(const Path& marker, Duration interval) {
    if (exists(marker)) {
        const auto since = std::filesystem::file_time_type::clock::now() - last_write_time(marker);
        std::this_thread::sleep_for(interval - std::max(since, since.zero()));
    }
}

// Whoever asks while it waits is served by this run too.
void run_in_turn(const Call& call) {
    auto waiting = lock_file(call.home / "chesshive.waiting", Duration{0});
    if (!waiting) {
        return;
    }
    Home home{call};
    home.node.is_on_schedule = false;
    const Path marker = home.folder / "chesshive.ran";
    wait_for_turn(marker, home.config.run_soon_interval);
    const auto lock = lock_home(home.folder, 2 * home.config.mailer_time_limit);
    write_file(marker, "", Keeping::Derived);
    waiting.reset();
    exchange_mail(home);
    publish(home.node, home.templates, home.config.site);
}

}  // namespace

void run_on_schedule(const Call& call) {
    Home home{call};
    {
        const auto lock = home.lock();
        const auto& problems = home.node.problems;
        home.log.check();
        pass_on_warnings(home.folder);
        exchange_mail(home);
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

// The home is closed again before the fork, which a database does not survive.
void run_soon(const Call& call) {
    const bool is_wanted =
        std::getenv(within_a_run) == nullptr && Home{call}.config.run_soon_interval > Duration{0};
    if (is_wanted && continue_in_background(warnings_path(call.home))) {
        run_in_turn(call);
    }
}

// If it fails, the mail goes with the next run from cron.
void ask_for_a_run(const Call& call) {
    std::vector<std::string> words{"/proc/self/exe", "--home", call.home, "run", "--soon"};
    if (call.now) {
        words.insert(words.end(), {"--now", format_time(*call.now)});
    }
    run_program({words});
}

}  // namespace chesshive::cli
