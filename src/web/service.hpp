// What `chesshive serve` does with each request.
#pragma once

#include "web/api.hpp"
#include "web/server.hpp"
#include "web/sessions.hpp"

namespace chesshive::web {

// What one thread works with. The two share nothing but the files.
struct ThreadContext {
    node::Node& node;
    Templates& templates;
};

struct Options {
    Path site;
    Secrets secrets;
    // Packs and publishes whatever is new, in the writer's context.
    std::function<void()> send_and_publish;
    std::function<void(const std::string& url)> announce;
};

class Service : public Application {
public:
    Service(ThreadContext reader, ThreadContext writer, Options options)
        : reader_(reader), writer_(writer), options_(std::move(options)) {
        reader_.node.way = writer_.node.way = node::Way::Pages;
    }

    void on_listening(const std::string& url) override;
    std::optional<Response> read(const Request& request) override;
    Turn write(const Request& request) override;
    std::optional<std::string> look_for_news() override;
    std::optional<std::string> look_for_changes() override;

private:
    const Endpoint& endpoint_of(const Request& request) const;
    Turn attempt(const Request& request,
                 const std::shared_ptr<node::DeferredResults>& deferred_results);
    Response dispatch(Request request);
    Response post(Request request);

    ThreadContext reader_;
    ThreadContext writer_;
    Options options_;
    Endpoints endpoints_ = endpoints_for(reader_.node.settings);
    Gate readers_gate_{options_.secrets};
    Gate writers_gate_{options_.secrets};
    Sessions sessions_{writer_.node, writer_.templates, writers_gate_};
    store::ChangeWatch readers_watch_{reader_.node.store.database};
    store::ChangeWatch writers_watch_{writer_.node.store.database};
    bool has_written_ = false;
    // Pages also change with no event, as when a comment is hidden or an analysis is made.
    std::int64_t revision_ = 0;
};

}  // namespace chesshive::web
