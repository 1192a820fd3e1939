// Makes requests of the bytes of one connection, in bounded memory, however those bytes are split.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "web/http.hpp"

namespace chesshive::web {

namespace limits {

// Several times what a browser sends, with cookies.
constexpr std::uint32_t header_bytes = 8'192;
// Of a header's fields, and of a query's. Each takes far more memory than it has bytes.
constexpr int fields = 100;
constexpr std::uint64_t body_bytes = 4'096;
// A chunked body with its sizes, extensions and trailers. The longest body fits in chunks of a
// byte.
constexpr std::size_t chunked_bytes = 32'768;

}  // namespace limits

class RequestParser {
public:
    struct Parsed {
        Request request;
        bool keeps_alive = false;
    };

    RequestParser();
    ~RequestParser();

    void add(std::string_view bytes) { unread_ += bytes; }
    // Nothing until more bytes come. It throws a Rejection, after which the connection must end.
    // Trailers are dropped: a proxy that strips a header may not look for it there.
    std::optional<Parsed> next();
    // Whether any of a further request has come.
    bool has_begun() const { return message_ || !unread_.empty(); }
    // True once, if the client holds its body back until it is sent "100 Continue".
    bool take_wish_to_continue() { return std::exchange(is_client_waiting_, false); }

private:
    struct Message;

    bool parse_some();

    std::string unread_;
    std::unique_ptr<Message> message_;
    bool is_client_waiting_ = false;
};

}  // namespace chesshive::web
