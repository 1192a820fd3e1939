// The runs that a move or the arrival of mail brings about.
#include "door_caller.hpp"

namespace chesshive::test {
namespace {

// Its mailer notes each call, waits while the file `busy` exists, and takes what is in the outbox.
struct WithAMailer : Sysop {
    WithAMailer() {
        (*this)({"run"});
        send();
        write_file(scratch / "mailer",
                   "date +%s.%N >>../calls; while [ -e ../busy ]; do sleep 0.05; done\n"
                   "rm -f outbox/*/*\n");
        configure("mailer = sh ../mailer");
    }
    WithAMailer(const WithAMailer&) = delete;
    WithAMailer& operator=(const WithAMailer&) = delete;
    ~WithAMailer() { run_program({{"flock", home / "chesshive.lock", "true"}}); }

    std::vector<double> calls() const {
        const std::string text = exists(scratch / "calls") ? read_file(scratch / "calls") : "";
        std::vector<double> times;
        for (const auto word : words(text)) {
            times.push_back(std::stod(std::string{word}));
        }
        return times;
    }

    bool is_outbox_empty() const { return is_empty(home / "outbox/999.1.100.0"); }
};

TEST_CASE_METHOD(WithAMailer,
                 "a move in the door calls the mailer, and neither waits nor hurries it") {
    configure("run_soon_seconds = 3");
    write_file(scratch / "busy", "");
    Caller ann{Caller::Line::Pty};
    ann.start(command({"door", "--player", "Ann"}));
    ann.press("", "Q quit");
    ann.press("1\re4\r", "You played");
    REQUIRE(comes_true([&] { return calls().size() == 1; }));
    for (const char* const words : {"one", "two", "three"}) {
        ann.press(fmt::format("/say Remark {}\r", words), "comment");
    }
    ann.type("q\rq\r", "Goodbye");
    CHECK(ann.door->wait().exit_code == 0);
    remove(scratch / "busy");
    REQUIRE(comes_true([&] { return calls().size() >= 2 || is_outbox_empty(); }));

    (*this)({"move", "2", "d4", "--player", "Bob"});
    (*this)({"run", "--soon"});
    REQUIRE(comes_true([&] { return calls().size() >= 2 && is_outbox_empty(); }));
    CHECK(calls().size() == 2);
    CHECK(calls()[1] - calls()[0] > 2);
}

TEST_CASE_METHOD(WithAMailer,
                 "what a run in the background warns of is printed by the next from cron") {
    write_file(home / "inbound/ffffffff.pkt", "no packet");
    CHECK_EMPTY(attempt({"run", "--soon"}).errors);
    REQUIRE(comes_true([&] { return exists(home / "bad/ffffffff.pkt"); }));
    CHECK(calls().empty());
    CHECK_CONTAINS(attempt({"run"}).errors, "ffffffff.pkt is kept in bad/");
    CHECK_EMPTY(attempt({"run"}).errors);
}

TEST_CASE_METHOD(WithAMailer, "a sysop may turn off the runs in the background") {
    configure("run_soon_seconds = 0");
    (*this)({"run", "--soon"});
    CHECK(!exists(home / "chesshive.warnings"));
}

}  // namespace
}  // namespace chesshive::test
