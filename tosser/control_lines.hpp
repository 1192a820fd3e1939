// The parts of a message's text: the area line, kludges, body and tail (FTS-0004, FSC-0074).
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace chesshive::ftn {

// Views into the text that it was made from, still undecoded.
struct MessageParts {
    explicit MessageParts(std::string_view text);

    // The value of the first kludge with this tag, which may or may not be followed by a colon.
    std::optional<std::string_view> kludge(std::string_view tag) const;

    std::optional<std::string_view> area;
    std::vector<std::string_view> kludges;  // without their ^A
    std::vector<std::string_view> body;
    std::optional<std::string_view> origin;

    // Every line but the SEEN-BY and PATH of the tail, and the values of those.
    std::vector<std::string_view> carried;
    std::vector<std::string_view> seen_by;
    std::vector<std::string_view> path;
};

// Whether some tosser would take this line of a body for more than text.
bool is_control_line(std::string_view line);

}  // namespace chesshive::ftn
