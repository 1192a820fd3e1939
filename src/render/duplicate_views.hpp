// Duplicate Chess in words, and its four boards as text.
#pragma once

#include "engine/duplicate/reading.hpp"
#include "render/templates.hpp"

namespace chesshive::render {

std::string seat_name(Templates& templates, duplicate::Seat seat);

Json duplicate_view(Templates& templates, const duplicate::Game& game);

// Names the wrong move of a list, and says why it is wrong.
std::string explain(Templates& templates, const duplicate::Refusal& refusal);

// The phrases of those two as JSON, for the page to fill in. Each value stands there as {name}.
std::string duplicate_phrases(Templates& templates);

}  // namespace chesshive::render
