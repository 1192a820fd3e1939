// The real server, while another process holds the write lock.
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

#include "store/database.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"

namespace chesshive::test {
namespace {

// A socket on the loopback, which gives up on an answer long before the database does on a lock.
class Loopback {
public:
    Loopback() {
        const timeval patience{20, 0};
        ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    }
    Loopback(const Loopback&) = delete;
    Loopback& operator=(const Loopback&) = delete;
    ~Loopback() { ::close(socket_); }

    std::uint16_t take_a_port() {
        socklen_t size = sizeof place_;
        REQUIRE(::bind(socket_, place(), size) == 0);
        REQUIRE(::getsockname(socket_, place(), &size) == 0);
        return ntohs(place_.sin_port);
    }

    void ask(std::uint16_t port, const std::string& request) {
        place_.sin_port = htons(port);
        for (int tries = 0; ::connect(socket_, place(), sizeof place_) != 0; ++tries) {
            REQUIRE(tries < 2'000);
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
        REQUIRE(::send(socket_, request.data(), request.size(), 0) == std::ssize(request));
    }

    std::string answer(int flags = MSG_WAITALL) {
        std::string bytes(1 << 16, '\0');
        bytes.resize(std::max<ssize_t>(::recv(socket_, bytes.data(), bytes.size(), flags), 0));
        return bytes;
    }

private:
    sockaddr* place() { return reinterpret_cast<sockaddr*>(&place_); }

    int socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    sockaddr_in place_{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
};

struct Served {
    Served() {
        sysop.configure("web_secret = a-secret-for-the-tests");
        sysop({"run"});
    }

    void start() {
        server.emplace(
            Invocation{sysop.command({"serve", "--listen", fmt::format("127.0.0.1:{}", port)})});
    }

    void lock() { writing.emplace(database, store::Transaction::Kind::Write); }

    static std::string request(std::string_view line, const std::string& body = "") {
        return fmt::format(
            "{} HTTP/1.1\r\nConnection: close\r\nX-ChessHive-User: Caller {}\r\n"
            "X-ChessHive-Secret: a-secret-for-the-tests\r\nContent-Length: {}\r\n\r\n{}",
            line, std::hash<std::string>{}(body), body.size(), body);
    }

    std::string get(const std::string& target) const {
        Loopback connection;
        connection.ask(port, request("GET " + target));
        return connection.answer();
    }

    void post_a_move(Loopback& connection, int game) const {
        connection.ask(port, request("POST /api?endpoint=move",
                                     Json{{"game_id", game}, {"move_notation", "e4"}}.dump()));
    }

    void check_reads() const {
        for (const char* const target :
             {"/index.html", "/api?endpoint=games", "/api?endpoint=game&id=1",
              "/api?endpoint=leaderboard", "/api?endpoint=credits", "/api?endpoint=puzzle"}) {
            INFO(target);
            REQUIRE_THAT(get(target), Catch::StartsWith("HTTP/1.1 200"));
        }
    }

    Sysop sysop;
    std::uint16_t port = Loopback{}.take_a_port();
    std::optional<Process> server;
    store::Database database{sysop.home / "chesshive.db", store::Database::Open::Existing};
    std::optional<store::Transaction> writing;
};

TEST_CASE_METHOD(Served, "reads are answered while a run writes and posts wait for it") {
    SECTION("at a server that was there first") {
        start();
        Loopback first;
        post_a_move(first, 5);
        REQUIRE_THAT(first.answer(), Catch::StartsWith("HTTP/1.1 200"));
        lock();
    }
    SECTION("at one that starts meanwhile") {
        lock();
        start();
    }
    check_reads();
    std::array<Loopback, 4> posts;
    for (int game = 0; auto& each : posts) {
        post_a_move(each, ++game);
    }
    check_reads();
    for (auto& each : posts) {
        CHECK(each.answer(MSG_DONTWAIT).empty());
    }

    writing.reset();
    for (auto& each : posts) {
        CHECK_THAT(each.answer(), Catch::StartsWith("HTTP/1.1 200"));
    }
    CHECK_CONTAINS(get("/api?endpoint=game&id=1"), "e2e4");
}

}  // namespace
}  // namespace chesshive::test
