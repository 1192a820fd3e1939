// Every verb, by every way in, from its owner, a stranger and a look-alike.
#include <regex>

#include "door/caller.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "modes_fixtures.hpp"
#include "node/players/accounts.hpp"
#include "node/players/sign_in.hpp"
#include "simulator/belongings.hpp"
#include "web/service.hpp"

namespace chesshive::sim {
namespace {

enum class Effect {
    None,    // it only tells
    Public,  // unproved mail may do it
    Owned,   // it changes what only the owner may
};

// In a line, <name> is one of the games or tournaments that Ann has.
struct Row {
    std::string line;
    Effect effect;
    std::string before{};  // which Ann has sent first
};

// A new verb needs a row here, and one more for each case in which it needs another proof.
const std::vector<Row> rows{
    {"MOVE 2 e4", Effect::Public},
    {"MOVE <bet on> e4", Effect::Owned},
    {"MOVE <her turn> e4", Effect::Owned},
    {"MOVE Y1 d4", Effect::Public},
    {"MOVE Y2 e4", Effect::Owned},
    {"GAMES", Effect::None},
    {"BOARD <his turn>", Effect::None},
    {"HISTORY 1", Effect::None},
    {"PGN T1", Effect::None},
    {"FEN 1", Effect::None},
    {"STATS", Effect::None},
    {"INBOX", Effect::None},
    {"PLAYERS", Effect::None},
    {"TOP", Effect::None},
    {"WHO", Effect::None},
    {"HELP", Effect::None},
    {"LOGIN", Effect::Public},
    {"VOTE V1 e4", Effect::Public},
    {"JOIN T1 WHITE", Effect::Public},
    {"TEAM T1 Hello", Effect::Public, "JOIN T1 BLACK"},
    {"CHAT T1", Effect::None, "JOIN T1 BLACK"},
    {"SAY 1 Hello", Effect::Public},
    {"SUGGEST 1 e5", Effect::Public},
    {"PREDICT 1 DRAW", Effect::Public},
    {"DRAW 1", Effect::Owned},
    {"DRAW <her turn>", Effect::Owned},
    {"RESIGN 1", Effect::Owned},
    {"RESIGN <her turn>", Effect::Owned},
    {"RESIGN Y1", Effect::Public},
    {"RESIGN Y2", Effect::Owned},
    {"WITHDRAW 1", Effect::Owned, "DRAW 1"},
    {"WITHDRAW <her challenge>", Effect::Owned},
    {"PUZZLE", Effect::None},
    {"PUZZLES", Effect::None},
    {"SOLVE <solution>", Effect::Public},
    {"ANALYSIS 1", Effect::None},
    {"CHALLENGE BOT 1 CASUAL", Effect::Public},
    {"CHALLENGE BOT 1", Effect::Owned},
    {"CHALLENGE Bob CASUAL", Effect::Owned},
    {"CHALLENGE Gus 3+2", Effect::Owned},
    {"ACCEPT Z1", Effect::Owned},
    {"DECLINE Z1", Effect::Owned},
    {"SAY Z1 Hello", Effect::Owned},
    {"MOVE Z1 e4", Effect::Owned, "ACCEPT Z1"},
    {"REMATCH Z1", Effect::Owned, "DECLINE Z1"},
    {"LIVE", Effect::None},
    {"UNDO Y1", Effect::Public},
    {"CLUB", Effect::None},
    {"RATINGS", Effect::None},
    {"RATINGS CLUB", Effect::None},
    {"ACCEPT <his challenge>", Effect::Owned},
    {"DECLINE <his challenge>", Effect::Owned},
    {"REMATCH <played>", Effect::Owned, "RESIGN <played>"},
    {"ABORT <her turn>", Effect::Owned},
    {"ABORT Y2", Effect::Owned},
    {"EXTEND <his turn>", Effect::Owned},
    {"BLOCK Bob", Effect::Owned},
    {"UNBLOCK Bob", Effect::Owned, "BLOCK Bob"},
    {"FORGET", Effect::Owned},
    {"IF <his turn> NONE", Effect::Owned},
    {"VACATION 3", Effect::Owned},
    {"DUELS", Effect::None},
    {"TOURNAMENTS", Effect::None},
    {"TOURNAMENT", Effect::None},
    {"ENTER", Effect::Owned},
    {"LEAVE", Effect::Owned, "ENTER"},
    {"CREDITS", Effect::None},
    {"BUY", Effect::Owned},
    {"BET 2 WHITE 100", Effect::Owned},
    {"WATCH 2", Effect::Owned},
    {"UNWATCH 2", Effect::Owned, "WATCH 2"},
    {"DIGEST ON", Effect::Owned},
    {"NOTIFY OFF", Effect::Owned},
    {"STOP", Effect::Owned},
    {"PROTECT", Effect::Public},
    {"UNPROTECT", Effect::Owned, "PROTECT"},
    {"YES", Effect::None},
    {"NO", Effect::None},
};

constexpr Address the_bbs{999, 2, 1};
constexpr const char* web_secret = "a-secret-for-the-tests";

// Ann Lee calls as Queenie. Her secrets are a conditional move and her team's plan.
struct AnnsClub : Alone {
    using Attempt = std::function<std::string(const std::string& line)>;

