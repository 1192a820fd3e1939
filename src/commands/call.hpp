// What the program is called with, and how a call is refused.
#pragma once

#include <map>
#include <vector>

#include "base/address.hpp"
#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/result.hpp"

namespace chesshive::commands {

struct Call {
    Path home;
    std::optional<Time> now;
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>> options;

    bool has(const std::string& option) const { return options.contains(option); }
    std::optional<std::string> value(const std::string& option) const;
    std::string required(const std::string& option) const;
};

struct Option {
    const char* name;
    const char* value;  // what it takes, or null for a switch
    const char* help;
};

constexpr Option json_option{"json", nullptr, "print JSON"};

[[noreturn]] void refuse(const std::string& cause);

template <class Value>
Value or_refuse(Result<Value> result) {
    if (!result) {
        refuse(result.error().message);
    }
    return *std::move(result);
}

Address address_from(std::string_view text);

}  // namespace chesshive::commands
