// The HTTP server: connections, their limits, and their threads. It knows nothing of chess.
#pragma once

#include <functional>

#include "web/request_parser.hpp"

namespace chesshive::web {

namespace limits {

// For a whole request to arrive, and for a whole response to be taken.
constexpr int seconds_for_a_message = 10;
// Half the descriptors that a process usually has. At most half of these may be event streams.
constexpr int connections = 512;
// Beyond those, so many at once are told that there is no room. Any more wait to be accepted.
constexpr int connections_refused = 64;
// Of the responses that clients have yet to take. Past it, a long one is refused unless it is
// alone.
constexpr std::size_t unsent_bytes = 32 << 20;
constexpr std::size_t short_response_bytes = 64 << 10;

}  // namespace limits

// How far a request that writes has got: to its response, or to slow work. That is done on one of
// two further threads, and then `resume` is called on the second.
struct Turn {
    Response response{};
    std::function<void()> deferred{};
    std::function<Turn()> resume{};
};

// Reading is done on the server's own thread. Whatever may wait for the database is done on a
// second, one thing at a time.
class Application {
public:
    virtual ~Application() = default;

    // On the second thread, before anything else there.
    virtual void on_listening(const std::string& url) = 0;

    // Nothing if the request must write.
    virtual std::optional<Response> read(const Request& request) = 0;
    virtual Turn write(const Request& request) = 0;

    // On the second thread, a few times a second. Returns any news for the event streams.
    virtual std::optional<std::string> look_for_news() = 0;
    // On the first, many times a second while a stream is open. Returns any that cannot wait.
    virtual std::optional<std::string> look_for_changes() = 0;
};

// Serves until SIGTERM or SIGINT. `place` is HOST:PORT, with a numeric host or `localhost`. Once it
// has begun, an exception ends only the request that met it.
void serve(const std::string& place, Application& application);

}  // namespace chesshive::web
