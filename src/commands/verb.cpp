#include "commands/verb.hpp"

#include "commands/own_verbs.hpp"

namespace chesshive::commands {

namespace {

Command of_mode(Command command, std::string_view mode) {
    command.mode = mode;
    return command;
}

Verb merged(const Verb& earlier, const Verb& later) {
    Verb both = later;
    both.mode = "";
    for (const auto& option : earlier.options) {
        if (std::ranges::count(later.options, std::string_view{option.name}, &Option::name) == 0) {
            both.options.push_back(option);
        }
    }
    both.read = [earlier, later](Sentence sentence) -> std::optional<Command> {
        for (const Verb* const verb : {&earlier, &later}) {
            if (auto command = verb->read(sentence)) {
                return of_mode(*std::move(command), verb->mode);
            }
        }
        return std::nullopt;
    };
    both.from = [earlier, later](const Fields& fields) {
        try {
            return of_mode(earlier.from(fields), earlier.mode);
        } catch (const BadField& bad) {
            if (!bad.expected.empty()) {
                throw;
            }
            return of_mode(later.from(fields), later.mode);
        }
    };
    return both;
}

// Each with the mode that it needs.
Verbs gather(const node::Modes& modes, Verbs (Vocabulary::*list)() const) {
    Verbs verbs;
    for (const auto& mode : modes) {
        const auto* const vocabulary = dynamic_cast<const Vocabulary*>(mode.get());
        for (auto& verb : vocabulary != nullptr ? (vocabulary->*list)() : Verbs{}) {
            verb.mode = verb.works_when_off ? "" : mode->name();
            verbs.push_back(std::move(verb));
        }
    }
    return verbs;
}

}  // namespace

Verbs verbs_of(const node::Modes& modes) {
    Verbs verbs = game_verbs();
    std::ranges::move(player_verbs(), std::back_inserter(verbs));
    for (auto& verb : gather(modes, &Vocabulary::verbs)) {
        if (const auto same = std::ranges::find(verbs, verb.word, &Verb::word);
            same != verbs.end()) {
            *same = merged(*same, verb);
        } else {
            verbs.push_back(std::move(verb));
        }
    }
    return verbs;
}

Verbs sysops_verbs_of(const node::Modes& modes) {
    return gather(modes, &Vocabulary::sysops_verbs);
}

}  // namespace chesshive::commands
