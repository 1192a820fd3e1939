// One inbox, at the command line, by netmail, in the digest and in the door. The browser's tests
// compare the API and the front page with the command line.
#include <boost/algorithm/string/replace.hpp>

#include "base/files.hpp"
#include "door_caller.hpp"

namespace chesshive::test {
namespace {

using namespace std::chrono_literals;

// Ann has two moves, an offer of a draw, a challenge and a ballot.
struct BusyPlayer {
    BusyPlayer() {
        sysop({"predict", "1", "white", "--player", "Ann"});
        for (const auto& [name, days] : {std::pair{"Bob", "5"}, {"Dee", "2"}, {"Kim", "3"}}) {
            sysop({"challenge", "Ann", "--color", "white", "--days", days, "--player", name});
            sysop({"accept", name, "--player", "Ann"});
            sysop({"move", "Ann", "e4", "--player", name});
            sysop({"move", name, "e6", "--player", "Ann"});
            sysop({"move", "Ann", name == std::string{"Kim"} ? "d4 (=)" : "d4", "--player", name});
        }
        sysop({"challenge", "Ann", "--player", "Flo"});
        sysop({"vote", "V1", "e4", "--player", "Bob"});
    }

    // Each row's title, what is wanted and its deadline must come, in their order.
    void check_rows_in(const std::string& text) const {
        const std::string shown = tidy(text);
        INFO(text);
        std::size_t at = 0;
        const Json inbox = sysop.json({"inbox", "--player", "Ann"});
        CHECK_CONTAINS(shown, inbox["summary"].get<std::string>());
        for (const auto& row : inbox["waiting"]) {
            for (const char* const field : {"title", "text", "time_left", "due"}) {
                at = shown.find(row[field].get<std::string>(), at);
                REQUIRE(at != std::string::npos);
            }
        }
    }

    void write(const std::string& text, const std::string& subject) {
        sysop.deliver(ftn::compose_netmail({Sysop::boss, "Ann", subject, text, sysop.now, ++serial},
                                           {"ChessHive", sysop.address, ftn::Charset::cp437()}));
    }

    Sysop sysop;
    std::uint32_t serial = 0;
};

TEST_CASE_METHOD(BusyPlayer, "the inbox is the same by every way in, the soonest deadline first") {
    const Path config = sysop.home / "chesshive.conf";
    write_file(config, boost::replace_all_copy(read_file(config), "= UTC", "= Asia/Tokyo"),
               Keeping::Derived);
    const Json inbox = sysop.json({"inbox", "--player", "Ann"});
    std::string rows;
    for (const auto& row : inbox["waiting"]) {
        rows += row["kind"].get<std::string>() + ':' + row["title"].get<std::string>() + ' ';
    }
    CHECK(rows ==
          "vote:Game V1 move:Dee draw_offer:Kim move:Bob challenge:Flo shared_move:Game 1 ");
    CHECK(inbox["waiting"][1]["due_at"] == "2026-02-07T14:23:00Z");
    CHECK(inbox["waiting"][1]["due"] == "2026-02-07 23:23 JST");
    check_rows_in(sysop({"inbox", "--player", "Ann"}));
    std::string subject;
    for (const char* const text : {"INBOX", "status", "My games", ""}) {
        write(text, "");
        sysop({"run"});
        const auto mails = sysop.send();
        const auto& answer = *std::ranges::find(mails, "Ann", &ftn::Message::to);
        check_rows_in(answer.text);
        subject = answer.subject;
    }
    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Ann", "--terminal", "utf-8"}));
    check_rows_in(caller.press("", "Quit"));

    write("DIGEST ON", "Re: " + subject);
    sysop({"run"});
    sysop.send();
    sysop.now += 1h;
    sysop({"run"});
    check_rows_in(sysop.send().at(0).text);
}

TEST_CASE_METHOD(BusyPlayer, "the notice at log-on counts a player's own games, or is empty") {
    CHECK(sysop({"inbox", "--brief", "--player", "Ann"}) == "4 games wait for you.\n");
    CHECK(sysop({"inbox", "--brief", "--player", "Dee"}).empty());
    CHECK(sysop({"inbox", "--brief", "--player", "Nobody"}).empty());
}

TEST_CASE_METHOD(BusyPlayer, "in the door a key leads to each move, and resigning asks first") {
    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Ann", "--terminal", "utf-8"}));
    caller.press("", "Quit");
    caller.press("A", "White: Dee");
    CHECK_CONTAINS(caller.press("d5\r", "You played"), "Tab Kim: Offers a draw");
    caller.press("\t", "White: Kim");
    caller.press("=", "Kim - Ann");
    caller.press("R", "Resign your game as Black against Kim");
    caller.press("N", "White: Kim");
    caller.press("/resign Bob\r", "Resign your game as Black against Bob");
    caller.press("Y", "You have resigned");
    CHECK(sysop({"inbox", "--brief", "--player", "Ann"}) == "2 games wait for you.\n");
}

TEST_CASE(
    "news that the door has not shown is kept for the next call, and the rest is not mailed") {
    Sysop sysop;
    sysop({"predict", "1", "white", "--player", "Ann"});
    for (int number = 10; number < 30; ++number) {
        const std::string name = "Rival " + std::to_string(number);
        sysop({"challenge", "Ann", "--player", name});
        sysop({"withdraw", "Ann", "--player", name});
    }
    const auto unseen = [&] { return sysop.json({"inbox", "--player", "Ann"})["news"].size(); };
    REQUIRE(unseen() == 20);
    Caller caller{Caller::Line::Pty};
    caller.start(sysop.command({"door", "--player", "Ann", "--terminal", "utf-8"}));
    const std::string first = caller.press("", "There is more");
    caller.press("G", "How it stands");
    std::size_t shown = 0;
    for (auto at = first.find("Rival"); at != std::string::npos; at = first.find("Rival", at + 1)) {
        ++shown;
    }
    CHECK(shown > 7);
    CHECK(unseen() == 20 - shown);
    caller.press("Q", "There is more");
    caller.press("N", "Next page");
    caller.press("N", "Rival 10");
    caller.press("Q", "Quit");
    CHECK(unseen() == 0);
    sysop({"run"});
    CHECK(sysop.send().empty());
}

}  // namespace
}  // namespace chesshive::test
