// Codes and holds: what a netmail may do in somebody's name, and where its answer goes.
#include <regex>

#include "mailroom.hpp"
#include "node/mail/codes.hpp"

namespace chesshive::sim {
namespace {

constexpr std::string_view asks_for_yes = "reply to this mail with YES";
constexpr const char* through_a_gateway =
    "\x01REPLYADDR eve@example.org\n\x01REPLYTO 999:2/115 UUCP\n";

// Ann has White against Bob, and has been told so.
struct DuellingByMail : Mailroom {
    DuellingByMail() {
        node.settings.bbs = home_bbs;
        node.runs_when_idle = true;
        const auto issued = world.command(node, "Bob", "CHALLENGE Ann Lee@999:2/115 BLACK 2 DAYS");
        duel = std::get<hive::GameId>((*issued.outcome)->facts.front().value);
        write("ACCEPT", "Re: " + mail_within(10min).at(0).subject);
        told = reply();
    }

    // Gives the text of the first mail that comes of it.
    std::string write(const std::string& text, const std::string& subject = "Chess",
                      const std::string& from = "Ann Lee") {
        world.hub.netmail.clear();
        world.hub.hold(node, letter(text, subject, from));
        world.visit(node);
        return world.hub.netmail.empty() ? "" : tidy(reply().text);
    }

    std::string confirm(const std::string& word = "YES") {
        return write(word, "Re: " + reply().subject);
    }

    std::string in_the_duel(std::string_view verb, std::string_view more = "") const {
        return tidy(join({std::string{verb}, duel.text(), std::string{more}}, " "));
    }

    store::GameSummary game() { return node.store.games.summary(duel).value(); }

    static std::string code_of(ftn::Message mail) { return node::take_codes(mail.subject).at(0); }

    static std::string quote_of(const ftn::Message& mail) {
        return std::regex_replace(mail.text, std::regex{"(.*)\n"}, " CH> $1\n");
    }

