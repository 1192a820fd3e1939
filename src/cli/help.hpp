// What the program says of its own commands.
#pragma once

#include "cli/command.hpp"

namespace chesshive::cli {

// Those that every command takes.
extern const std::vector<Option> common_options;

// Every command, under the job that it serves.
std::string general_help(const Subcommands& commands);
// Of the commands whose names begin with this word, as in "tournament list", if there are any.
std::optional<std::string> family_help(const Subcommands& commands, const std::string& word);
std::string help_on(const Subcommand& command);

// For an error.
std::string usage(std::string_view name, std::string_view operands);

}  // namespace chesshive::cli
