// The boards and leaderboards as screens for a BBS's own menus: text and ANSI, in CP437 with CRLF.
#pragma once

#include "site/pages.hpp"

namespace chesshive::site {

// Gives the files' names, a line each.
std::string write_bulletins(const Pages& pages, store::Leaderboards leaders, const Path& folder);

}  // namespace chesshive::site
