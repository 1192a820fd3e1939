#include "web/server.hpp"

#include <sstream>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "web/connection.hpp"

namespace chesshive::web {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using namespace std::chrono_literals;

constexpr auto news_interval = 200ms;
constexpr auto change_interval = 15ms;
constexpr auto accept_interval = 50ms;
// Often enough to keep a proxy from closing a quiet stream.
constexpr int intervals_per_heartbeat = 100;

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
        spread_changes();
        while (!survive([this] { shared_.network.run(); })) {
        }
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

    // When descriptors have run out, an accept fails at once, and so would the next.
    void accept() {
        acceptor_.async_accept([this](ErrorCode error, tcp::socket socket) {
            if (shared_.is_stopping) {
                return;
            }
            if (!error) {
                survive([&] { start_connection(shared_, std::move(socket)); });
            }
            error || is_full() ? accept_later() : accept();
        });
    }

    bool is_full() const {
        return std::ssize(shared_.connections) >= limits::connections + limits::connections_refused;
    }

    void accept_later() {
        pause_.expires_after(accept_interval);
        pause_.async_wait([this](ErrorCode) {
            if (!shared_.is_stopping) {
                is_full() ? accept_later() : accept();
            }
        });
    }

    void watch() {
        asio::post(shared_.writer, [this, work = asio::make_work_guard(shared_.network)] {
            std::optional<std::string> news;
            survive([&] { news = shared_.application.look_for_news(); });
            asio::post(shared_.network, [this, news = std::move(news)] { spread(news); });
        });
    }

    void spread(const std::optional<std::string>& news) {
        if (!shared_.is_stopping) {
            timer_.expires_after(news_interval);
            timer_.async_wait([this](ErrorCode) { watch(); });
        }
        if (news) {
            shared_.news = "data: " + std::string{trim(*news)} + "\n\n";
        }
        if (news || ++intervals_ % intervals_per_heartbeat == 0) {
            tell_streams(shared_, news ? shared_.news : ":\n\n");
        }
    }

    void spread_changes() {
        survive([this] {
            if (const auto changes = shared_.application.look_for_changes()) {
                tell_streams(shared_, "event: change\ndata: " + *changes + "\n\n");
            }
        });
        change_timer_.expires_after(shared_.streams > 0 ? change_interval : news_interval);
        change_timer_.async_wait([this](ErrorCode) {
            if (!shared_.is_stopping) {
                spread_changes();
            }
        });
    }

    void stop() {
        shared_.is_stopping = true;
        acceptor_.close();
        stop_connections(shared_);
    }

    Shared shared_;
    tcp::acceptor acceptor_{shared_.network};
    asio::steady_timer timer_{shared_.network};
    asio::steady_timer change_timer_{shared_.network};
    asio::steady_timer pause_{shared_.network};
    asio::signal_set signals_{shared_.network, SIGINT, SIGTERM};
    unsigned intervals_ = 0;
    std::exception_ptr failure_;
};

}  // namespace

void serve(const std::string& place, Application& application) {
    Server{place, application}.run();
}

}  // namespace chesshive::web
