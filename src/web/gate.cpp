#include "web/gate.hpp"

#include "base/text.hpp"
#include "node/players/accounts.hpp"
#include "node/players/sign_in.hpp"

namespace chesshive::web {
namespace {

// Wrong passwords for one person, from all addresses together. Past that, an address has one try.
constexpr int guesses_per_minute = 10;

// Comparing hashes tells nothing of the secret by the time that it takes.
bool is_secret(std::string_view given, const std::optional<std::string>& secret) {
    return secret && hive::hash(given) == hive::hash(*secret);
}

std::string_view host_of(std::string_view url) {
    return cut(cut(cut(url, '/').second, '/').second, '/').first;
}

[[noreturn]] void reject_as_too_many() {
    throw Rejection{429, "there have been too many attempts; wait a minute"};
}

}  // namespace

bool Gate::is_vouched_for(const Request& request) const {
    return !request.header("x-chesshive-user").empty() &&
           is_secret(request.header("x-chesshive-secret"), secrets_.web);
}

// A BBS's users all come from its address. A proxy on this machine adds its client's last.
std::string Gate::client_of(const Request& request) const {
    if (is_vouched_for(request)) {
        return "user " + std::string{request.header("x-chesshive-user")};
    }
    const auto forwarded = trim(split(request.header("x-forwarded-for"), ',').back());
    return request.is_from_loopback && !forwarded.empty() ? std::string{forwarded} : request.peer;
}

// A host names a player as the sysop does, unless it gives both names of an account.
Visitor Gate::identify_visitor(const ReadTransaction& state, const Request& request) {
    const auto alias = request.header("x-chesshive-user");
    const auto real = request.header("x-chesshive-real-name");
    if (alias.empty()) {
        const auto token = request.cookie(session_cookie);
        return {token.empty() ? std::nullopt : session_holder(state, token)};
    }
    if (!is_vouched_for(request)) {
        count_failure(request);
        throw Rejection{401, "this host may not vouch for players"};
    }
    const bool is_host = is_secret(request.header("x-chesshive-host-secret"), secrets_.host);
    if (is_host && real.empty()) {
        return {local_player(state, alias), std::nullopt, true};
    }
    const auto account = account_named(state.settings, alias, real);
    return {identify_caller(state, account), account, is_host};
}

Visitor Gate::visitor(const ReadTransaction& state, const Request& request) {
    Visitor found = identify_visitor(state, request);
    const auto meant = request.parameter("acting_for");
    if (meant && found.player &&
        identify(state, named_here(state, *meant)).key() != found.player->key()) {
        throw Rejection{409,
                        "Somebody else has signed in since this page was loaded, so nothing "
                        "was done. Load it again.",
                        "other_player"};
    }
    return found;
}

int& Gate::count_of(const std::string& key) {
    if (const auto now = std::chrono::steady_clock::now();
        now - minute_began_ >= std::chrono::minutes{1}) {
        minute_began_ = now;
        counts_.clear();
    }
    return counts_[key];
}

void Gate::count_attempt(const std::string& by) {
    if (++count_of(by) > attempts_per_minute) {
        reject_as_too_many();
    }
}

void Gate::count_failure(const Request& request) {
    count_attempt(client_of(request));
}

void Gate::count_guess(const Request& request, const Player& player) {
    count_failure(request);
    const int from_here = ++count_of("guess " + player.key() + ' ' + client_of(request));
    if (++count_of("guess " + player.key()) > guesses_per_minute && from_here > 1) {
        reject_as_too_many();
    }
}

void Gate::forgive_attempt(const std::string& by) {
    int& count = count_of(by);
    count = std::max(count - 1, 0);
}

void Gate::forgive_guess(const Request& request, const Player& player) {
    forgive_attempt(client_of(request));
    forgive_attempt("guess " + player.key() + ' ' + client_of(request));
    forgive_attempt("guess " + player.key());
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
