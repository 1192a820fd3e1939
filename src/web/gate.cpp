#include "web/gate.hpp"

#include "base/text.hpp"
#include "node/sign_in.hpp"

namespace chesshive::web {
namespace {

// A proxy on this machine adds its client's address last.
std::string client_of(const Request& request) {
    const auto forwarded = trim(split(request.header("x-forwarded-for"), ',').back());
    return request.is_from_loopback && !forwarded.empty() ? std::string{forwarded} : request.peer;
}

std::string_view host_of(std::string_view url) {
    return cut(cut(cut(url, '/').second, '/').second, '/').first;
}

[[noreturn]] void reject_as_too_many() {
    throw Rejection{429, "there have been too many attempts; wait a minute"};
}

}  // namespace

std::optional<hive::Player> Gate::visitor(const node::State& state, const Request& request) {
    const auto vouched = request.header("x-chesshive-user");
    if (vouched.empty()) {
        const auto token = request.cookie(session_cookie);
        return token.empty() ? std::nullopt : session_holder(state, token);
    }
    check_failures(request);
    // Comparing hashes tells nothing of the secret by the time that it takes.
    if (!secret_ || hive::hash(request.header("x-chesshive-secret")) != hive::hash(*secret_)) {
        count_failure(request);
        throw Rejection{401, "this host may not vouch for players"};
    }
    return identify_caller(state, vouched_names(request));
}

node::CallerNames vouched_names(const Request& request) {
    const std::string alias{request.header("x-chesshive-user")};
    return {alias, std::string{alias.empty() ? "" : request.header("x-chesshive-real-name")}};
}

int& Gate::count_of(const std::string& key) {
    if (const auto now = std::chrono::steady_clock::now();
        now - minute_began_ >= std::chrono::minutes{1}) {
        minute_began_ = now;
        counts_.clear();
    }
    return counts_[key];
}

void Gate::count_attempt(const std::string& by, int most) {
    if (++count_of(by) > most) {
        reject_as_too_many();
    }
}

void Gate::count_failure(const Request& request) {
    count_attempt(client_of(request));
}

void Gate::forgive_attempt(const std::string& by) {
    int& count = count_of(by);
    count = std::max(count - 1, 0);
}

void Gate::forgive_failure(const Request& request) {
    forgive_attempt(client_of(request));
}

void Gate::check_failures(const Request& request) {
    if (count_of(client_of(request)) >= attempts_per_minute) {
        reject_as_too_many();
    }
}

void check_same_site(const Request& request, const std::optional<std::string>& own_url) {
    const auto site = request.header("sec-fetch-site");
    const auto origin = request.header("origin");
    const auto host = host_of(origin);
    const bool is_ours =
        !host.empty() && (equal_ignoring_case(host, request.header("host")) ||
                          equal_ignoring_case(host, host_of(own_url.value_or(""))));
    // The browser's own word is the better one, since a proxy may change the host.
    if (site.empty() ? !origin.empty() && !is_ours : site != "same-origin" && site != "none") {
        throw Rejection{403, "a post from another site is refused"};
    }
}

}  // namespace chesshive::web
