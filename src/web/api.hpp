// The endpoints under /api. Other programs call them, so none may go or change.
#pragma once

#include "node/write_transaction.hpp"
#include "render/json.hpp"
#include "render/wording.hpp"
#include "web/gate.hpp"
#include "web/http.hpp"

namespace chesshive::web {

// A request's parameters come from its query and, in a POST, from the JSON object in its body.
struct Visit {
    std::string text(const std::string& name) const;
    // Within the bounds. With no default it is required.
    std::int64_t number(const std::string& name, std::int64_t least, std::int64_t greatest,
                        std::optional<std::int64_t> otherwise = std::nullopt) const;
    std::optional<Ply> ply(Ply least = 1) const;
    GameId game(const std::string& name = "game_id") const;
    // Rejects a visitor who has not signed in, or only watches.
    const Player& player() const;
    // The key of that player, or the names of an account that only watches.
    std::string poster() const;
    // In the words of a page.
    std::string word(const ReadTransaction& state, const Outcome& outcome) const;

    const Request& request;
    Templates& templates;
    Visitor visitor{};
};

// One of the two is set: an endpoint that reads takes GET, and one that writes takes POST.
struct Endpoint {
    std::function<Response(const ReadTransaction& state, const Visit& visit)> read;
    std::function<Response(WriteTransaction& update, const Visit& visit)> write;
};

using Endpoints = std::map<std::string, Endpoint>;

// Those that need no mode, and one for each verb of the modes that has a name.
Endpoints endpoints_for(const node::Settings& settings);
Endpoints command_endpoints(const node::Settings& settings);

// Whether the visitor must give their password to change it.
bool needs_old_password(const ReadTransaction& state, const Visit& visit);

// Rejects a game that there is none of.
Json game_state(const ReadTransaction& state, const Visit& visit, GameId id);

// The strings, numbers and booleans of the JSON object in its body.
void add_body_to_query(Request& request);

Response json_response(const Json& value, int status = 200);

}  // namespace chesshive::web
