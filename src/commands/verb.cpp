#include "commands/verb.hpp"

#include "base/text.hpp"
#include "commands/own_verbs.hpp"

namespace chesshive::commands {
namespace {

const Option* option_named(const Verb& verb, std::string_view name) {
    const auto found = std::ranges::find(verb.options, name, &Option::name);
    return found == verb.options.end() ? nullptr : &*found;
}

bool is_a_branch(const Verb& verb) {
    return verb.branch.has_fields != nullptr;
}

Command of_mode(Command command, const Verb& verb) {
    command.mode = verb.mode;
    return command;
}

// The first that claims a command takes it, and one that is no branch takes the rest. A build may
// lack the mode which has that one.
Verb branching(const Verbs& all) {
    Verb merged = all.back();
    merged.mode = "";
    for (const auto& verb : all) {
        for (const auto& option : verb.options) {
            if (option_named(merged, option.name) == nullptr) {
                merged.options.push_back(option);
            }
        }
    }
    merged.read = [all](Sentence sentence) -> std::optional<Command> {
        const auto verb = std::ranges::find_if(all, [&](const Verb& each) {
            return !is_a_branch(each) || each.branch.has_sentence(sentence);
        });
        const auto command = verb != all.end() ? verb->read(sentence) : std::nullopt;
        return command ? std::optional{of_mode(*command, *verb)} : std::nullopt;
    };
    merged.from = [all](const Fields& fields) {
        const auto verb = std::ranges::find_if(all, [&](const Verb& each) {
            return !is_a_branch(each) || each.branch.has_fields(fields);
        });
        if (verb == all.end()) {
            throw BadField{"game", "of a kind that this node has"};
        }
        return of_mode(verb->from(fields), *verb);
    };
    return merged;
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

Branch Branch::by_option(const std::string& name) {
    return {[name](Sentence sentence) {
                return equal_ignoring_case(cut(sentence.arguments, ' ').first, name);
            },
            [name](const Fields& fields) {
                return fields.values.contains(name) && fields.required(name) != "false";
            }};
}

Branch Branch::by_series(char letter) {
    return {[letter](Sentence sentence) {
                return sentence.take_game().value_or(GameId{}).series == letter;
            },
            [letter](const Fields& fields) {
                return fields.game().value_or(GameId{}).series == letter;
            }};
}

Verbs verbs_of(const node::Modes& modes) {
    Verbs verbs = game_verbs();
    std::ranges::move(player_verbs(), std::back_inserter(verbs));
    for (Verbs rest = verbs_of_modes(modes, false); !rest.empty();) {
        const auto has_the_word = [word = rest.front().word](const Verb& each) {
            return each.word == word;
        };
        Verbs same;
        std::ranges::copy_if(rest, std::back_inserter(same), has_the_word);
        std::erase_if(rest, has_the_word);
        std::stable_partition(same.begin(), same.end(), is_a_branch);
        verbs.push_back(is_a_branch(same.front()) ? branching(same) : std::move(same.front()));
    }
    return verbs;
}

Verbs sysops_verbs_of(const node::Modes& modes) {
    return verbs_of_modes(modes, true);
}

}  // namespace chesshive::commands
