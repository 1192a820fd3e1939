// The modes' commands at the command line, and the sysop's say over comments.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/home.hpp"
#include "modes/action.hpp"
#include "modes/chat/comments.hpp"

namespace chesshive::cli {
namespace {

ExitCode carry_out(const modes::Action& action, const Call& call) {
    const std::string name =
        action.report != nullptr ? call.value("player").value_or("") : call.required("player");
    Home home{call};
    const auto player = node::make_player(name, home.node.address());
    const std::string arguments = tidy(join(call.operands, " "));
    if (call.has("json")) {
        const node::State state{home.node};
        print(render::json_text(
            or_refuse(action.report({state, home.templates, arguments, player}))));
        return ExitCode::Done;
    }
    node::Update update{home.node};
    const auto answer = robot::Robot{home.templates, modes::all_verbs()}
                            .obey_locally(update, player, action.line(arguments))
                            .value();
    update.commit();
    if (answer.was_refused) {
        refuse(answer.gist);
    }
    print(wrap(answer.text, render::columns) + '\n');
    return ExitCode::Done;
}

// A comment's id, or a player's key.
std::string target_of(const Call& call) {
    const std::string_view operand = trim(call.operands.front());
    if (const auto name = call.value("player")) {
        return node::make_player(*name, address_from(operand)).key();
    }
    const auto id = modes::parse_comment_id(operand);
    if (!id) {
        throw Failure{ExitCode::Usage,
                      fmt::format("\"{}\" is not a comment's id, as `chesshive chat` shows them. "
                                  "For a player, give an address and --player",
                                  operand)};
    }
    return *id;
}

ExitCode hide(const Call& call) {
    Home home{call};
    node::Update update{home.node};
    if (!call.operands.empty()) {
        if (!modes::hide(update, target_of(call))) {
            refuse("there is no such comment; `chesshive chat` shows a game's");
        }
    } else if (call.has("player")) {
        throw Failure{ExitCode::Usage, "usage: chesshive hide ADDRESS --player NAME"};
    }
    const auto all = modes::all_hidden(update);
    update.commit();
    print(all.empty() ? "Nothing is hidden.\n"
                      : "Hidden at this node:\n  " + join(all, "\n  ") + '\n');
    return ExitCode::Done;
}

ExitCode unhide(const Call& call) {
    Home home{call};
    node::Update update{home.node};
    if (!modes::unhide(update, target_of(call))) {
        refuse("that is not hidden; `chesshive hide` lists what is");
    }
    update.commit();
    print("It is shown again.\n");
    return ExitCode::Done;
}

}  // namespace

Subcommands mode_commands() {
    Subcommands commands;
    for (const auto& action : modes::all_actions()) {
        std::vector<Option> options{{"player", "NAME", "whose command it is"}};
        if (action.report != nullptr) {
            options.push_back(json_option);
        }
        commands.push_back({action.name, action.operands, action.summary, options,
                            [action](const Call& call) { return carry_out(action, call); }});
    }
    constexpr Option player{"player", "NAME", "all of this player's, at the address given as ID"};
    commands.push_back(
        {"hide", "[ID]", "Hide a comment or a player here, or list the hidden", {player}, hide});
    commands.push_back({"unhide", "ID", "Show a hidden comment or player again", {player}, unhide});
    return commands;
}

}  // namespace chesshive::cli
