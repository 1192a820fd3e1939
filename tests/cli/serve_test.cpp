// The real server: while another process holds the write lock, and with requests and faults that
// must not end it.
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <regex>
#include <thread>

#include "store/db/database.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "web/server.hpp"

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
        say(request);
    }

    void say(const std::string& bytes) const {
        REQUIRE(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes));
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
            REQUIRE_THAT(get(target), Catch::Matchers::StartsWith("HTTP/1.1 200"));
        }
    }

    Sysop sysop;
    std::uint16_t port = Loopback{}.take_a_port();
    std::optional<Process> server;
    store::Database database{sysop.home / "chesshive.db", store::Database::Open::Existing};
    std::optional<store::Transaction> writing;
};

TEST_CASE_METHOD(Served, "a client that expects 100 Continue is sent it, once") {
    start();
    const std::string body = R"({"game_id": 1, "move_notation": "e4"})";
    std::string head = request("POST /api?endpoint=move", body);
    head.resize(head.size() - body.size() - 2);
    Loopback connection;
    connection.ask(port, head + "Expect: 100-Continue\r\n\r\n");
    CHECK(connection.answer(0) == "HTTP/1.1 100 Continue\r\n\r\n");
    connection.say(body.substr(0, 5));
    connection.say(body.substr(5));
    CHECK(connection.answer().starts_with("HTTP/1.1 200"));

    Loopback too_long;
    too_long.ask(port,
                 "POST /api HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9999\r\n\r\n");
    CHECK(too_long.answer().starts_with("HTTP/1.1 413"));
}

TEST_CASE_METHOD(Served, "every answer has a date, and a target may be a whole URL") {
    start();
    const std::regex date{R"(\r\nDate: [A-Z]\w\w, \d\d [A-Z]\w\w \d{4} \d\d:\d\d:\d\d GMT\r\n)"};
    for (const auto& [target, status] :
         std::map<std::string, std::string>{{"http://bbs.example/games/1.html", "200"},
                                            {"HTTPS://bbs.example:8443", "200"},
                                            {"http://bbs.example/api?endpoint=game&id=1", "200"},
                                            {"/api?endpoint=games&from=http://a/b", "200"},
                                            {"http://bbs.example/../chesshive.conf", "404"},
                                            {"http", "404"}}) {
        INFO(target);
        const std::string answer = get(target);
        CHECK(answer.starts_with("HTTP/1.1 " + status));
        CHECK(std::regex_search(answer, date));
    }
}

TEST_CASE_METHOD(Served, "a question about oneself is answered with 401 if there is no player") {
    start();
    for (const std::string endpoint : {"club", "credits", "inbox", "my-games"}) {
        Loopback connection;
        connection.ask(port, "GET /api?endpoint=" + endpoint + " HTTP/1.0\r\n\r\n");
        CHECK_CONTAINS(connection.answer(), "HTTP/1.1 401");
    }
}

TEST_CASE_METHOD(Served, "a 304 claims no length, and its connection goes on") {
    start();
    Loopback connection;
    connection.ask(port, "GET / HTTP/1.1\r\nIf-None-Match: *\r\n\r\n");
    const std::string answer = connection.answer(0);
    CHECK(answer.starts_with("HTTP/1.1 304"));
    CHECK_CONTAINS(answer, "ETag: ");
    CHECK_LACKS(answer, "Content-Length");
    connection.say(request("GET /"));
    CHECK(connection.answer().starts_with("HTTP/1.1 200"));
}

TEST_CASE_METHOD(Served, "reads are answered while a run writes and posts wait for it") {
    SECTION("at a server that was there first") {
        start();
        Loopback first;
        post_a_move(first, 5);
        REQUIRE_THAT(first.answer(), Catch::Matchers::StartsWith("HTTP/1.1 200"));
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
        CHECK_THAT(each.answer(), Catch::Matchers::StartsWith("HTTP/1.1 200"));
    }
    CHECK_CONTAINS(get("/api?endpoint=game&id=1"), "e2e4");
}

