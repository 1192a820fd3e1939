// The modes of play that this version knows. Each has a folder beside this file.
#pragma once

#include "node/mode.hpp"

namespace chesshive::modes {

// As they are before any setting is applied.
node::Modes make_all();

}  // namespace chesshive::modes
