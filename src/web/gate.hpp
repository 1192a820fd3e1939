// Who a request is from, and whether it may try what it tries.
#pragma once

#include <chrono>

#include "node/players/people.hpp"
#include "web/http.hpp"

namespace chesshive::web {

constexpr std::string_view session_cookie = "chesshive";

// Far more than a person makes, and far too few to guess anything.
constexpr int attempts_per_minute = 30;

// With the first a host may say who a user is. With both it may do what only a host may.
struct Secrets {
    std::optional<std::string> web;
    std::optional<std::string> host;
};

struct Visitor {
    // By a BBS or a host, and not by a session of their own.
    bool is_vouched_for() const { return account || is_host; }

    std::optional<Player> player{};           // none for a guest, or an account that only watches
    std::optional<store::Account> account{};  // that a BBS vouches for
    bool is_host = false;
};

// Each thread has a gate of its own.
class Gate {
public:
    explicit Gate(Secrets secrets) : secrets_(std::move(secrets)) {}

    // Rejects a request whose `acting_for` is not its player.
    Visitor visitor(const ReadTransaction& state, const Request& request);

    // Each rejects the request if there have been too many this minute.
    void count_attempt(const std::string& by);
    void count_failure(const Request& request);
    void check_failures(const Request& request);

    // Before a password is checked.
    void count_guess(const Request& request, const Player& player);

    // For what was counted beforehand, and has turned out well.
    void forgive_attempt(const std::string& by);
    void forgive_guess(const Request& request, const Player& player);

private:
    Visitor identify_visitor(const ReadTransaction& state, const Request& request);
    bool is_vouched_for(const Request& request) const;
    std::string client_of(const Request& request) const;
    int& count_of(const std::string& key);

    Secrets secrets_;
    std::chrono::steady_clock::time_point minute_began_;
    std::map<std::string, int> counts_;
};

// Rejects a request that a page of another site had a browser send.
void check_same_site(const Request& request, const std::optional<std::string>& own_url);

}  // namespace chesshive::web
