// Successes and refusals in words, for the medium in which they are read.
#pragma once

#include "node/read_transaction.hpp"
#include "render/templates.hpp"

namespace chesshive::render {

// A phrase tells them apart by `by_mail` and `on_page`. Nobody on a page types commands.
enum class Medium { Mail, Terminal, Page };

inline const Masks no_masks;

struct Formatter {
    Templates& templates;
    const std::string& timezone;
    Medium medium = Medium::Terminal;
    const Masks& masks = no_masks;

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
    return {templates, state.settings.timezone, medium, state.masks()};
}

}  // namespace chesshive::render
