#include "commands/verb.hpp"

#include "base/text.hpp"
#include "commands/own_verbs.hpp"

namespace chesshive::commands {
namespace {

const Option* option_named(const Verb& verb, std::string_view name) {
    const auto found = std::ranges::find(verb.options, name, &Option::name);
    return found == verb.options.end() ? nullptr : &*found;
}

Command of_mode(Command command, const Verb& verb) {
    command.mode = verb.mode;
    return command;
}

Verb branching(const Verb& usual, const Verb& special) {
    Verb both = usual;
    both.mode = "";
    for (const auto& option : special.options) {
        if (option_named(usual, option.name) == nullptr) {
            both.options.push_back(option);
        }
    }
    both.read = [=](Sentence sentence) -> std::optional<Command> {
        const Verb& verb = equal_ignoring_case(cut(sentence.arguments, ' ').first, special.branch)
                               ? special
                               : usual;
        const auto command = verb.read(sentence);
        return command ? std::optional{of_mode(*command, verb)} : std::nullopt;
    };
    both.from = [=](const Fields& fields) {
        const std::string option{special.branch};
        const bool is_switch = option_named(special, option)->value == nullptr;
        const Verb& verb =
            (is_switch ? fields.flag(option) : fields.values.contains(option)) ? special : usual;
        return of_mode(verb.from(fields), verb);
    };
    return both;
}

// Each with the mode that it needs.
Verbs verbs_of_modes(const node::Modes& modes, bool for_sysops) {
    Verbs all;
    for (const auto& mode : modes) {
        Verbs own;
        if (mode->presentation() != nullptr) {
            mode->presentation()->add_verbs(own);
        }
        for (auto& verb : own) {
            verb.mode = verb.works_when_off ? "" : mode->name();
            if (verb.is_for_sysops == for_sysops) {
                all.push_back(std::move(verb));
            }
        }
    }
    return all;
}

}  // namespace

Verbs verbs_of(const node::Modes& modes) {
    Verbs verbs = game_verbs();
    std::ranges::move(player_verbs(), std::back_inserter(verbs));
    for (auto& verb : verbs_of_modes(modes, false)) {
        if (const auto same = std::ranges::find(verbs, verb.word, &Verb::word);
            same == verbs.end()) {
            verbs.push_back(std::move(verb));
        } else {
            *same = verb.branch.empty() ? branching(verb, *same) : branching(*same, verb);
        }
    }
    return verbs;
}

Verbs sysops_verbs_of(const node::Modes& modes) {
    return verbs_of_modes(modes, true);
}

}  // namespace chesshive::commands