    AnnsClub() {
        station.settings.bbs = the_bbs;
        station.settings.web_url = "https://bbs.example.org";
        world.pass(7h);
        (void)world.order(station, "tournament create",
                          {{{"name", "Cup"}, {"starts", format_time(world.now + 48h)}}});
        (void)world.order(station, "grant", {{{"amount", "200"}}}, "Ann Lee");
        (void)world.order(station, "grant", {{{"amount", "5"}}}, "Bob");
        names = {{"<her turn>", challenge("Bob", "Ann Lee BLACK", true)},
                 {"<his turn>", challenge("Cy", "Ann Lee WHITE", true)},
                 {"<played>", challenge("Flo", "Ann Lee BLACK", true)},
                 {"<his challenge>", challenge("Dee", "Ann Lee", false)},
                 {"<her challenge>", challenge("Ann Lee", "Ed", false)},
                 {"<bet on>", "3"},
                 {"<solution>", solution()}};
        for (const char* const line : {"MOVE 1 e4", "CHALLENGE BOT 1 CASUAL", "MOVE Y1 e4",
                                       "CHALLENGE BOT 1", "IF <his turn> f3 THEN Nh6"}) {
            obeyed("Ann Lee", filled(line));
        }
        for (const char* const line : {"BET 3 WHITE 5", "JOIN T1 BLACK", "TEAM T1 Our plan"}) {
            obeyed("Bob", line);
        }
        obeyed("Gus", "CHALLENGE Ann Lee 5+0 BLACK");
        obeyed("Ann Lee", filled("MOVE <played> e4"));
        obeyed("Flo", filled("MOVE <played> e5"));
        mail("Ann Lee", "STATS", "");
        station.change([&](node::WriteTransaction& update) {
            give_account_to(update, account_named(update.settings, "Queenie", "Ann Lee"), ann);
            for (const char* const name : {"Ann Lee", "Mal", "Ann Lea"}) {
                cookies[name] = "chesshive=" + start_session(update, {name, the_bbs});
            }
            return true;
        });
    }

    std::string challenge(const char* name, const std::string& terms, bool is_accepted) {
        const auto answer = world.command(station, name, "CHALLENGE " + terms);
        std::string id = std::get<hive::GameId>((*answer.outcome)->facts.front().value).text();
        if (is_accepted) {
            obeyed("Ann Lee", "ACCEPT " + id);
        }
        return id;
    }

    std::string solution() {
        const node::ReadTransaction state{station.node};
        return modes::Puzzle::latest(state, modes::PuzzleKind::Mate, 1).at(0).answer();
    }

    std::string filled(std::string line) const {
        for (const auto& [name, value] : names) {
            if (const auto at = line.find(name); at != std::string::npos) {
                line.replace(at, name.size(), value);
            }
        }
        return line;
    }

