// The modes' verbs and tools, as commands of the program.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/help.hpp"
#include "cli/home.hpp"
#include "commands/obey.hpp"
#include "commands/opponents.hpp"

namespace chesshive::cli {
namespace {

using commands::Verb;

// The operands are the words of the robot's command. But where there is one for each field, and the
// last was quoted, they are those fields, so that a text never runs into what comes before it.
std::optional<commands::Command> command_of(const Verb& verb,
                                            const std::vector<std::string>& operands) {
    if (!operands.empty() && operands.size() == verb.fields.size() &&
        words(operands.back()).size() > 1) {
        commands::Fields fields;
        for (std::size_t index = 0; index < operands.size(); ++index) {
            fields.values[verb.fields[index]] = operands[index];
        }
        try {
            return verb.from(fields);
        } catch (const commands::BadField&) {
            // They may still make a sentence, as in `solve Qh5 "Kg8 Qf7"`.
        }
    }
    return verb.read({tidy(join(operands, " "))});
}

commands::Command command_from_options(const Verb& verb, const Call& call) {
    commands::Fields fields;
    if (!call.operands.empty()) {
        fields.values[verb.fields.at(0)] = join(call.operands, " ");
    }
    for (const auto& option : verb.options) {
        if (call.has(option.name)) {
            fields.values[option.name] =
                option.value != nullptr ? call.required(option.name) : "true";
        }
    }
    try {
        return verb.from(fields);
    } catch (const commands::BadField& bad) {
        if (bad.expected.empty()) {
            refuse_usage("--" + bad.name + " is needed");
        }
        const bool is_operand = std::ranges::count(verb.fields, bad.name) > 0;
        refuse((is_operand ? "the " : "--") + bad.name + " must be " + std::string{bad.expected});
    }
}

// Puts a game's id in the place of an opponent's name.
std::vector<std::string> operands_of(Home& home, const Verb& verb, const std::string& name,
                                     const Call& call) {
    const ReadTransaction state{home.node};
    const std::string typed = tidy(join(call.operands, " "));
    const auto arguments =
        commands::Opponents{state, local_player(state, name)}.with_id(verb, {typed});
    if (!arguments) {
        refuse(home.formatter(state).word(arguments.error()));
    }
    const auto said = words(*arguments);
    return *arguments == typed ? call.operands : std::vector<std::string>{said.begin(), said.end()};
}

// It waits for no run, unless it has shown news and must note that.
void ask(Home& home, const Verb& verb, const commands::Command& question, const std::string& name,
         bool in_json) {
    std::optional<render::NewsIds> news_shown;
    {
        const ReadTransaction state{home.node};
        commands::Reply reply{state, home.templates, local_player(state, name),
                              render::Medium::Shell};
        const auto formatter = home.formatter(state);
        if (in_json) {
            const auto report = report_for(verb, question, reply);
            return report ? print(render::json_text(*report))
                          : refuse(formatter.word(report.error()));
        }
        tell_answer(verb, question, reply);
        const auto answer = answer_with(reply);
        if (answer.was_refused()) {
            refuse(answer.gist);
        }
        print(answer.text.empty() ? "" : wrap(answer.text, render::columns) + '\n');
        news_shown = reply.news_shown;
    }
    if (news_shown) {
        WriteTransaction update{home.node};
        render::mark_seen(update, home.templates, local_player(update, name), *news_shown);
        update.commit();
    }
}

void give(const Verb& verb, const Call& call) {
    const std::string name = (verb.is_question && !verb.is_personal) || verb.needs_no_player
                                 ? call.value("player").value_or("")
                                 : call.required("player");
    Home home{call};
    const auto command = verb.options.empty()
                             ? command_of(verb, operands_of(home, verb, name, call))
                             : command_from_options(verb, call);
    if (!command) {
        refuse(fmt::format("I did not understand \"{} {}\"; {} ({})", verb.name,
                           clamp_bytes(tidy(join(call.operands, " ")), commands::quoted_bytes),
                           usage(verb.name, verb.operands), verb.summary));
    }
    if (verb.is_question) {
        return ask(home, verb, *command, name, call.has("json"));
    }
    const auto answer = transact(home.node, [&](WriteTransaction& update) {
        const auto player = local_player(update, name);
        commands::Reply reply{update, home.templates, identify(update, player),
                              render::Medium::Shell};
        obey(update, {player}, verb, *command, reply);
        return answer_with(reply);
    });
    if (answer.was_refused()) {
        refuse(answer.gist);
    }
    print(call.has("json") ? render::json_text(render::outcome_json(
                                 ReadTransaction{home.node}.masks(), *answer.outcome)["facts"])
                           : wrap(answer.text, render::columns) + '\n');
}

void use(const commands::Tool& tool, const Call& call) {
    change_home(call, [&](WriteTransaction& update) { return tool.use(update, call); });
}

}  // namespace

Subcommands mode_commands() {
    const auto all = modes::make_all();
    Subcommands found;
    auto verbs = commands::verbs_of(all);
    std::ranges::move(commands::sysops_verbs_of(all), std::back_inserter(verbs));
    for (const Verb& verb : verbs) {
        std::vector<Option> options = verb.options;
        if (!verb.needs_no_player) {
            options.push_back({"player", "NAME", "whose command it is"});
        }
        options.push_back(json_option);
        if (!verb.name.empty()) {
            found.push_back(
                {verb.name, verb.operands, verb.summary, options, std::bind_front(give, verb)});
        }
    }
    std::vector<commands::Tool> tools;
    for (const auto& mode : all) {
        if (mode->presentation() != nullptr) {
            mode->presentation()->add_tools(tools);
        }
    }
    for (const auto& tool : tools) {
        found.push_back(
            {tool.name, tool.operands, tool.summary, tool.options, std::bind_front(use, tool)});
    }
    return found;
}

}  // namespace chesshive::cli
