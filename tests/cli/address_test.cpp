// A node with several addresses, and one that moves.
#include <boost/algorithm/string/replace.hpp>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "sysop/sysop.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

void change_address(Sysop& sysop, Address address) {
    std::string config = read_file(sysop.home / "chesshive.conf");
    boost::replace_first(config, "\naddress = " + sysop.address.text(),
                         "\naddress = " + address.text());
    write_file(sysop.home / "chesshive.conf", config, Keeping::Secret);
    sysop.address = address;
}

ftn::Message ann_writes(Sysop& sysop, Address from, Address to, const std::string& text,
                        const std::string& subject = "") {
    sysop.now += 1min;
    sysop.deliver(ftn::compose_netmail({from, "Ann", subject, text, sysop.now, 1},
                                       {"ChessHive", to, ftn::Charset::cp437()}));
    sysop({"run"});
    return sysop.send().at(0);
}

TEST_CASE("the robot answers at an AKA, and a caller is one player in both networks") {
    Sysop sysop;
    sysop.configure("aka = 21:4/7.9");
    const auto first = ann_writes(sysop, {21, 4, 7}, {21, 4, 7, 9}, "MOVE 1 e4");
    CHECK(first.author == Address{21, 4, 7, 9});
    CHECK(first.recipient == Address{21, 4, 7});
    ann_writes(sysop, Sysop::boss, sysop.address, "MOVE 2 e4");
    const auto third = ann_writes(sysop, Sysop::boss, sysop.address, "MOVE 3 e4");
    CHECK(third.author == sysop.address);
    CHECK(sysop.json({"show", "3"})["moves"].empty());
    CHECK(sysop.json({"leaderboard"})["moves"].size() == 1);

    sysop({"ban", "21:4/7", "--player", "Ann"});
    CHECK(sysop.attempt({"say", "1", "Hello", "--player", "Ann"}).exit_code == 1);
    sysop.configure("aka = 999:1/100.9");
    CHECK_CONTAINS(sysop.attempt({"run"}).errors, "999:1/100.9 is listed twice");
}

TEST_CASE("a node that moves keeps its place in the hive, and its players their history") {
    Sysop arbiter{"999:1/100.1"};
    arbiter.configure("open_enrolment = yes");
    Sysop mover{"999:1/100.9", {"--join", std::string{trim(arbiter({"invite"}))}}};
    const auto trade = [&] {
        mover({"run"});
        mover.send({&arbiter});
        arbiter({"run"});
        arbiter.send({&mover});
    };
    trade();
    const auto asked = ann_writes(mover, Sysop::boss, mover.address, "DIGEST ON");
    ann_writes(mover, Sysop::boss, mover.address, "YES", asked.subject);
    mover({"move", "1", "e4", "--player", "Ann"});
    trade();

    change_address(mover, {999, 3, 30, 2});
    const auto refused = mover.attempt({"run"});
    CHECK(refused.exit_code == 78);
    CHECK_CONTAINS(refused.errors, "former_address = 999:1/100.9");
    mover.configure("former_address = 999:1/100.9");
    CHECK_CONTAINS(mover.attempt({"doctor"}).output, "binkd.conf does not give the uplink");
    CHECK(mover.json({"status"})["address"] == "999:3/30.2");

    mover.now = arbiter.now = mover.now + 24h;
    mover({"run"});
    CHECK(mover.send({&arbiter}).at(0).recipient == Address{999, 3, 30});
    CHECK_CONTAINS(read_file(mover.home / "site/rules.html"), "<b>999:3/30.2</b>");
    mover.deliver(ftn::compose_netmail({{999, 3, 30}, "Ann", "", "MOVE 2 d4", mover.now, 2},
                                       {"ChessHive", mover.address, ftn::Charset::cp437()}));
    trade();
    const Json leaders = arbiter.json({"leaderboard"})["moves"];
    REQUIRE(leaders.size() == 1);
    CHECK(leaders[0]["score"] == 2);

    // Mail that was on its way is still taken, and is answered where it came from.
    const auto late = ann_writes(mover, Sysop::boss, {999, 1, 100, 9}, "GAMES");
    CHECK(late.author == mover.address);
    CHECK(late.recipient == Sysop::boss);
}

}  // namespace
}  // namespace chesshive::test
