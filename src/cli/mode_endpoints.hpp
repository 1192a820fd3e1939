// The modes' commands as endpoints of the API.
#pragma once

#include "web/api.hpp"

namespace chesshive::cli {

web::Endpoints with_modes(web::Endpoints endpoints);

}  // namespace chesshive::cli
