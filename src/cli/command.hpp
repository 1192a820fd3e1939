// A command of the program: how it is called, and what it is called with.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <functional>
#include "base/address.hpp"
#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/result.hpp"

namespace chesshive::cli {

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

struct Subcommand {
    std::string_view name;
    std::string_view operands;  // as the usage shows them: [OPTIONAL], SEVERAL...
    std::string_view summary;
    std::vector<Option> options;
    std::function<ExitCode(const Call& call)> action;
};

using Subcommands = std::vector<Subcommand>;

Subcommands setup_commands();
Subcommands running_commands();
Subcommands game_commands();
Subcommands mode_commands();
Subcommands live_commands();
Subcommands member_commands();
Subcommands player_commands();
Subcommands history_commands();
Subcommands scratch_commands();

// In the order in which the help lists them.
Subcommands all_commands();

constexpr Option json_option{"json", nullptr, "print JSON"};

// To standard output, with any failure to write it reported.
void print(std::string_view text);

// To standard error.
void complain(std::string_view text);

[[noreturn]] void refuse(const std::string& cause);

template <class Value>
Value or_refuse(Result<Value> result) {
    if (!result) {
        refuse(result.error().message);
    }
    return *std::move(result);
}

Address address_from(std::string_view text);

}  // namespace chesshive::cli
