// Signing in and out, by a link or a password, and the cookie that follows.
#pragma once

#include "render/templates.hpp"
#include "web/gate.hpp"

namespace chesshive::web {

class Sessions {
public:
    Sessions(node::Node& node, Templates& templates, Gate& gate)
        : node_(node), templates_(templates), gate_(gate) {}

    // `logout`, `sign-in` and `set-password`. The last two throw deferred work.
    static bool is_posted_to(const Request& request);
    Response post(Request request);

    Response follow_link(const Request& request);

private:
    void check_password(const WriteTransaction& update, const Request& request,
                        const Player& player, const std::string& password,
                        const Rejection& otherwise);
    Response sign_in(const Request& request);
    Response set_password(const Request& request);
    Response sign_out(const Request& request);

    Response with_cookie(Response response, std::string_view token) const;

    node::Node& node_;
    Templates& templates_;
    Gate& gate_;
};

}  // namespace chesshive::web
