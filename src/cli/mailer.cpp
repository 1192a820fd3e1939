#include "cli/mailer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "base/process.hpp"
#include "base/text.hpp"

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

}  // namespace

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

}  // namespace chesshive::cli
