#include "web/connection.hpp"

#include <fmt/chrono.h>

#include <boost/asio/write.hpp>
#include <boost/beast/http/status.hpp>

namespace chesshive::web {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

Response fault() {
    return Rejection{500, "this node has a fault"}.response();
}

std::string head_of(const Response& response, std::optional<std::size_t> length, bool keeps_alive) {
    const auto reason = http::obsolete_reason(http::int_to_status(response.status));
    std::string head = "HTTP/1.1 " + std::to_string(response.status) + ' ' + std::string{reason};
    const auto add = [&](std::string_view name, std::string_view value) {
        head.append("\r\n").append(name).append(": ").append(value);
    };
    add("Date", fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr))));
    // A cache would take a 304's fields for those of the page that it holds.
    if (response.status != 304) {
        add("Content-Type", response.type);
        if (length) {
            add("Content-Length", std::to_string(*length));
        }
    }
    add("Connection", keeps_alive ? "keep-alive" : "close");
    add("Cache-Control", "private, no-cache");
    add("X-Content-Type-Options", "nosniff");
    add("Referrer-Policy", "same-origin");
    add("Content-Security-Policy", "frame-ancestors 'self'");
    for (const auto& [name, value] : response.headers) {
        add(name, value);
    }
    return head + "\r\n\r\n";
}

}  // namespace

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Shared& shared, tcp::socket socket)
        : shared_(shared), socket_(std::move(socket)), deadline_(shared.network) {
        shared_.connections.insert(this);
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() {
        shared_.connections.erase(this);
        shared_.streams -= is_stream_ ? 1 : 0;
        shared_.unsent_bytes -= outgoing_.size();
    }

    void start() {
        ErrorCode gone;
        peer_ = socket_.remote_endpoint(gone).address();
        socket_.set_option(tcp::no_delay{true}, gone);
        std::ssize(shared_.connections) > limits::connections
            ? refuse({503, "there are too many connections"})
            : read_request();
    }

    // A stream whose reader has fallen behind is closed. Its browser connects again.
    void tell(const std::string& text) {
        if (!is_stream_) {
            return;
        }
        untold_ += text;
        if (outgoing_.empty()) {
            rest();
        } else if (untold_.size() > limits::short_response_bytes) {
            close();
        }
    }

    // A request that is being obeyed is still answered.
    void stop() {
        if (!is_obeying_) {
            close();
        }
    }

private:
    using Step = void (Connection::*)();

    void close() {
        ErrorCode gone;
        socket_.close(gone);
        deadline_.cancel();
    }

    void rest() {
        untold_.empty() ? void(deadline_.cancel())
                        : send(std::exchange(untold_, {}), &Connection::rest);
    }

    // A read that has ended cannot be cancelled, so the next one looks at the time too.
    void limit_time() {
        deadline_.expires_after(std::chrono::seconds{limits::seconds_for_a_message});
        deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
            if (const auto self = weak.lock(); self && !cancelled && self->is_late()) {
                self->outgoing_.empty() ? void(self->socket_.cancel(cancelled)) : self->close();
            }
        });
    }

    bool is_late() const { return deadline_.expiry() <= std::chrono::steady_clock::now(); }

    void read_request() {
        is_head_ = false;
        limit_time();
        parse();
    }

    void parse() {
        std::optional<RequestParser::Parsed> parsed;
        try {
            parsed = parser_.next();
        } catch (const Rejection& rejection) {
            return refuse(rejection);
        }
        if (parsed) {
            keeps_alive_ = parsed->keeps_alive;
            return on_request(std::move(parsed->request));
        }
        if (parser_.take_wish_to_continue()) {
            return send_in_the_time_left("HTTP/1.1 100 Continue\r\n\r\n", &Connection::parse);
        }
        socket_.async_read_some(asio::buffer(incoming_),
                                std::bind_front(&Connection::on_bytes, shared_from_this()));
    }

    void on_bytes(ErrorCode error, std::size_t count) {
        parser_.add({incoming_.data(), count});
        if (!error && !is_late()) {
            parse();
        } else if (!parser_.has_begun()) {
            close();
        } else if (is_late()) {
            refuse({408, "the request came too slowly"});
        } else {
            refuse({400, "the request is not HTTP: it ends early"});
        }
    }

    void on_request(Request request) {
        deadline_.cancel();
        request.peer = peer_.to_string();
        request.is_from_loopback = peer_.is_loopback();
        is_head_ = request.method == "HEAD";
        if (request.path == "/events" && request.method == "GET") {
            return open_stream();
        }
        std::optional<Response> response;
        if (!survive([&] { response = shared_.application.read(request); })) {
            response = fault();
        }
        if (response) {
            return has_room_for(*response) ? respond(*response)
                                           : refuse({503, "too much is waiting to be sent"});
        }
        is_obeying_ = true;
        obey(shared_from_this(),
             [&application = shared_.application, request = std::move(request)] {
                 return application.write(request);
             });
    }

    bool has_room_for(const Response& response) const {
        const std::size_t size = is_head_ ? 0 : response.body.size();
        return size <= limits::short_response_bytes || shared_.unsent_bytes == 0 ||
               shared_.unsent_bytes + size <= limits::unsent_bytes;
    }

    // The connection is handed on whole, so that only the first thread ever destroys it.
    static void obey(std::shared_ptr<Connection> connection, std::function<Turn()> step) {
        Shared& shared = connection->shared_;
        asio::post(shared.writer, [&shared, self = std::move(connection), step = std::move(step),
                                   work = asio::make_work_guard(shared.network)]() mutable {
            Turn turn;
            if (!survive([&] { turn = step(); })) {
                turn = {fault()};
            }
            if (turn.deferred) {
                asio::post(shared.runners,
                           [turn = std::move(turn), self = std::move(self), work]() mutable {
                               if (!survive(turn.deferred)) {
                                   turn.resume = [] { return Turn{fault()}; };
                               }
                               obey(std::move(self), std::move(turn.resume));
                           });
            } else {
                asio::post(shared.network,
                           [response = std::move(turn.response), self = std::move(self)] {
                               self->is_obeying_ = false;
                               self->respond(response);
                           });
            }
        });
    }

    void open_stream() {
        if (shared_.streams >= limits::connections / 2) {
            return refuse({503, "there are too many event streams"});
        }
        is_stream_ = true;
        ++shared_.streams;
        const Response head{200, "text/event-stream", "", {{"X-Accel-Buffering", "no"}}};
        send(head_of(head, std::nullopt, false) + shared_.news, &Connection::rest);
        drain();
    }

    void refuse(const Rejection& rejection) {
        keeps_alive_ = false;
        respond(rejection.response());
    }

    void respond(const Response& response) {
        keeps_alive_ = keeps_alive_ && !shared_.is_stopping;
        send(
            head_of(response, response.body.size(), keeps_alive_) + (is_head_ ? "" : response.body),
            keeps_alive_ ? &Connection::read_request : &Connection::finish);
    }

    void send(std::string bytes, Step next) {
        limit_time();
        send_in_the_time_left(std::move(bytes), next);
    }

    void send_in_the_time_left(std::string bytes, Step next) {
        outgoing_ = std::move(bytes);
        shared_.unsent_bytes += outgoing_.size();
        asio::async_write(socket_, asio::buffer(outgoing_),
                          [self = shared_from_this(), next](ErrorCode error, std::size_t) {
                              self->shared_.unsent_bytes -=
                                  std::exchange(self->outgoing_, {}).size();
                              error ? self->close() : (*self.*next)();
                          });
    }

    // Closing with a request still unread would reset the connection, and lose our refusal.
    void finish() {
        ErrorCode gone;
        socket_.shutdown(tcp::socket::shutdown_send, gone);
        deadline_.expires_after(std::chrono::seconds{1});
        deadline_.async_wait([self = shared_from_this()](ErrorCode) { self->close(); });
        drain();
    }

    void drain() {
        socket_.async_read_some(asio::buffer(incoming_),
                                [self = shared_from_this()](ErrorCode error, std::size_t) {
                                    error ? self->close() : self->drain();
                                });
    }

    Shared& shared_;
    tcp::socket socket_;
    asio::ip::address peer_;
    asio::steady_timer deadline_;
    std::array<char, 4'096> incoming_{};
    RequestParser parser_;
    std::string outgoing_;  // empty unless it is being written
    std::string untold_;    // news that waits behind it
    bool keeps_alive_ = false;
    bool is_head_ = false;
    bool is_stream_ = false;
    bool is_obeying_ = false;
};

void start_connection(Shared& shared, tcp::socket socket) {
    std::make_shared<Connection>(shared, std::move(socket))->start();
}

void tell_streams(const Shared& shared, const std::string& text) {
    for (Connection* const each : shared.connections) {
        each->tell(text);
    }
}

void stop_connections(const Shared& shared) {
    for (Connection* const each : shared.connections) {
        each->stop();
    }
}

}  // namespace chesshive::web
