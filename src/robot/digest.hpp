// The one mail a day that a player may ask for.
#pragma once

#include "node/update.hpp"
#include "render/templates.hpp"

namespace chesshive::robot {

// Returns its text, and sets when the reader's next one is due.
std::string write_digest(node::Update& update, render::Templates& templates, store::Reader& reader);

}  // namespace chesshive::robot
