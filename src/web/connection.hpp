// The server's connections: each reads requests and sends their responses, or is an event stream.
#pragma once

// Boost 1.74 uses std::exchange without including it.
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <cstdio>
#include <set>

#include "web/server.hpp"

namespace chesshive::web {

class Connection;

// What the listener and all its connections have in common.
struct Shared {
    Application& application;
    std::set<Connection*> connections;
    int streams = 0;
    std::size_t unsent_bytes = 0;
    std::string news;
    bool is_stopping = false;
    boost::asio::io_context network{1};
    boost::asio::thread_pool writer{1};
    // Two, so that a bot's long think holds up no sign-in.
    boost::asio::thread_pool runners{2};
};

// Says whether the work was done. The application has a log for the faults that it expects.
template <class Work>
bool survive(Work work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "chesshive: %s\n", error.what());
    } catch (...) {
        std::fputs("chesshive: a request met an unknown fault\n", stderr);
    }
    return false;
}

void start_connection(Shared& shared, boost::asio::ip::tcp::socket socket);
void tell_streams(const Shared& shared, const std::string& text);
void stop_connections(const Shared& shared);

}  // namespace chesshive::web
