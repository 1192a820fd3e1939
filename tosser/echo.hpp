// Passes echomail to the links that have not seen it, keeping SEEN-BY and PATH (FSC-0074).
#pragma once

#include <optional>
#include <vector>

#include "tosser/links.hpp"

namespace chesshive::ftn {

struct Copy {
    Address link;
    PackedMessage message;
};

// `source` is the link that brought the message, or nothing for one of our own.
std::vector<Copy> distribute(const PackedMessage& message, std::optional<Address> source,
                             const Links& links);

}  // namespace chesshive::ftn
