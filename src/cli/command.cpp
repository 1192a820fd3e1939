#include "cli/command.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include "base/unicode.hpp"

namespace chesshive::cli {

Subcommands all_commands() {
    Subcommands all;
    for (const auto group :
         {setup_commands, exchange_commands, running_commands, game_commands, mode_commands,
          live_commands, member_commands, player_commands, fairness_commands, history_commands,
          scratch_commands, duplicate_commands}) {
        std::ranges::move(group(), std::back_inserter(all));
    }
    return all;
}

void refuse_usage(const std::string& message) {
    throw Failure{ExitCode::Usage, message};
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        fail_on_file("write", "standard output");
    }
}

void complain(std::string_view text) {
    std::fflush(stdout);
    std::fputs(fmt::format("chesshive: {}\n", printable(text)).c_str(), stderr);
}

}  // namespace chesshive::cli
