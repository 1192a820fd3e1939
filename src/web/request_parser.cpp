#include "web/request_parser.hpp"

// Boost 1.74 uses std::exchange without including it.
#include <utility>

// Beast 1.74 asserts, wrongly, that the end of an empty chunked body does not come byte by byte.
#define BOOST_DISABLE_ASSERTS
#include <fmt/core.h>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/text.hpp"

namespace chesshive::web {
namespace {

namespace http = boost::beast::http;

Rejection header_too_long() {
    return {431, fmt::format("the header is over {} bytes", limits::header_bytes)};
}

Rejection chunks_too_long() {
    return {413,
            fmt::format("the chunks and their trailers are over {} bytes", limits::chunked_bytes)};
}

Request request_with(const http::request_header<>& header) {
    if (std::distance(header.begin(), header.end()) > limits::fields) {
        throw Rejection{431, fmt::format("the header has over {} fields", limits::fields)};
    }
    if (std::ranges::count(header.target(), '&') >= limits::fields) {
        throw Rejection{414, fmt::format("the query has over {} fields", limits::fields)};
    }
    Request request{.method = std::string{header.method_string()}};
    for (const auto& field : header) {
        request.headers[ascii_lower(std::string{field.name_string()})] = std::string{field.value()};
    }
    request.set_target(std::string{header.target()});
    return request;
}

// RFC 9110, 10.1.1. A client of HTTP/1.0 would not understand the interim answer.
bool expects_continue(const http::request_header<>& header) {
    return header.version() >= 11 &&
           equal_ignoring_case(std::string{header[http::field::expect]}, "100-continue");
}

}  // namespace

struct RequestParser::Message {
    Message() {
        parser.header_limit(limits::header_bytes);
        parser.body_limit(limits::body_bytes);
    }

    http::request_parser<http::string_body> parser;
    std::optional<Parsed> head;
    std::size_t room = limits::header_bytes;  // for the rest of the header, and then of the body
};

RequestParser::RequestParser() = default;
RequestParser::~RequestParser() = default;

// The parser is shown no more than there is room for. Says whether it can go on.
bool RequestParser::parse_some() {
    auto& [parser, head, room] = *message_;
    const std::size_t shown = std::min(unread_.size(), room);
    boost::system::error_code error = http::error::need_more;
    const std::size_t used =
        shown == 0 ? 0 : parser.put(boost::asio::const_buffer{unread_.data(), shown}, error);
    if (error == http::error::header_limit || (error == http::error::need_more && shown == room)) {
        throw head ? chunks_too_long() : header_too_long();
    }
    if (error == http::error::body_limit) {
        throw Rejection{413, fmt::format("the body is over {} bytes", limits::body_bytes)};
    }
    if (error && error != http::error::need_more) {
        throw Rejection{400, "the request is not HTTP: " + error.message()};
    }
    unread_.erase(0, used);
    room -= used;
    if (!head && parser.is_header_done()) {
        head = {request_with(parser.get()), parser.keep_alive()};
        room = limits::chunked_bytes;
        is_client_waiting_ = expects_continue(parser.get());
    }
    return !error;
}

std::optional<RequestParser::Parsed> RequestParser::next() {
    if (!has_begun()) {
        return std::nullopt;
    }
    try {
        if (!message_) {
            message_ = std::make_unique<Message>();
        }
        while (!message_->parser.is_done()) {
            if (!parse_some()) {
                return std::nullopt;
            }
        }
    } catch (const Rejection&) {
        // Its fields may be many, and its connection lingers.
        message_.reset();
        throw;
    }
    is_client_waiting_ = false;
    const auto whole = std::move(message_);
    whole->head->request.body = std::move(whole->parser.get().body());
    return std::move(whole->head);
}

}  // namespace chesshive::web