    hive::GameId duel;
    ftn::Message told{ftn::Charset::cp437()};
};

TEST_CASE_METHOD(DuellingByMail, "whoever replies notices nothing, whatever their editor does") {
    const std::string kludge = "\x01REPLY: " + *told.msgid + '\n';
    const std::vector<std::pair<std::string, std::string>> replies{
        {"Re: " + told.subject, "e4"},
        {told.subject, "e4"},
        {("Re: " + told.subject).substr(0, 25), "e4"},
        {ascii_lower("Re: " + told.subject), "e4"},
        {"My move", quote_of(told) + "e4"},
        {"", kludge + "e4\n-----Original Message-----\n" + told.text},
        {"Chess", in_the_duel("MOVE", "e4\n-- \n") + code_of(told)},
    };
    const auto& [subject, text] = replies.at(GENERATE(range(0, 7)));
    CAPTURE(subject, text);
    world.pass(30h);
    CHECK_CONTAINS(write(text, subject), "You played 1. e4");
    CHECK(std::ranges::count(world.hub.netmail, "Ann Lee", &ftn::Message::to) == 1);
}

TEST_CASE_METHOD(DuellingByMail,
                 "a code is in the subject and once in the text, and nowhere else") {
    const std::string code = code_of(told);
    CHECK(node::take_codes(told.text) == std::vector{code});
    write("SAY 1 My code is " + code + " and [" + ascii_lower(code) + "]\nMVOE " + code);
    CHECK(node.store.entries.on("chat", "1").at(0).text == "My code is and");
    CHECK_LACKS(ascii_upper(reply().text + node.log.notes), code);
}

TEST_CASE_METHOD(DuellingByMail, "a code is good for its own person and address, for sixty days") {
    CHECK_CONTAINS(write("DIGEST ON", told.subject, "Cy"), asks_for_yes);
    CHECK_CONTAINS(write("\x01"
                         "FMPT 7\nDIGEST ON",
                         told.subject),
                   asks_for_yes);
    world.now += 59 * 24h;
    CHECK_CONTAINS(write("WATCH 1", told.subject), "You are watching");
    world.now += 2 * 24h;
    CHECK_CONTAINS(write("WATCH 1", told.subject), asks_for_yes);
}

TEST_CASE_METHOD(DuellingByMail,
                 "a mail has only a few guesses, and they never lock the owner out") {
    std::string guesses;
    for (const char last : "23456"sv) {
        guesses += "K7M29QXP4"s + last + '\n';
    }
    CHECK_CONTAINS(write(guesses + code_of(told) + "\nDIGEST ON"), asks_for_yes);
    for (int count = 0; count < 30; ++count) {
        write(guesses + in_the_duel("RESIGN"));
    }
    CHECK_CONTAINS(write("e4", told.subject), "You played 1. e4");
}

TEST_CASE_METHOD(DuellingByMail, "a YES does what its own mail listed, once") {
    CHECK_CONTAINS(write(in_the_duel("RESIGN")), in_the_duel("* RESIGN"));
    CHECK_CONTAINS(write(in_the_duel("MOVE", "e2e4")), in_the_duel("* MOVE", "1. e4"));
    const std::string subject = reply().subject;
    CHECK_CONTAINS(write("YES"), "I cannot tell which of my mails");
    CHECK(game().plies == 0);
    const std::string word =
        GENERATE("YES", "yes", "Yes, please!", "Yes, I sent it.", "e4", "Yes, that was me.\nAnn");
    CHECK_CONTAINS(write(word, "Re: " + subject), "You played 1. e4");
    CHECK(!game().end);
    CHECK_CONTAINS(write("YES", "Re: " + subject),
                   word == "e4" ? "It is the turn of Bob" : "holds nothing now");
}

TEST_CASE_METHOD(DuellingByMail, "a hold is not done without a plain YES in time") {
    write(in_the_duel("RESIGN"));
    const auto asked = reply();
    SECTION("a NO drops it") {
        CHECK_CONTAINS(confirm("No, that wasn't me"), "I have dropped");
        write("YES", asked.subject);
    }
    SECTION("a doubt is asked about again") {
        const std::string text =
            GENERATE("Yes?", "What is this?", "who did this?", "YES\nNO", "Yes but not now");
        CHECK_CONTAINS(confirm(text), asks_for_yes);
    }
    SECTION("a quote says nothing") {
        write(quote_of(asked), "Re: " + asked.subject);
    }
    SECTION("another command is only that") {
        CHECK_CONTAINS(confirm(in_the_duel("MOVE", "e4")), "You played");
    }
    SECTION("it lapses in a week") {
        write("VACATION 10", told.subject);
        world.pass(7 * 24h);
        CHECK_CONTAINS(write("YES", asked.subject), "holds nothing now");
    }
    CHECK(!game().end);
}

TEST_CASE_METHOD(DuellingByMail,
                 "a held move is not played on another board, and a bad one is not held") {
    CHECK_CONTAINS(write(in_the_duel("MOVE", "e5")), "illegal");
    write(in_the_duel("MOVE", "Nf3"));
    const std::string subject = reply().subject;
    write("e4", told.subject);
    world.command(node, "Bob", in_the_duel("MOVE", "e5"));
    write("YES", subject);
    CHECK(game().plies == 2);
}

TEST_CASE_METHOD(DuellingByMail, "what rests on a held command waits with it") {
    CHECK_CONTAINS(write("CHALLENGE BOT 1\nMOVE Y1 e4\nMOVE 1 d4"), "You played 1. d4");
    CHECK_CONTAINS(confirm(), "You played 1. e4 in game Y1");
}

TEST_CASE_METHOD(DuellingByMail,
                 "a clock stands for a held move, for a day at most and once in a turn") {
    world.pass(47h);
    CHECK_CONTAINS(write(in_the_duel("MOVE", "e4")), "Your clock stands");
    const std::string subject = reply().subject;
    world.pass(20h);
    CHECK_LACKS(write(in_the_duel("MOVE", "d4")), "Your clock stands");
    REQUIRE(!game().end);
    SECTION("and the move is played on a YES") {
        CHECK_CONTAINS(write("YES", subject), "You played 1. e4");
    }
    SECTION("and then runs out") {
        world.pass(4h);
        CHECK(!game().end);
        world.pass(8h);
        CHECK(game().status() == chess::Status::Abandoned);
    }
    SECTION("or until a NO") {
        write("NO", subject);
        world.pass(2h);
        write("STATS");
        CHECK(game().status() == chess::Status::Abandoned);
    }
}

TEST_CASE_METHOD(DuellingByMail, "a bot's clock stands for a held move too") {
    write("CHALLENGE BOT 1 10+0", told.subject);
    world.pass(5min);
    write("MOVE Y1 e4");
    const std::string subject = reply().subject;
    const bool is_in_time = GENERATE(true, false);
    world.pass(24h + (is_in_time ? 4min : 6min));
    CHECK((write("YES", subject).find("You played") != std::string::npos) == is_in_time);
}

TEST_CASE_METHOD(DuellingByMail,
                 "a look-alike is told only that the answer has gone to the owner") {
    write("PROTECT", "Chess", GENERATE("AnnLee", "A nn Lee"));
    REQUIRE(world.hub.netmail.size() == 2);
    auto note = world.hub.netmail[0];
    world.hub.netmail.erase(world.hub.netmail.begin());
    CHECK(reply().to == "Ann Lee");
    CHECK_CONTAINS(reply().text, "KEY ");
    CHECK_CONTAINS(tidy(note.text), "the player Ann Lee, so my answer has gone to them");
    CHECK(node::take_codes(note.text).empty());
    world.command(node, "Bob", in_the_duel("DRAW"));
    CHECK(mail_within(10min).at(0).to == "Ann Lee");
}

TEST_CASE_METHOD(DuellingByMail, "a name that has never written is mailed as it has played") {
    world.command(node, "Cy Crow", GENERATE("SAY 1 Hello", "CHALLENGE BOT 1"));
    world.hub.hold(node, ftn::compose_netmail({{999, 2, 1}, "CyCrow", "", "PROTECT", world.now, 99},
                                              {"ChessHive", node.address(), told.charset}));
    CHECK(mail_within(10min).at(1).to == "Cy Crow");
}

TEST_CASE_METHOD(DuellingByMail, "somebody behind a gateway is a person of their own") {
    write("e4", told.subject);
    write(in_the_duel("IF", "e5 THEN Qh5"), told.subject);
    CHECK_LACKS(write(through_a_gateway + in_the_duel("BOARD") + "\nDUELS\nDIGEST ON"), "Qh5");
    CHECK(reply().to == "UUCP");
    const std::string subject = reply().subject;
    CHECK_CONTAINS(write(in_the_duel("RESIGN"), subject), asks_for_yes);
    CHECK_CONTAINS(write(through_a_gateway + "YES\nMOVE 1 e4"s, subject, "Eve"), "digest is on");
    const std::string name = node.store.games.plies({1}).at(0).byline.player.name;
    CHECK(name.starts_with("Ann Lee ~"));
    CHECK(write("PROTECT", "Chess", name).empty());

    world.command(node, "Bob", in_the_duel("MOVE", "c5"));
    const auto mail = mail_within(25h);
    REQUIRE(mail.size() == 2);
    CHECK(mail[0].to == "Ann Lee");
    CHECK(mail[1].text.starts_with("To: eve@example.org"));
}

TEST_CASE_METHOD(DuellingByMail,
                 "somebody who was kept behind a gateway under a plain name stays so") {
    auto reader = node.store.mail_users.find(hive::Player{"Ann Lee", home_bbs}.key()).value();
    reader.contact = {"CP437", "UUCP", "eve@example.org"};
    node.store.mail_users.save(reader);
    write(in_the_duel("MOVE", "e4"));
    CHECK(reply().to == "UUCP");
    CHECK(node::take_codes(world.hub.netmail.at(1).text).empty());
    CHECK_CONTAINS(confirm(through_a_gateway + "YES"s), "You played 1. e4");
}

TEST_CASE_METHOD(DuellingByMail, "forged mail does not keep a player from their move") {
    node.settings.replies_per_day = 1;
    write("HELP");
    CHECK(write("HELP").empty());
    CHECK_CONTAINS(write(in_the_duel("MOVE", "e4")), asks_for_yes);
    CHECK(write(in_the_duel("MOVE", "d4")).empty());
}

TEST_CASE_METHOD(DuellingByMail, "an empty mail in a protected name gets no inbox") {
    std::smatch key;
    const std::string mailed = write("PROTECT");
    REQUIRE(std::regex_search(mailed, key, std::regex{"KEY \\S+"}));
    CHECK_CONTAINS(write(key.str()), "1 game waits for you");
    CHECK_LACKS(write("", ""), "waits for you");
}

TEST_CASE_METHOD(DuellingByMail, "a protected name takes a reply in place of its key") {
    const std::string mailed = write("PROTECT");
    write(mailed.substr(mailed.find("KEY "), 18));
    CHECK_CONTAINS(write(in_the_duel("MOVE", "e4")), "Your name is protected");
    CHECK_CONTAINS(confirm(in_the_duel("MOVE", "e4")), "You played");
}

TEST_CASE_METHOD(Mailroom, "a ballot counts three names of an address that were never proved") {
    ask_proved("VOTE V1 e4", "Ann");
    ask_proved("STATS", "Bob");
    for (int number = 0; number < 8; ++number) {
        const std::string point = number % 2 == 0 ? ""
                                                  : "\x01"
                                                    "FMPT " +
                                                        std::to_string(number) + '\n';
        const std::string said =
            ask(point + "VOTE V1 a4", "Chess", "Sock " + std::to_string(number));
        CHECK_CONTAINS(said, number < 3 ? "You voted" : asks_for_yes);
    }
    CHECK_CONTAINS(ask("\x01"
                       "FMPT 7\nYES",
                       reply().subject, "Sock 7"),
                   "You voted");
    CHECK_CONTAINS(ask("VOTE V1 h4", "Chess", "Sock 0"), "You voted");
    CHECK_CONTAINS(ask("VOTE V1 e4", "Chess", "Bob"), "You voted");
}

TEST_CASE_METHOD(Mailroom, "a game that has bets takes no unproved move, under any name") {
    REQUIRE(world.order(node, "grant", {{{"amount", "10"}}}, "Dee"));
    REQUIRE(!world.command(node, "Dee", "BET 1 WHITE 10").was_refused());
    ask_proved("STATS");
    for (const char* const name : {"Sock", "Ann"}) {
        CHECK_CONTAINS(ask("MOVE 1 f3", "Chess", name), asks_for_yes);
    }
    CHECK_CONTAINS(ask("YES", reply().subject), "You played 1. f3");
}

TEST_CASE_METHOD(Mailroom, "forged mail uses up nobody's replies") {
    node.settings.replies_per_day = 3;
    ask("STATS", "Chess", "Bob");
    ask_proved("STATS");
    const std::string subject = reply().subject;
    int answered = 0;
    for (int number = 0; number < 60; ++number) {
        answered += ask("STATS", "Chess", "Sock " + std::to_string(number)).empty() ? 0 : 1;
    }
    CHECK(answered == 38);
    CHECK(!ask("STATS", "Chess", "Bob").empty());
    for (int count = 0; count < 4; ++count) {
        ask("STATS");
    }
    CHECK(world.hub.netmail.empty());
    CHECK(!ask("STATS", subject).empty());
    world.pass(1h);
    CHECK(!ask("STATS", "Chess", "Newcomer").empty());
}

}  // namespace
}  // namespace chesshive::sim