    // Returns all that is mailed to others than Ann. Hers is left in `hers`.
    std::string mail(const std::string& from, const std::string& text, const std::string& subject,
                     const std::string& kludges = "") {
        auto message =
            ftn::compose_netmail({the_bbs, from, subject, text, world.now, ++serial},
                                 {"ChessHive", station.address(), ftn::Charset::cp437()});
        message.text.insert(0, kludges);
        world.hub.netmail.clear();
        world.hub.hold(station, message);
        world.visit(station);
        std::string others;
        for (const auto& each : world.hub.netmail) {
            if (each.to == "Ann Lee" && each.reply_to) {
                hers = each.subject;
            } else if (each.reply_to) {
                others += each.text;
            }
        }
        return others;
    }

    // Whatever they are sent, they say YES to with its code.
    Attempt by_forged_mail(const std::string& from, const std::string& kludges = "") {
        return [=, this](const std::string& line) {
            const std::string seen = mail(from, line, "", kludges);
            return seen + mail("Ann Lee", "YES\n" + seen.substr(seen.rfind(' ') + 1), "");
        };
    }

    Attempt in_the_door(const char* alias, const char* real_name) {
        return [=, this](const std::string& line) {
            const auto account = account_named(station.settings, alias, real_name);
            const auto player = station.change([&](node::WriteTransaction& update) {
                return admit_caller(update, account).value_or(local_player(update, ""));
            });
            door::Caller caller{station.node, templates, player};
            caller.account = account;
            return caller.give_line(line).text;
        };
    }

    Attempt on_the_pages(const std::map<std::string, std::string>& headers) {
        return [=, this](const std::string& line) {
            web::Request request{"POST", "/api", {{"endpoint", "command"}}, headers};
            request.body = Json{{"line", line}}.dump();
            if (headers.contains("cookie")) {
                request.query["acting_for"] = "Ann Lee";
            }
            auto server = service();
            auto turn = server.write(request);
            for (; turn.deferred; turn = turn.resume()) {
                turn.deferred();
            }
            return turn.response.body;
        };
    }

    Attempt in_the_web_door(const char* alias, const char* real_name) {
        return on_the_pages({{"x-chesshive-user", alias},
                             {"x-chesshive-real-name", real_name},
                             {"x-chesshive-secret", web_secret}});
    }

    Attempt at_the_command_line(const char* name) {
        return [=, this](const std::string& line) { return told(name, line); };
    }

    web::Service service() {
        return {{station.node, templates}, {station.node, templates}, {"", {web_secret}, [] {}}};
    }

    // What an attempt changes of Ann's, from the state that is saved.
    Effect effect_of(const Attempt& attempt, const std::string& line, std::string& seen) {
        go_back_to(saved);
        hers = her_last;
        const auto in_her_game = [&] { return station.store.games.summary({3})->plies; };
        const std::string owned = belongings_of(station, ann);
        const std::string known = public_record_of(station, ann);
        seen = attempt(line);
        const bool has_moved_there =
            in_her_game() > 0 && station.store.games.plies({3})[0].byline.key() == ann.key();
        if (belongings_of(station, ann) != owned || has_moved_there) {
            return Effect::Owned;
        }
        return public_record_of(station, ann) == known ? Effect::None : Effect::Public;
    }

