#include "web/sessions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "node/players/accounts.hpp"
#include "node/players/sign_in.hpp"
#include "web/api.hpp"

namespace chesshive::web {
namespace {

std::string action_of(const Request& request) {
    if (request.path == "/logout") {
        return "logout";
    }
    return request.path == "/api" ? request.parameter("endpoint").value_or("") : "";
}

Response success() {
    return json_response({{"success", true}});
}

// Keeps the cookie from the host's other sites. It stops short of a folder whose name a browser
// would spell differently, or that would end the attribute.
std::string cookie_path(std::string_view site_url) {
    const auto folders = cut(cut(cut(site_url, '/').second, '/').second, '/').second;
    std::string path = "/";
    for (const auto folder : split(folders, '/')) {
        if (folder.empty() || std::ranges::any_of(folder, [](unsigned char c) {
                return c <= ' ' || c > '~' || c == ';';
            })) {
            break;
        }
        path.append(folder) += '/';
    }
    return path;
}

}  // namespace

bool Sessions::is_posted_to(const Request& request) {
    const std::string action = action_of(request);
    return action == "logout" || action == "sign-in" || action == "set-password";
}

Response Sessions::post(Request request) {
    const std::string action = action_of(request);
    if (action == "logout") {
        return sign_out(request);
    }
    // A password in an address would end up in a proxy's log.
    std::erase_if(request.query, [](const auto& each) { return each.first != "acting_for"; });
    add_body_to_query(request);
    return action == "sign-in" ? sign_in(request) : set_password(request);
}

// With no token, it takes the cookie away.
Response Sessions::with_cookie(Response response, std::string_view token) const {
    const std::string url = node_.settings.web_url.value_or("");
    const Duration lifetime = token.empty() ? Duration{0} : node::session_lifetime;
    response.headers.emplace_back(
        "Set-Cookie", fmt::format("{}={}; Path={}; Max-Age={}; HttpOnly; SameSite=Lax{}",
                                  session_cookie, token, cookie_path(url), lifetime.count(),
                                  url.starts_with("https:") ? "; Secure" : ""));
    return response;
}

Response Sessions::follow_link(const Request& request) {
    gate_.check_failures(request);
    WriteTransaction update{node_};
    const auto session = open_session(update, request.parameter("token").value_or(""));
    if (!session) {
        gate_.count_failure(request);
        const auto& settings = node_.settings;
        const Json view{
            {"root", "./"}, {"robot", settings.robot}, {"node", settings.links.self.text()}};
        return {401, "text/html; charset=utf-8", templates_.render("site/dead-link.html", view)};
    }
    update.commit();
    return with_cookie({303, "text/plain", "", {{"Location", "index.html"}}}, *session);
}

// A guess is counted before it is hashed, so that many at once count too.
void Sessions::check_password(const WriteTransaction& update, const Request& request,
                              const Player& player, const std::string& password,
                              const Rejection& otherwise) {
    if (node_.deferred_results.empty()) {
        gate_.count_guess(request, player);
    }
    if (!is_password(update, player, password)) {
        throw Rejection{otherwise};
    }
}

Response Sessions::sign_in(const Request& request) {
    const Visit visit{request, templates_};
    WriteTransaction update{node_};
    const auto player = identify(update, named_here(update, visit.text("username")));
    check_password(update, request, player, visit.text("password"),
                   {401, templates_.phrase("web.wrong_password")});
    gate_.forgive_guess(request, player);
    const std::string session = start_session(update, player);
    update.commit();
    return with_cookie(success(), session);
}

// That ends every session of theirs, so this browser gets a new one, unless a host vouches for it.
Response Sessions::set_password(const Request& request) {
    WriteTransaction update{node_};
    const Visit visit{request, templates_, gate_.visitor(update, request)};
    if (node_.deferred_results.empty()) {
        gate_.count_attempt(visit.player().key());
    }
    if (const auto& account = visit.visitor.account) {
        admit_caller(update, *account);
    }
    if (needs_old_password(update, visit)) {
        const Rejection refusal{403, templates_.phrase("web.old_password"), "old_password"};
        const std::string old = request.parameter("old_password").value_or("");
        if (old.empty()) {
            throw Rejection{refusal};
        }
        check_password(update, request, visit.player(), old, refusal);
    }
    if (const auto done = node::set_password(update, visit.player(), visit.text("password"));
        !done) {
        throw Rejection{422, done.error().message};
    }
    Response response = visit.visitor.is_vouched_for()
                            ? success()
                            : with_cookie(success(), start_session(update, visit.player()));
    update.commit();
    return response;
}

Response Sessions::sign_out(const Request& request) {
    WriteTransaction update{node_};
    gate_.visitor(update, request);
    close_session(update, request.cookie(session_cookie));
    update.commit();
    return with_cookie(success(), "");
}

}  // namespace chesshive::web
