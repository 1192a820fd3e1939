// A script or a style has its version in its name, as in assets/game.0f3a9c1e.js, since some hosts
// have browsers keep them for good. Templates give the plain name.
#pragma once

#include "render/templates.hpp"

namespace chesshive::render {

// Each takes a name within the site's assets/. A sysop's own file keeps its name.
std::string with_version(const Templates& templates, const std::string& asset);
std::string without_version(const std::string& asset);

// For all that a template names.
std::string with_versions(const Templates& templates, std::string_view source);

}  // namespace chesshive::render
