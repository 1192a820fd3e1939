#include "cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"

namespace chesshive::cli {
namespace {

struct Job {
    std::string_view heading;
    std::string_view commands;  // by the first words of their names
};

constexpr std::array jobs{
    Job{"Start here", "init doctor run status invite"},
    Job{"Keep the node running", "backup restore pause resume retoss verify rebuild"},
    Job{"Let people in", "door serve login account"},
    Job{"Play with other BBSes",
        "members admit expel rotate-key take-over pin exchange export import"},
    Job{"Look after players",
        "announce ban unban hide unhide mask unmask annul grant join-names part-name mail-to "
        "forget"},
    Job{"See how things stand", "games show pgn leaderboard players ratings chat analysis"},
    Job{"Play shared games, as --player NAME",
        "inbox move vote join-team tell-team draw resign withdraw say suggest predict"},
    Job{"Play duels and bots, as --player NAME",
        "challenge accept decline duels if give-time vacation abort rematch block unblock live "
        "club undo"},
    Job{"Tournaments, credits and puzzles", "tournament credits buy-move bet puzzle puzzles solve"},
    Job{"Tools that need no home", "replay bot duplicate perft inspect"}};

std::string_view first_word(const Subcommand& command) {
    return cut(command.name, ' ').first;
}

template <class Predicate>
std::string list_commands(const Subcommands& commands, Predicate is_wanted) {
    std::string text;
    for (const auto& command : commands) {
        if (is_wanted(command)) {
            text += fmt::format("  {:<19} {}\n", command.name, command.summary);
        }
    }
    return text;
}

std::string list_options(const std::vector<Option>& options) {
    std::string text;
    for (const auto& [name, value, help] : options) {
        text +=
            fmt::format("  {:<26} {}\n", fmt::format("--{} {}", name, value ? value : ""), help);
    }
    return text;
}

std::string synopsis(std::string_view name, std::string_view operands) {
    return std::string{trim(fmt::format("chesshive {} {}", name, operands))};
}

}  // namespace

const std::vector<Option> common_options{
    {"home", "DIR", "the node's folder (default: $CHESSHIVE_HOME, or ~/.chesshive)"},
    {"now", "TIME", "set the clock, as in 2026-02-05T14:23:00Z"},
    {"help", nullptr, "describe the program, or a command"},
    {"version", nullptr, "print the version"}};

std::string general_help(const Subcommands& commands) {
    std::string text = "Community chess for FidoNet.\n\nUsage: chesshive [OPTION]... COMMAND\n";
    const auto add = [&](std::string_view heading, const std::string& lines) {
        text += lines.empty() ? "" : fmt::format("\n{}:\n{}", heading, lines);
    };
    std::set<std::string_view> listed;
    for (const auto& job : jobs) {
        std::string lines;
        for (const auto word : words(job.commands)) {
            listed.insert(word);
            lines += list_commands(commands, [&](auto& each) { return first_word(each) == word; });
        }
        add(job.heading, lines);
    }
    add("Other commands",
        list_commands(commands, [&](auto& each) { return !listed.contains(first_word(each)); }));
    add("Options", list_options(common_options));
    return text + "\n`chesshive COMMAND --help` shows a command's operands and options.\n";
}

std::optional<std::string> family_help(const Subcommands& commands, const std::string& word) {
    const auto lines =
        list_commands(commands, [&](auto& each) { return each.name.starts_with(word + ' '); });
    if (lines.empty()) {
        return std::nullopt;
    }
    return fmt::format("Usage: chesshive {} COMMAND\n\n{}", word, lines);
}

std::string help_on(const Subcommand& command) {
    return fmt::format("Usage: {}\n{}.\n\n{}{}", synopsis(command.name, command.operands),
                       command.summary, list_options(command.options),
                       list_options(common_options));
}

std::string usage(std::string_view name, std::string_view operands) {
    return "usage: " + synopsis(name, operands);
}

}  // namespace chesshive::cli
