// Inputs that are both read by themselves and obeyed by a node.
#pragma once

#include "fuzz/targets.hpp"
#include "tosser/message.hpp"
#include "web/http.hpp"

namespace chesshive::fuzz {

// Its first line is the subject.
ftn::Message netmail_in(std::string_view input);
// A line with the target, one with the body, and the headers. Throws a Rejection as `serve` does.
web::Request request_in(std::string_view input);

Seeds usage_lines();
Seeds netmail_seeds();
Seeds request_seeds();

}  // namespace chesshive::fuzz
