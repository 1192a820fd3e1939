// What people see of a node besides its replies: its names, and its post in an echo.
#include "base/files.hpp"
#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

// The raw text of what a run posts in an area.
std::vector<std::string> posts_of_a_run(const Sysop& sysop, const std::string& area) {
    sysop({"run"});
    std::vector<std::string> posts;
    for (const auto& file : ftn::finished_files(sysop.home / "outbox/999.1.100.0")) {
        const auto packet = ftn::read_packet(read_file(file));
        for (const auto& message : packet->messages) {
            if (message.text.starts_with("AREA:" + area)) {
                posts.push_back(message.text);
            }
        }
        remove(file);
    }
    return posts;
}

TEST_CASE("the BBS and its sysop are named on the pages and in origin lines, as text") {
    const Sysop sysop;
    sysop({"run"});
    sysop.configure("bbs_name = Rook & <Roll> (1:2/3)");
    sysop.configure("sysop_name = " + std::string(60, 'A'));
    posts_of_a_run(sysop, "");
    sysop({"move", "1", "e4", "--player", "Ann"});
    const std::string post = posts_of_a_run(sysop, "COMMCHESS_SYNC").at(0);
    const std::string origin{
        cut(std::string_view{post}.substr(post.find(" * Origin")), '\r').first};
    CHECK_CONTAINS(origin, "ChessHive at Rook & <Roll> (1:2/3), sysop AAA");
    CHECK(origin.ends_with("A (999:1/100.9)"));
    CHECK(origin.size() <= 79);
    CHECK_CONTAINS(read_file(sysop.home / "site/games/2.html"), "Rook &amp; &lt;Roll&gt;");
}

TEST_CASE("the news is posted once a period, with each result once") {
    const int days = GENERATE(1, 7);
    Sysop sysop;
    CHECK(posts_of_a_run(sysop, "CHESS").empty());
    sysop.configure("news_echo = chess");
    sysop.configure(days == 1 ? "news_period = Daily" : "");
    const std::string first = posts_of_a_run(sysop, "CHESS").at(0);
    CHECK_CONTAINS(first, "MOVE 1");
    CHECK_CONTAINS(first, "ChessHive at 999:1/100.9");
    CHECK_CONTAINS(first, std::string{trim(sysop({"invite"}))});

    sysop.now += 1h;
    for (const std::string move : {"f3", "e5", "g4", "Qh4#"}) {
        sysop({"move", "1", move, "--player", "Player of " + move});
    }
    sysop.now += (days - 1) * 24h;
    CHECK(posts_of_a_run(sysop, "CHESS").empty());
    sysop.now += 24h;
    CHECK_CONTAINS(posts_of_a_run(sysop, "CHESS").at(0), "Game 1 has ended");
    sysop.now += days * 24h;
    CHECK(posts_of_a_run(sysop, "CHESS").at(0).find("Game 1 has ended") == std::string::npos);
}

}  // namespace
}  // namespace chesshive::test
