// Finds the files in a sysop's folder of templates that have no effect.
#pragma once

#include "render/templates.hpp"

namespace chesshive::cli {

std::vector<std::string> unread_overrides(const Templates& templates);

}  // namespace chesshive::cli