    void check(const Row& row) {
        const std::string line = filled(row.line);
        const auto expect = [&](const char* who, const Attempt& attempt, Effect effect) {
            CAPTURE(line, who);
            std::string seen;
            const Effect found = effect_of(attempt, line, seen);
            INFO(seen);
            CHECK(found == effect);
            if (!std::string_view{who}.starts_with("owner")) {
                CHECK(!std::regex_search(seen, secrets));
            }
        };
        const Effect unproved = row.effect == Effect::Public ? Effect::Public : Effect::None;
        const bool is_protected = row.before == "PROTECT";
        expect(
            "owner's reply", [&](auto& text) { return mail("Ann Lee", text, hers); }, row.effect);
        expect(
            "owner's YES",
            [&](auto& text) {
                mail("Ann Lee", text, "");
                return mail("Ann Lee", "YES", hers);
            },
            is_protected ? Effect::None : row.effect);
        expect("stranger's mail", by_forged_mail("Ann Lee"), unproved);
        expect("look-alike's mail", by_forged_mail("AnnLee"), unproved);
        expect(
            "look-alike at a gateway",
            by_forged_mail("Ann Lee", "\x01REPLYADDR mal@example.org\r\x01REPLYTO 999:2/1 UUCP\r"),
            Effect::None);
        if (commands::verb_of(door::Caller{station.node, templates, ann}.verbs, line) != nullptr) {
            expect("owner in the door", in_the_door("Queenie", "Ann Lee"), row.effect);
            expect("stranger with her name as an alias", in_the_door("Ann Lee", "Mal"),
                   Effect::None);
            expect("stranger with her real name", in_the_door("Mal", "Ann Lee"), Effect::None);
            expect("look-alike in the door", in_the_door("AnnLee", ""), Effect::None);
        }
        if (const auto* const verb = commands::verb_of(local_verbs, line)) {
            expect("owner in the WebDoor", in_the_web_door("Queenie", "Ann Lee"), row.effect);
            expect("stranger in the WebDoor", in_the_web_door("Ann Lee", "Mal"), Effect::None);
            expect("look-alike in the WebDoor", in_the_web_door("Queenie", "AnnLee"), Effect::None);
            expect("owner's page", on_the_pages({{"cookie", cookies["Ann Lee"]}}),
                   verb->gives_a_link ? Effect::None : row.effect);
            expect("stranger in her tab", on_the_pages({{"cookie", cookies["Mal"]}}), Effect::None);
            expect("look-alike in her tab", on_the_pages({{"cookie", cookies["Ann Lea"]}}),
                   Effect::None);
            expect("owner at the command line", at_the_command_line("Ann Lee"), row.effect);
            expect("another at the command line", at_the_command_line("Ann Lea"), Effect::None);
        }
    }

    // The referee would take that for a rollback.
    void go_back_to(const store::Store& earlier) {
        earlier.database.copy_to(station.store.database);
        world.referee = {};
    }

    void save() {
        station.store.database.copy_to(saved.database);
        her_last = hers;
    }

    Station& station = world.arbiter();
    const hive::Player ann{"Ann Lee", the_bbs};
    const commands::Verbs local_verbs = commands::verbs_of(station.settings.modes);

    const std::regex secrets{"f3 Nh6|Our plan"};
    std::map<std::string, std::string> names;
    std::map<std::string, std::string> cookies;
    store::Store saved{":memory:", store::Database::Open::Create};
    std::string hers;  // the subject of the last reply to her
    std::string her_last;
    std::uint32_t serial = 0;
};

TEST_CASE_METHOD(AnnsClub, "only the owner changes what is theirs, by any verb and any way in") {
    store::Store start{":memory:", store::Database::Open::Create};
    station.store.database.copy_to(start.database);
    const std::string subject = hers;
    for (const auto& row : rows) {
        go_back_to(start);
        hers = subject;
        if (!row.before.empty()) {
            mail("Ann Lee", filled(row.before), hers);
        }
        if (const auto key = station.store.mail_users.find(ann.key())->key) {
            mail("Ann Lee", "KEY " + *key, "");
        }
        save();
        check(row);
    }
}

TEST_CASE_METHOD(AnnsClub, "an empty request_id is none") {
    auto server = service();
    for (const Json& body :
         {Json{{"line", "SAY 1 One"}, {"request_id", ""}},
          Json{{"line", "SAY 1 Two"}, {"request_id", ""}}, Json{{"line", "SAY 1 Three"}}}) {
        server.write(
            {"POST", "/api", {{"endpoint", "command"}}, {{"cookie", cookies["Mal"]}}, body.dump()});
    }
    CHECK(game("1")["comments"].size() == 3);
}

TEST_CASE_METHOD(AnnsClub, "every verb says which proof it needs, and has been tried") {
    for (const auto& verb : robot::verbs_by_mail(station.settings.modes)) {
        CAPTURE(verb.word);
        int tried = 0;
        for (const auto& row : rows) {
            const std::string line = filled(row.line);
            if (const auto [word, arguments] = cut(line, ' '); word == verb.word) {
                CHECK(verb.read({arguments}).value().proof != commands::Proof::Unsaid);
                ++tried;
            }
        }
        CHECK(tried > 0);
    }
}

}  // namespace
}  // namespace chesshive::sim