std::string answer_to(std::uint16_t port, const std::string& request) {
    Loopback connection;
    connection.ask(port, request);
    return connection.answer();
}

int status_of(const std::string& answer) {
    return answer.starts_with("HTTP/1.1 ") ? std::stoi(answer.substr(9, 3)) : 0;
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (; times > 0; --times) {
        all += text;
    }
    return all;
}

const std::string chunked_post =
    "POST /api?endpoint=move HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n";
const std::string vouching =
    "X-ChessHive-User: Ann\r\nX-ChessHive-Secret: a-secret-for-the-tests\r\n";
const std::string chunked_move =
    "d;a=b\r\n{\"game_id\":1,\r\n15\r\n\"move_notation\":\"e4\"}\r\n0\r\n";

TEST_CASE_METHOD(Served, "each request past a limit is refused, and the server goes on") {
    start();
    const std::string get = "GET / HTTP/1.1\r\nConnection: close\r\n";
    const std::vector<std::pair<std::string, int>> cases{
        {chunked_post + "\r\n0\r\nA: " + std::string(70'000, 'a') + "\r\n\r\n", 413},
        {chunked_post + "\r\n0\r\n" + repeated("A: b\r\n", 6'000) + "\r\n", 413},
        {chunked_post + "\r\n1;" + std::string(40'000, 'a'), 413},
        {chunked_post + "\r\n" + repeated("1;" + std::string(100, 'a') + "\r\n \r\n", 400), 413},
        {chunked_post + "\r\n" + repeated("1\r\n \r\n", 4'097), 413},
        {chunked_post + "\r\n" + std::string(20, 'f') + "\r\n", 400},
        {chunked_post + "\r\n" + chunked_move + vouching + "\r\n", 401},
        {get + "A: b" + repeated("\r\n " + std::string(100, 'b'), 60) + "\r\n\r\n", 431},
        {get + repeated("A: b\r\n", 100) + "\r\n", 431},
        {get + repeated("A: b\r\n", 99) + "\r\n", 200},
        {request("GET /" + std::string(9'000, 'a')), 431},
        {request("GET /" + std::string(5'000, 'a')), 404},
        {request("GET /?" + repeated("a&", 100)), 414},
        {request("GET /%ff%00%\xff"), 404},
        {request("GET /api?endpoint=%ff"), 404},
        {request("GET /api?endpoint=game&id=%ff%00"), 400},
        {request("POST /api?endpoint=move", std::string(4'096, '[')), 400},
        {request("POST /api?endpoint=move",
                 "{\"a\":" + std::string(2'000, '[') + std::string(2'000, ']') + '}'),
         400},
        {chunked_post + vouching + "\r\n" + chunked_move + "A: b\r\n\r\n", 200}};
    for (const auto& [bytes, status] : cases) {
        const std::string answer = answer_to(port, bytes);
        INFO(bytes.substr(0, 160) << answer.substr(0, 600));
        CHECK(status_of(answer) == status);
    }
    check_reads();
}

TEST_CASE_METHOD(Served, "long responses that nobody takes are held only up to a limit") {
    write_file(sysop.home / "site/long.pgn", std::string(web::limits::unsent_bytes * 2 / 3, 'a'));
    start();
    std::optional<Loopback> slow{std::in_place};
    slow->ask(port, request("GET /long.pgn"));
    CHECK(status_of(slow->answer()) == 200);
    CHECK(status_of(get("/long.pgn")) == 503);
    check_reads();
    slow.reset();
    check_reads();
    CHECK(status_of(get("/long.pgn")) == 200);
}

TEST_CASE_METHOD(Served,
                 "a server that has run out of descriptors serves again when they are free") {
    auto words = sysop.command({"serve", "--listen", fmt::format("127.0.0.1:{}", port)});
    words.insert(words.begin(), {"prlimit", "--nofile=40"});
    server.emplace(Invocation{words});
    check_reads();
    Loopback last;
    {
        std::array<Loopback, 60> idle;
        for (auto& each : idle) {
            each.ask(port, "");
        }
        last.ask(port, request("GET /api?endpoint=games"));
        CHECK(last.answer(MSG_DONTWAIT).empty());
    }
    CHECK(status_of(last.answer()) == 200);
}

// What the parser makes of some bytes that come in pieces.
std::string parsed_from(std::string_view bytes, const std::function<std::size_t()>& piece) {
    web::RequestParser parser;
    std::string made;
    try {
        while (!bytes.empty()) {
            const auto some = bytes.substr(0, piece());
            bytes.remove_prefix(some.size());
            parser.add(some);
            while (const auto parsed = parser.next()) {
                const auto& request = parsed->request;
                made +=
                    fmt::format("{} {} {};", request.path, request.headers.size(), request.body);
            }
        }
    } catch (const web::Rejection&) {
        made += "refused";
    }
    return made;
}

TEST_CASE("a request is the same however its bytes are split, and damage only has it refused") {
    const std::string bytes = chunked_post + "\r\n0\r\n\r\n" + chunked_post + "\r\n" +
                              chunked_move +
                              "Cookie: a=b\r\n\r\nPOST /x HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}";
    for (const std::size_t size : {1, 2, 3, 7, 4'096}) {
        CHECK(parsed_from(bytes, [&] { return size; }) ==
              R"(/api 2 ;/api 2 {"game_id":1,"move_notation":"e4"};/x 1 {};)");
    }
    CHECK(parsed_from(chunked_post + "\r\n" + repeated("1\r\na\r\n", 4'096) + "0\r\n\r\n",
                      [] { return 4'096; }) == "/api 2 " + std::string(4'096, 'a') + ';');

    std::mt19937 random{GENERATE(1U, 2U)};
    for (int round = 0; round < 2'000; ++round) {
        constexpr std::string_view odd{"\r\n\r\n \t;=\":0f\0\xff", 14};
        std::string damaged = bytes;
        for (auto left = 1 + random() % 3; left > 0; --left) {
            const auto at = random() % damaged.size();
            const auto gone = random() % 3;
            damaged.replace(at, gone, odd.substr(random() % odd.size(), 1 + round % 2));
        }
        REQUIRE_NOTHROW(parsed_from(damaged, [&] { return 1 + random() % 9; }));
    }
}

// Fails at the step that a request's path names.
struct Failing : web::Application {
    void on_listening(const std::string& /*url*/) override {}

    std::optional<web::Response> read(const web::Request& request) override {
        fail_if(request.path == "/read");
        return std::nullopt;
    }

    web::Turn write(const web::Request& request) override {
        fail_if(request.path == "/write");
        return {.deferred = [request] { fail_if(request.path == "/errand"); },
                .resume =
                    [request] {
                        fail_if(request.path == "/resume");
                        return web::Turn{};
                    }};
    }

    std::optional<std::string> look_for_news() override {
        fail_if(!std::exchange(has_looked, true));
        return "news";
    }

    std::optional<std::string> look_for_changes() override { return std::nullopt; }

    static void fail_if(bool fails) {
        if (fails) {
            throw web::Rejection{};  // which is no std::exception
        }
    }

    bool has_looked = false;
};

TEST_CASE("an exception on any of the server's threads ends only its request") {
    Failing application;
    const auto port = Loopback{}.take_a_port();
    std::thread server{[&] { web::serve(fmt::format("127.0.0.1:{}", port), application); }};
    for (const std::string path : {"/read", "/write", "/errand", "/resume", "/well"}) {
        CHECK(status_of(answer_to(port, Served::request("GET " + path))) ==
              (path == "/well" ? 200 : 500));
    }
    Loopback stream;
    stream.ask(port, "GET /events HTTP/1.1\r\n\r\n");
    const std::string first = stream.answer(0);
    CHECK_CONTAINS(first + stream.answer(0), "data: news");
    CHECK(std::raise(SIGTERM) == 0);
    server.join();
}

}  // namespace
}  // namespace chesshive::test
