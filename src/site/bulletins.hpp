// The boards and leaderboards as screens for a BBS's own menus: text and ANSI, in CP437 with CRLF.
#pragma once

#include "site/pages.hpp"

namespace chesshive::site {

// They are filled and written on another thread, which gives the files' names, a line each.
std::future<std::string> start_bulletins(const Pages& pages, store::Leaderboards boards,
                                         const Path& folder);

}  // namespace chesshive::site
