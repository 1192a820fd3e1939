#include "web/http.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"

namespace chesshive::web {
namespace {

std::string percent_decoded(std::string_view text, char plus) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = text[at] == '%' && at + 2 < text.size()
                              ? parse_number<unsigned char>(text.substr(at + 1, 2), 16)
                              : std::nullopt;
        decoded += byte ? static_cast<char>(*byte) : text[at] == '+' ? plus : text[at];
        at += byte ? 2 : 0;
    }
    return decoded;
}

}  // namespace

void Request::set_target(std::string_view target) {
    auto [before, after] = cut(target, '?');
    // RFC 9112, 3.2.2: a target may be a whole URL, whose host then counts in place of the header.
    if (const auto scheme = ascii_lower(before.substr(0, before.find("://")));
        before.size() > scheme.size() && (scheme == "http" || scheme == "https")) {
        before.remove_prefix(scheme.size() + 3);
        const auto host = cut(before, '/').first;
        headers["host"] = host;
        before = host == before ? "/" : before.substr(host.size());
    }
    path = percent_decoded(before, '+');
    for (const auto pair : split(after, '&')) {
        const auto [name, value] = cut(pair, '=');
        query[percent_decoded(name, ' ')] = percent_decoded(value, ' ');
    }
}

std::optional<std::string> Request::parameter(const std::string& name) const {
    const auto found = query.find(name);
    return found == query.end() ? std::nullopt : std::optional{found->second};
}

std::string_view Request::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view{} : found->second;
}

std::string_view Request::cookie(std::string_view name) const {
    for (const auto pair : split(header("cookie"), ';')) {
        if (const auto [key, value] = cut(trim(pair), '='); key == name) {
            return value;
        }
    }
    return {};
}

Response Rejection::response() const {
    Json object{{"error", message}};
    if (!reason.empty()) {
        object["reason"] = reason;
    }
    Response response{.status = status, .body = render::json_text(object)};
    if (status == 429 || status == 503) {
        response.headers.emplace_back("Retry-After", "60");
    }
    return response;
}

}  // namespace chesshive::web
