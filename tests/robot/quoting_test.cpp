// Every mail that the robot sends, quoted back as editors do it: it must find just what was added.
#include <set>

#include "engine/notation.hpp"
#include "mailroom.hpp"
#include "node/mail/codes.hpp"
#include "node/notifications.hpp"
#include "robot/orders.hpp"

namespace chesshive::sim {
namespace {

enum class Wrap {
    Marked,    // between words, and each piece gets the prefix
    Unmarked,  // between words, and the tail gets none
    Hard,      // at the column, even within a word
    Soft,      // as Unmarked, with a soft return before each break
    Flowed,    // as Unmarked, once the lines of each paragraph are joined
};

std::vector<std::string> lines_to_quote(const std::string& text, Wrap wrap) {
    std::vector<std::string> lines;
    for (const auto line : split(std::string_view{text}.substr(0, text.size() - 1), '\n')) {
        if (wrap == Wrap::Flowed && !line.empty() && !lines.empty() && !lines.back().empty()) {
            lines.back().append(" ").append(trim(line));
        } else {
            lines.emplace_back(line);
        }
    }
    return lines;
}

std::string quoted(const std::string& text, const std::string& prefix, std::size_t width,
                   Wrap wrap) {
    std::string result;
    for (const auto& each : lines_to_quote(text, wrap)) {
        std::string line = prefix + each;
        while (line.size() > width) {
            const auto gap = wrap == Wrap::Hard ? 0 : line.rfind(' ', width);
            const auto end = gap == std::string::npos || gap < prefix.size()
                                 ? clamp_bytes(line, width).size()
                                 : gap;
            result += line.substr(0, end) + (wrap == Wrap::Soft ? "ì\n" : "\n");
            line = (wrap == Wrap::Marked ? prefix : "") + std::string{trim(line.substr(end))};
        }
        result += line + '\n';
    }
    return result;
}

struct Quoter : Mailroom {
    void check_quotes_of(const ftn::Message& mail) {
        CAPTURE(mail.text);
        ftn::Message answer = mail;
        answer.from = "Ann";
        answer.subject = "Re: " + mail.subject;
        node::take_codes(answer.subject);
        answer.reply_to = world.random() % 2 == 0 ? mail.msgid : std::nullopt;
        const node::ReadTransaction state{node.node};
        const auto recalled = robot::recall(state, answer, {"Ann", home_bbs});
        const auto found_in = [&](std::string text) {
            REQUIRE(node::take_codes(text).size() == (mail.area ? 0 : 1));
            answer.text = std::move(text);
            std::string found;
            for (const auto& order :
                 read_orders(answer, verbs, recalled, {state, {"Ann", home_bbs}}, std::nullopt)
                     .all) {
                found += order.line + '\n';
            }
            return found;
        };
        CHECK(found_in(mail.text + "--- ChessHive\nh4\n").ends_with("h4\n"));
        for (std::size_t width = 40; width <= 80; ++width) {
            for (const Wrap wrap :
                 {Wrap::Marked, Wrap::Unmarked, Wrap::Hard, Wrap::Soft, Wrap::Flowed}) {
                const std::string prefix =
                    std::array{"> ", ">", " CH> ", "Ch>"}.at(world.random() % 4);
                const std::string quote = quoted(mail.text, prefix, width, wrap);
                const std::string move =
                    std::array{"h4\n", "Nf3\n", "MOVE 1 e4\n", "I play a3\n"}.at(world.random() %
                                                                                 4);
                CAPTURE(width, wrap, quote);
                REQUIRE(found_in(quote).empty());
                REQUIRE(found_in(world.random() % 2 == 0 ? move + quote : quote + move) == move);
            }
        }
    }

    void check_answer_to(const std::string& text, bool is_proved = false) {
        ask(text, is_proved ? "Re: " + reply().subject : "Chess");
        check_quotes_of(reply());
    }

