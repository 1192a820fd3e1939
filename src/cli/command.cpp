#include "cli/command.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace chesshive::cli {

std::optional<std::string> Call::value(const std::string& option) const {
    return has(option) ? std::optional{options.at(option).back()} : std::nullopt;
}

std::string Call::required(const std::string& option) const {
    if (!has(option)) {
        throw Failure{ExitCode::Usage, fmt::format("--{} is needed", option)};
    }
    return options.at(option).back();
}

Subcommands all_commands() {
    Subcommands all;
    for (const auto group :
         {setup_commands, running_commands, game_commands, mode_commands, live_commands,
          member_commands, player_commands, history_commands, scratch_commands}) {
        const auto commands = group();
        all.insert(all.end(), commands.begin(), commands.end());
    }
    return all;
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

void refuse(const std::string& cause) {
    throw Failure{ExitCode::Refused, cause};
}

Address address_from(std::string_view text) {
    const auto address = Address::parse(trim(text));
    if (!address) {
        throw Failure{ExitCode::Usage,
                      fmt::format("\"{}\" is not an address such as 999:1/100.9", text)};
    }
    return *address;
}

}  // namespace chesshive::cli
