// Brings the static site up to date, rewriting only the pages that have changed.
#pragma once

#include "node/node.hpp"
#include "render/templates.hpp"

namespace chesshive::site {

struct Options {
    Path folder;
    Path bulletins;
};

void publish(node::Node& node, render::Templates& templates, const Options& options);

}  // namespace chesshive::site
