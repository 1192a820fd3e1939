// Who a request is from, and whether it may try what it tries.
#pragma once

#include <chrono>

#include "node/people.hpp"
#include "web/http.hpp"

namespace chesshive::web {

constexpr std::string_view session_cookie = "chesshive";

// Far more than a person makes, and far too few to guess anything.
constexpr int attempts_per_minute = 30;

// Each thread has a gate of its own.
class Gate {
public:
    // With no secret, no host may vouch for anyone.
    explicit Gate(std::optional<std::string> secret) : secret_(std::move(secret)) {}

    std::optional<hive::Player> visitor(const node::State& state, const Request& request);

    // Each rejects the request if there have been too many this minute.
    void count_attempt(const std::string& by, int most = attempts_per_minute);
    void count_failure(const Request& request);
    void check_failures(const Request& request);

    // For what was counted beforehand, and has turned out well.
    void forgive_attempt(const std::string& by);
    void forgive_failure(const Request& request);

private:
    int& count_of(const std::string& key);

    std::optional<std::string> secret_;
    std::chrono::steady_clock::time_point minute_began_;
    std::map<std::string, int> counts_;
};

// As a host that vouches for the visitor gives them. The gate must have let the request in.
node::CallerNames vouched_names(const Request& request);

// Rejects a request that a page of another site had a browser send.
void check_same_site(const Request& request, const std::optional<std::string>& own_url);

}  // namespace chesshive::web