    Quoter() { node.settings.replies_per_day = 1'000; }

    const commands::Verbs verbs = robot::verbs_by_mail(node.settings.modes);
};

TEST_CASE_METHOD(Quoter, "the answer to every verb can be quoted") {
    node.settings.web_url = "https://bbs.example.org/chess";
    world.pass(7h);
    play(1, "e4 e5 Nf3 Nc6 Bc4 Nf6");
    world.command(node, "Eve", "SAY 1 To my mind the only idea worth having here is -- RESIGN 1");
    world.command(node, "d4",
                  "SAY 1 Everyone who is anyone, at any rate, would now say MOVE 1 Ng5");
    check_answer_to("Hello");
    std::set<std::string> tried;
    for (const std::string line : {"MOVE 1 Ke3",
                                   "MOVE 1 Nc3",
                                   "MOVE 1 1. e4",
                                   "GAMES",
                                   "BOARD 1",
                                   "BOARD 2 ANSI",
                                   "HISTORY 1",
                                   "PGN 1",
                                   "FEN 1",
                                   "WHO 1",
                                   "STATS",
                                   "TOP",
                                   "LOGIN",
                                   "HELP",
                                   "VOTE V1 e4",
                                   "JOIN T1 WHITE",
                                   "TEAM T1 Push e4",
                                   "DRAW 1",
                                   "RESIGN 1",
                                   "WITHDRAW 1",
                                   "SAY 1 Hello",
                                   "SUGGEST 1 Bc5",
                                   "PREDICT 1 DRAW",
                                   "CHAT 1",
                                   "PUZZLE",
                                   "SOLVE a3",
                                   "ANALYSIS 1",
                                   "WATCH 1",
                                   "UNWATCH 1",
                                   "DIGEST ON",
                                   "NOTIFY OFF",
                                   "PROTECT",
                                   "CHALLENGE BOT 1 CASUAL",
                                   "MOVE Y1 e4",
                                   "UNDO Y1",
                                   "CLUB",
                                   "RESIGN Y1",
                                   "CLUB",
                                   "RATINGS",
                                   "RATINGS CLUB",
                                   "CHALLENGE Bob",
                                   "ACCEPT",
                                   "DECLINE",
                                   "REMATCH 1",
                                   "IF e5 THEN Nf3",
                                   "ABORT 1",
                                   "EXTEND",
                                   "BLOCK Bob",
                                   "UNBLOCK Bob",
                                   "VACATION 2",
                                   "DUELS",
                                   "TOURNAMENTS",
                                   "TOURNAMENT",
                                   "ENTER",
                                   "LEAVE",
                                   "CREDITS",
                                   "BUY",
                                   "BET 2 WHITE 5",
                                   "PUZZLES",
                                   "PUZZLE PIECE",
                                   "INBOX",
                                   "PLAYERS",
                                   "CHALLENGE Eve 3+2",
                                   "LIVE",
                                   "LIVE Z1",
                                   "STOP",
                                   "HELP DUELS",
                                   "HELP MAIL",
                                   "HELP ENDINGS",
                                   "HELP NAME",
                                   "UNPROTECT",
                                   "FORGET",
                                   "YES",
                                   "NO",
                                   "MVOE 1 e4"}) {
        check_answer_to(line, true);
        tried.emplace(cut(line, ' ').first);
    }
    for (const auto& verb : verbs) {
        CHECK(tried.contains(std::string{verb.word}));
    }
}

TEST_CASE_METHOD(Quoter, "the board and the legal moves of any position can be quoted") {
    for (int count = 0; count < 40; ++count) {
        const auto game = node::ReadTransaction{node.node}.active().front();
        const auto legal =
            chess::Position::from_fen(node.store.games.summary(game)->fen)->legal_moves();
        play(static_cast<int>(game.number), to_uci(legal[world.random() % legal.size()]));
        check_answer_to("BOARD " + game.text());
    }
}

TEST_CASE_METHOD(Quoter, "a mail that asks for a YES can be quoted without giving one") {
    check_answer_to("CHALLENGE Bob Smith BLACK 5 DAYS\nDIGEST ON\nBET 1 WHITE 5\nMOVE 9 e4");
    CHECK_CONTAINS(tidy(reply().text), "reply to this mail with YES");
}

TEST_CASE("mail that is sent unasked can be quoted") {
    Quoter room;
    room.ask_proved(GENERATE("DIGEST ON"s, "NOTIFY ON"s) + "\nWATCH 1\nMOVE 1 e4\nVOTE V1 d4");
    room.play(1, "e5");
    room.world.command(room.node, "Eve",
                       "SUGGEST 1 Nf3 though the bold among us would of course prefer f4");
    const auto mail = room.mail_within(36h);
    REQUIRE(!mail.empty());
    for (const auto& each : mail) {
        room.check_quotes_of(each);
    }
}

TEST_CASE_METHOD(Quoter, "a notice and the post in the news echo can be quoted") {
    play(1, "d4");
    std::vector<ftn::Message> posts;
    world.hub.reader = [&](const ftn::Message& message) {
        if (message.area == "CHESS") {
            posts.push_back(message);
        }
    };
    node.settings.news_echo = "CHESS";
    node.change([&](node::WriteTransaction& update) {
        const hive::Facts facts{{"game", hive::GameId{1}},
                                {"yours", "1. e4"},
                                {"winner", update.store.games.plies({1}).at(0)}};
        notify(update, {"Ann", home_bbs}, "move",
               {node::Urgency::Correction, {"notice.earlier", facts}, hive::GameId{1}});
        return true;
    });
    check_quotes_of(mail_within(1h).at(0));
    check_quotes_of(posts.at(0));
}

TEST_CASE_METHOD(Mailroom, "no editor need break a list of moves") {
    const std::string text = send(letter("BOARD 1"));
    const auto start = text.find("Legal moves");
    for (const auto line :
         split(std::string_view{text}.substr(start, text.find("\n\n", start) - start), '\n')) {
        CHECK(line.size() <= 35);
    }
}

TEST_CASE_METHOD(Mailroom, "a list is known by its shape in mail that is not remembered") {
    const std::string list = " CH> Legal moves: a3 a4 b3 b4 c3 c4 d3 d4 e3 e4 f3 f4 g3 g4 h3";
    const std::string subject = "Re: ChessHive game #1, 1.";
    CHECK_CONTAINS(ask(list + "\nh4", subject), "I took \"h4\" for the end of the quoted line");
    CHECK_CONTAINS(ask(list + " h4 Na3 Nc3 Nf3 Nh3\nd4", subject, "Bob"), "You played 1. d4");
}

}  // namespace
}  // namespace chesshive::sim
