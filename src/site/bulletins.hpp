// The boards and leaderboards as screens for a BBS's own menus: text and ANSI, in CP437 with CRLF.
#pragma once

#include "node/state.hpp"
#include "render/templates.hpp"

namespace chesshive::site {

// Returns the files' names, a line each.
std::string write_bulletins(const node::State& state, render::Templates& templates,
                            const Path& folder);

}  // namespace chesshive::site
