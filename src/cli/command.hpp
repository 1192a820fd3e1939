// A command of the program: how it is called, and how it speaks.
#pragma once

#include <functional>

#include "commands/call.hpp"

namespace chesshive::cli {

using commands::address_from;
using commands::Call;
using commands::Option;
using commands::or_refuse;
using commands::refuse;

struct Subcommand {
    std::string_view name;
    std::string_view operands;  // as the usage shows them: [OPTIONAL], SEVERAL...
    std::string_view summary;
    std::vector<Option> options;
    std::function<void(const Call& call)> action;
};

// Thrown by a command that has printed its findings, to exit with 1 and no further message.
struct ProblemsFound {};

[[noreturn]] void refuse_usage(const std::string& message);

using Subcommands = std::vector<Subcommand>;

Subcommands setup_commands();
Subcommands exchange_commands();
Subcommands running_commands();
Subcommands game_commands();
Subcommands mode_commands();
Subcommands live_commands();
Subcommands member_commands();
Subcommands player_commands();
Subcommands fairness_commands();
Subcommands history_commands();
Subcommands scratch_commands();
Subcommands duplicate_commands();

Subcommands all_commands();

using commands::json_option;

// To standard output, with any failure to write it reported.
void print(std::string_view text);

// To standard error.
void complain(std::string_view text);

}  // namespace chesshive::cli
