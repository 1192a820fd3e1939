#include "web/server.hpp"

// Boost 1.74 uses std::exchange without including it.
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <set>
#include <sstream>

#include "base/failure.hpp"
#include "base/text.hpp"

namespace chesshive::web {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using namespace std::chrono_literals;

constexpr auto news_interval = 200ms;
// Often enough to keep a proxy from closing a quiet stream.
constexpr int intervals_per_heartbeat = 100;

class Connection;

struct Shared {
    Application& application;
    std::set<Connection*> connections;
    int streams = 0;
    std::string news;
    bool is_stopping = false;
    asio::io_context network{1};
    asio::thread_pool writer{1};
    // Two, so that a bot's long think holds up no sign-in.
    asio::thread_pool runners{2};
};

std::string head_of(const Response& response, std::optional<std::size_t> length, bool keeps_alive) {
    const auto reason = http::obsolete_reason(http::int_to_status(response.status));
    std::string head = "HTTP/1.1 " + std::to_string(response.status) + ' ' + std::string{reason};
    const auto add = [&](std::string_view name, std::string_view value) {
        head.append("\r\n").append(name).append(": ").append(value);
    };
    add("Content-Type", response.type);
    if (length) {
        add("Content-Length", std::to_string(*length));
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
        if (is_stream_) {
            is_writing_ ? close() : send(text, &Connection::rest);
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

    void rest() { deadline_.cancel(); }

    void limit_time(std::chrono::seconds limit) {
        deadline_.expires_after(limit);
        deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
            if (const auto self = weak.lock(); self && !cancelled) {
                self->socket_.cancel(cancelled);
            }
        });
    }

    void read_request() {
        parser_.emplace();
        parser_->header_limit(limits::header_bytes);
        parser_->body_limit(limits::body_bytes);
        limit_time(std::chrono::seconds{limits::seconds_for_a_message});
        // The header is read by itself, or this Beast would not hold the body to its limit.
        http::async_read_header(
            socket_, buffer_, *parser_, [self = shared_from_this()](ErrorCode error, std::size_t) {
                error || self->parser_->is_done() ? self->on_request(error) : self->read_body();
            });
    }

    void read_body() {
        http::async_read(
            socket_, buffer_, *parser_,
            [self = shared_from_this()](ErrorCode error, std::size_t) { self->on_request(error); });
    }

    void on_failure(ErrorCode error) {
        if (error == http::error::header_limit) {
            refuse({431, "the header is over " + std::to_string(limits::header_bytes) + " bytes"});
        } else if (error == http::error::body_limit) {
            refuse({413, "the body is over " + std::to_string(limits::body_bytes) + " bytes"});
        } else if (!parser_->got_some()) {
            close();
        } else if (error == asio::error::operation_aborted) {
            refuse({408, "the request came too slowly"});
        } else {
            refuse({400, "the request is not HTTP: " + error.message()});
        }
    }

    Request take_request() {
        auto message = parser_->release();
        Request request{.method = std::string{message.method_string()},
                        .body = std::move(message.body()),
                        .peer = peer_.to_string(),
                        .is_from_loopback = peer_.is_loopback()};
        request.set_target(std::string{message.target()});
        for (const auto& field : message) {
            request.headers[ascii_lower(std::string{field.name_string()})] =
                std::string{field.value()};
        }
        keeps_alive_ = message.keep_alive();
        is_head_ = request.method == "HEAD";
        return request;
    }

    void on_request(ErrorCode error) {
        deadline_.cancel();
        if (error) {
            return on_failure(error);
        }
        Request request = take_request();
        if (request.path == "/events" && request.method == "GET") {
            return open_stream();
        }
        if (const auto response = shared_.application.read(request)) {
            return respond(*response);
        }
        is_obeying_ = true;
        obey(shared_from_this(),
             [&application = shared_.application, request = std::move(request)] {
                 return application.write(request);
             });
    }

    // The connection is handed on whole, so that only the first thread ever destroys it.
    static void obey(std::shared_ptr<Connection> connection, std::function<Turn()> step) {
        Shared& shared = connection->shared_;
        asio::post(shared.writer, [&shared, self = std::move(connection), step = std::move(step),
                                   work = asio::make_work_guard(shared.network)]() mutable {
            Turn turn = step();
            if (turn.errand) {
                asio::post(shared.runners,
                           [turn = std::move(turn), self = std::move(self), work]() mutable {
                               turn.errand();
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
        keeps_alive_ = is_head_ = false;
        respond(rejection.response());
    }

    void respond(const Response& response) {
        keeps_alive_ = keeps_alive_ && !shared_.is_stopping;
        send(
            head_of(response, response.body.size(), keeps_alive_) + (is_head_ ? "" : response.body),
            keeps_alive_ ? &Connection::read_request : &Connection::finish);
    }

    void send(std::string bytes, Step next) {
        outgoing_ = std::move(bytes);
        is_writing_ = true;
        limit_time(std::chrono::seconds{limits::seconds_for_a_message});
        asio::async_write(socket_, asio::buffer(outgoing_),
                          [self = shared_from_this(), next](ErrorCode error, std::size_t) {
                              self->is_writing_ = false;
                              error ? self->close() : (*self.*next)();
                          });
    }

    // Closing with a request still unread would reset the connection, and lose our refusal.
    void finish() {
        ErrorCode gone;
        socket_.shutdown(tcp::socket::shutdown_send, gone);
        deadline_.expires_after(1s);
        deadline_.async_wait([self = shared_from_this()](ErrorCode) { self->close(); });
        drain();
    }

    void drain() {
        buffer_.clear();
        socket_.async_read_some(buffer_.prepare(limits::header_bytes),
                                [self = shared_from_this()](ErrorCode error, std::size_t) {
                                    error ? self->close() : self->drain();
                                });
    }

    Shared& shared_;
    tcp::socket socket_;
    asio::ip::address peer_;
    asio::steady_timer deadline_;
    boost::beast::flat_buffer buffer_;
    std::optional<http::request_parser<http::string_body>> parser_;
    std::string outgoing_;
    bool keeps_alive_ = false;
    bool is_head_ = false;
    bool is_stream_ = false;
    bool is_writing_ = false;
    bool is_obeying_ = false;
};

tcp::endpoint endpoint_of(const std::string& place) {
    const auto colon = place.rfind(':');
    std::string host = place.substr(0, colon == std::string::npos ? 0 : colon);
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
    ErrorCode wrong;
    const auto address =
        asio::ip::make_address(host.empty() || host == "localhost" ? "127.0.0.1" : host, wrong);
    const auto port = parse_number<std::uint16_t>(place.substr(colon + 1));
    if (wrong || !port) {
        throw Failure{ExitCode::Usage, "--listen takes a numeric host and a port: 127.0.0.1:8080"};
    }
    return {address, *port};
}

class Server {
public:
    Server(const std::string& place, Application& application) : shared_{application} {
        try {
            acceptor_ = tcp::acceptor{shared_.network, endpoint_of(place)};
        } catch (const boost::system::system_error& error) {
            throw Failure{ExitCode::Unavailable,
                          "cannot listen on " + place + ": " + error.code().message()};
        }
    }

    void run() {
        begin();
        signals_.async_wait([this](ErrorCode, int) { stop(); });
        accept();
        watch();
        shared_.network.run();
        shared_.runners.join();
        shared_.writer.join();
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    // It may wait for the database, and reads must not. Its failure ends the server.
    void begin() {
        std::ostringstream url;
        url << "http://" << acceptor_.local_endpoint();
        asio::post(shared_.writer, [this, url = url.str()] {
            try {
                shared_.application.on_listening(url);
            } catch (const std::exception&) {
                failure_ = std::current_exception();
                asio::post(shared_.network, [this] { signals_.cancel(); });
            }
        });
    }

    void accept() {
        acceptor_.async_accept([this](ErrorCode error, tcp::socket socket) {
            if (!error) {
                std::make_shared<Connection>(shared_, std::move(socket))->start();
            }
            if (!shared_.is_stopping) {
                accept();
            }
        });
    }

    void watch() {
        asio::post(shared_.writer, [this, work = asio::make_work_guard(shared_.network)] {
            asio::post(shared_.network,
                       [this, news = shared_.application.look_for_news()] { spread(news); });
        });
    }

    void spread(const std::optional<std::string>& news) {
        if (news) {
            shared_.news = "data: " + std::string{trim(*news)} + "\n\n";
        }
        if (news || ++intervals_ % intervals_per_heartbeat == 0) {
            for (Connection* const each : shared_.connections) {
                each->tell(news ? shared_.news : ":\n\n");
            }
        }
        if (!shared_.is_stopping) {
            timer_.expires_after(news_interval);
            timer_.async_wait([this](ErrorCode) { watch(); });
        }
    }

    void stop() {
        shared_.is_stopping = true;
        acceptor_.close();
        for (Connection* const each : shared_.connections) {
            each->stop();
        }
    }

    Shared shared_;
    tcp::acceptor acceptor_{shared_.network};
    asio::steady_timer timer_{shared_.network};
    asio::signal_set signals_{shared_.network, SIGINT, SIGTERM};
    unsigned intervals_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

void serve(const std::string& place, Application& application) {
    Server{place, application}.run();
}

}  // namespace chesshive::web
