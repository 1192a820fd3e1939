#include "commands/verb.hpp"

#include "commands/own_verbs.hpp"

namespace chesshive::commands {

Verbs verbs_of(const node::Modes& modes) {
    Verbs verbs = game_verbs();
    std::ranges::move(player_verbs(), std::back_inserter(verbs));
    for (const auto& mode : modes) {
        const auto* const vocabulary = dynamic_cast<const Vocabulary*>(mode.get());
        for (auto& verb : vocabulary != nullptr ? vocabulary->verbs() : Verbs{}) {
            verb.mode = verb.works_when_off ? "" : mode->name();
            verbs.push_back(std::move(verb));
        }
    }
    return verbs;
}

}  // namespace chesshive::commands
