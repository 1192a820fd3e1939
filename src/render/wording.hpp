// Successes and refusals in words, for the medium in which they are read.
#pragma once

#include "node/read_transaction.hpp"
#include "render/templates.hpp"

namespace chesshive::render {

// A phrase tells them apart by `by_mail`, `on_page` and `at_shell`. Nobody on a page types
// commands, and a shell has the program's commands in place of the verbs of mail and the door.
enum class Medium { Mail, Terminal, Page, Shell };

inline const Masks no_masks;

struct Formatter {
    Templates& templates;
    const std::string& timezone;
    Medium medium = Medium::Terminal;
    const Masks& masks = no_masks;
    const ReadTransaction* names_games_by = nullptr;  // where no id has to be typed

    // The facts, as a phrase sees them.
    Json fields_of(const Facts& facts) const;

    std::string word(const Success& success) const;
    std::string word(const Refusal& refusal) const;
    std::string word(const Outcome& outcome) const {
        return outcome ? word(*outcome) : word(outcome.error());
    }
};

inline Formatter formatter_for(const ReadTransaction& state, Templates& templates,
                               Medium medium = Medium::Terminal) {
    const bool is_page = medium == Medium::Page;
    return {templates, is_page ? state.readers_zone : state.settings.timezone, medium,
            state.masks(), is_page ? &state : nullptr};
}

// Its players, as in "Ann - Bob", if it has seats. Otherwise its number.
std::string game_name(const ReadTransaction& state, Templates& templates, GameId game);

}  // namespace chesshive::render
