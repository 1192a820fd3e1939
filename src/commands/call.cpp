#include "commands/call.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace chesshive::commands {

std::optional<std::string> Call::value(const std::string& option) const {
    return has(option) ? std::optional{options.at(option).back()} : std::nullopt;
}

std::string Call::required(const std::string& option) const {
    if (!has(option)) {
        throw Failure{ExitCode::Usage, fmt::format("--{} is needed", option)};
    }
    return options.at(option).back();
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

}  // namespace chesshive::commands
