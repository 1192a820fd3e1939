#include "web/service.hpp"

#include <nlohmann/json.hpp>

#include "node/local_time.hpp"
#include "node/players/accounts.hpp"
#include "web/files.hpp"
#include "web/receipts.hpp"

namespace chesshive::web {
namespace {

// The cause of a failure is for the sysop's log, not for the visitor.
template <class Work>
auto guarded(node::Log& log, Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const Rejection& rejection) {
        return rejection.response();
    } catch (const std::exception& error) {
        log.warn(error.what());
        return Rejection{500, "this node has a fault, which its log describes"}.response();
    }
}

Response not_allowed(const std::string& method) {
    Response response = Rejection{405, "this takes " + method}.response();
    response.headers.emplace_back("Allow", method);
    return response;
}

// A browser may know a zone that this system does not.
std::string zone_of(const ReadTransaction& state, const Request& request) {
    const auto zone = request.parameter("zone");
    return zone && node::is_zone(*zone) ? *zone : state.settings.timezone;
}

}  // namespace

void Service::on_listening(const std::string& url) {
    attend(writer_.node, node::Attendance::Begins);
    writer_.node.store.slots.set(store::slot::listened_at, url);
    options_.send_and_publish();
    options_.announce(url);
}

const Endpoint& Service::endpoint_of(const Request& request) const {
    const auto found = endpoints_.find(request.parameter("endpoint").value_or(""));
    if (found == endpoints_.end()) {
        throw Rejection{404, "Endpoint not found"};
    }
    return found->second;
}

std::optional<Response> Service::read(const Request& request) {
    return guarded(reader_.node.log, [&]() -> std::optional<Response> {
        const bool is_api = request.path == "/api";
        if (Sessions::is_posted_to(request) || (is_api && endpoint_of(request).write)) {
            return request.method == "POST" ? std::nullopt : std::optional{not_allowed("POST")};
        }
        // A link must not be used up by a HEAD, which is only a look at it.
        if (request.path == "/login") {
            return request.method == "GET" ? std::nullopt : std::optional{not_allowed("GET")};
        }
        if (request.method != "GET" && request.method != "HEAD") {
            return not_allowed("GET");
        }
        if (!is_api) {
            return serve_file(request, options_.site, reader_.templates);
        }
        ReadTransaction state{reader_.node};
        state.readers_zone = zone_of(state, request);
        const Visit visit{request, reader_.templates, readers_gate_.visitor(state, request)};
        return endpoint_of(request).read(state, visit);
    });
}

Turn Service::write(const Request& request) {
    return attempt(request, std::make_shared<node::DeferredResults>());
}

// Other requests are obeyed between one's attempts, so each has deferred results of its own.
Turn Service::attempt(const Request& request,
                      const std::shared_ptr<node::DeferredResults>& deferred_results) {
    writer_.node.deferred_results = *deferred_results;
    try {
        return {guarded(writer_.node.log, [&] { return dispatch(request); })};
    } catch (const node::DeferredWork& deferred) {
        return {.deferred = [deferred_results, deferred] { deferred_results->run(deferred); },
                .resume = [this, request,
                           deferred_results] { return attempt(request, deferred_results); }};
    }
}

Response Service::dispatch(Request request) {
    if (request.path == "/login") {
        return sessions_.follow_link(request);
    }
    check_same_site(request, writer_.node.settings.web_url);
    return Sessions::is_posted_to(request) ? sessions_.post(std::move(request))
                                           : post(std::move(request));
}

Response Service::post(Request request) {
    const Endpoint& endpoint = endpoint_of(request);
    add_body_to_query(request);
    const Visit visit{request, writer_.templates,
                      writers_gate_.visitor(ReadTransaction{writer_.node}, request)};
    const std::string poster = visit.poster();
    if (writer_.node.deferred_results.empty()) {
        writers_gate_.count_attempt(poster);
    }
    WriteTransaction update{writer_.node};
    if (auto answer = earlier_answer(update, visit)) {
        return *std::move(answer);
    }
    update.readers_zone = zone_of(update, request);
    if (const auto& account = visit.visitor.account) {
        admit_caller(update, *account);
    }
    Response response = endpoint.write(update, visit);
    keep_answer(update, visit, response);
    const bool is_on_no_page = update.is_confined();
    update.commit();
    if (response.status == 200 && response.is_local) {
        // A game of blitz has more moves in a minute than the limit allows.
        writers_gate_.forgive_attempt(poster);
    } else if (response.status == 200 && !is_on_no_page) {
        has_written_ = true;
        // The move stands even if its page cannot be written.
        guarded(writer_.node.log, [&] {
            options_.send_and_publish();
            return Response{};
        });
    }
    return response;
}

std::optional<std::string> Service::look_for_news() {
    std::optional<std::string> news;
    guarded(writer_.node.log, [&] {
        attend(writer_.node, node::Attendance::Continues);
        if (writers_watch_.look().contains(store::topic::anything) ||
            std::exchange(has_written_, false)) {
            options_.send_and_publish();
            const ReadTransaction state{writer_.node};
            const Json games = render::summaries_json(state, state.active());
            news = render::json_text({{"events", state.store.events.last()},
                                      {"games", games},
                                      {"revision", ++revision_}});
        }
        return Response{};
    });
    return news;
}

std::optional<std::string> Service::look_for_changes() {
    auto topics = readers_watch_.look();
    topics.erase(store::topic::anything);
    return topics.empty() ? std::nullopt : std::optional{Json(topics).dump()};
}

}  // namespace chesshive::web
