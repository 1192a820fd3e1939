// What became of a post that has a `request_id`, so that none is done twice or left in doubt.
#pragma once

#include "web/api.hpp"

namespace chesshive::web {

// The answer, if this post has come before or has been given up for lost.
std::optional<Response> earlier_answer(const ReadTransaction& state, const Visit& visit);

// Keeps the answer to one that was done.
void keep_answer(WriteTransaction& update, const Visit& visit, const Response& response);

// The `receipt` endpoint. A post that has not been done by now is refused if it comes later.
Response post_receipt(WriteTransaction& update, const Visit& visit);

}  // namespace chesshive::web
