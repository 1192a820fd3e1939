// The site's files, as a web server gives them.
#pragma once

#include "render/templates.hpp"
#include "web/http.hpp"

namespace chesshive::web {

// No path leaves the folder, not even by a symbolic link. The site's `live` assets are blank, and
// are filled in here, which is how a page learns that it can post moves.
Response serve_file(const Request& request, const Path& folder, Templates& templates);

}  // namespace chesshive::web
