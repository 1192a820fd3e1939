// Brings the static site and the bulletins up to date, rewriting only what has changed.
#pragma once

#include "node/node.hpp"
#include "render/templates.hpp"

namespace chesshive::site {

struct Options {
    Path folder;
    Path bulletins;
    Path eco = "/usr/share/pgn-extract/eco.pgn";
};

void publish(node::Node& node, Templates& templates, const Options& options);

}  // namespace chesshive::site
