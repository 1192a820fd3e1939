// Requests and responses as plain values, so that only the server's own file sees Boost.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace chesshive::web {

struct Request {
    // Decodes the path and the query of a request's target. The headers must be set first.
    void set_target(std::string_view target);

    std::optional<std::string> parameter(const std::string& name) const;
    // By its name in lower case. Empty if there is none.
    std::string_view header(const std::string& name) const;
    std::string_view cookie(std::string_view name) const;

    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::map<std::string, std::string> headers;
    std::string body;
    std::string peer;  // the address that it came from
    bool is_from_loopback = false;
};

struct Response {
    int status = 200;
    std::string type = "application/json";
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers;
    // It concerns a local game, which is on no page.
    bool is_local = false;
    // So it must not be stored.
    bool has_a_secret = false;
};

// Thrown to end a request with {"error": message}.
struct Rejection {
    int status = 400;
    std::string message;
    std::string reason{};  // for a program, where the status does not tell enough

    Response response() const;
};

}  // namespace chesshive::web
