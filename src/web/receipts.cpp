#include "web/receipts.hpp"

#include <nlohmann/json.hpp>

namespace chesshive::web {
namespace {

// Empty for one that has no id.
std::string post_of(const Visit& visit) {
    const std::string id = visit.request.parameter("request_id").value_or("");
    return id.empty() ? "" : visit.text("endpoint") + ' ' + id;
}

}  // namespace

std::optional<Response> earlier_answer(const ReadTransaction& state, const Visit& visit) {
    const auto answer = state.store.receipts.find(visit.poster(), post_of(visit));
    if (answer && answer->empty()) {
        throw Rejection{409, "that post has been given up for lost", "given_up"};
    }
    return answer ? std::optional{Response{.body = *answer}} : std::nullopt;
}

void keep_answer(WriteTransaction& update, const Visit& visit, const Response& response) {
    if (response.status == 200 && !response.has_a_secret && !post_of(visit).empty()) {
        update.store.receipts.add(visit.poster(), post_of(visit), response.body, update.now);
    }
}

Response post_receipt(WriteTransaction& update, const Visit& visit) {
    update.confine_to({});
    const std::string post = visit.text("post") + ' ' + visit.text("id");
    const auto answer = update.store.receipts.find(visit.poster(), post);
    if (!answer) {
        update.store.receipts.add(visit.poster(), post, "", update.now);
    }
    const bool was_done = answer && !answer->empty();
    Response response =
        json_response({{"success", true}, {"answer", was_done ? Json::parse(*answer) : Json()}});
    response.is_local = true;
    return response;
}

}  // namespace chesshive::web
