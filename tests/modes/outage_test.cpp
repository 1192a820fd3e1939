// Nothing is decided by time that nobody could use.
#include "duels/duel_fixtures.hpp"
#include "node/sync/catching_up.hpp"
#include "node/sync/membership.hpp"
#include "node/usable_time.hpp"

namespace chesshive::sim {
namespace {

using std::chrono::days;

template <int Nodes>
struct Unreliable : Duelling<Nodes> {
    using Duelling<Nodes>::world;

    Unreliable() { world.pass(5h); }

    void suffer(std::string_view fault, Duration length, std::size_t at = 0) {
        const auto set = [&](bool is_broken) {
            Station& station = world[at];
            station.is_down = is_broken && fault == "power";
            station.is_mailer_dead = is_broken && fault == "mailer";
            station.can_send = !is_broken || fault != "outbox";
            station.change([&](node::WriteTransaction& update) {
                if (fault == "pause") {
                    set_paused(update, is_broken);
                }
                return true;
            });
        };
        set(true);
        world.pass(length);
        set(false);
    }

    void run_once_ahead(Duration ahead) {
        world[0].skew = ahead;
        world.visit(world[0]);
        world[0].skew = {};
    }

    std::string schedule(Duration wait, std::map<std::string, std::string> fields = {}) {
        fields.insert({{"name", "Cup"}, {"starts", format_time(world.now + wait)}});
        const auto made = world.order(world[0], "tournament create", {fields});
        world.exchange();
        return std::get<std::string>(made->facts.front().value);
    }

    Json tournament(const std::string& id) {
        return this->api("", "tournament-show", {{"tournament_id", id}});
    }

    void back_up() { world[0].store.database.copy_to(backup.database); }
    void restore(bool by_the_command = true) {
        backup.database.copy_to(world[0].store.database);
        world.referee.record_restored(world[0], {});
        world[0].change([&](node::WriteTransaction& update) {
            if (by_the_command) {
                after_restore(update);
            }
            return true;
        });
    }

    store::Store backup{":memory:", store::Database::Open::Create};
};

using UnreliableAlone = Unreliable<1>;
using UnreliableThree = Unreliable<3>;

TEST_CASE_METHOD(UnreliableAlone,
                 "nine days out decide nothing, and whoever has left still loses") {
    const std::string id = begin();
    play(id, "e4 e5");
    const std::string challenged = challenge("Cy", "");
    for (const char* const line : {"MOVE 1 e4", "VOTE V1 e4", "JOIN T1 WHITE"}) {
        obeyed("Ann", line);
    }
    obeyed("Bob", "JOIN T1 BLACK");
    world.pass(1h);
    suffer(GENERATE("power", "mailer", "pause"), days{9});
    world.pass(12h);
    for (const std::string& each : {id, std::string{"1"}}) {
        CHECK(game(each)["status"] == "active");
    }
    CHECK(game(challenged)["status"] == "waiting");
    CHECK(game("V1")["plies"] == 0);

    world.pass(55h);
    CHECK(game("V1")["plies"] == 1);
    CHECK(game(id)["status"] == "active");
    world.pass(6h);
    CHECK(game(id)["status"] == "timeout");
    CHECK(game("T1")["plies"] == 0);
    world.pass(days{5});
    CHECK(game("1")["status"] == "abandoned");
    CHECK(game(challenged)["status"] == "abandoned");
    CHECK(game("T1")["plies"] == 1);
}

TEST_CASE_METHOD(UnreliableAlone, "an outbox that is no longer emptied stops time too") {
    world.pass(days{2});
    const std::string id = begin("1 DAY");
    play(id, "e4 e5");
    obeyed("Ann", "MOVE 1 e4");
    obeyed("Ann", "VOTE V1 e4");
    suffer("outbox", days{9});
    CHECK(game("V1")["plies"] == 0);
    CHECK(game(id)["status"] == "active");
    CHECK(game("1")["status"] == "active");
    world.pass(18h);
    CHECK_CONTAINS(mail_to("Ann").back(), "Your time is running out");
    CHECK(game(id)["status"] == "active");
    world.pass(8h);
    CHECK(game(id)["status"] == "timeout");
}

TEST_CASE_METHOD(UnreliableAlone, "a run that is ahead decides nothing") {
    const std::string id = begin("1 DAY");
    play(id, "e4 e5");
    const std::string challenged = challenge("Cy", "");
    const std::string cup = schedule(days{14});
    const std::string weekly = schedule(10h, {{"repeat-days", "7"}});
    for (const char* const name : {"Ann", "Bob"}) {
        obeyed(name, "ENTER " + cup);
    }
    obeyed("Ann", "VOTE V1 e4");
    world[0].store.mail_users.save(
        {"dee", {"Dee", {999, 2, 1}}, {}, world.now, {}, false, world.now + 20h});
    for (const Duration ahead : std::array<Duration, 3>{23h, days{40}, days{365}}) {
        world.pass(1h);
        run_once_ahead(ahead);
    }
    world.pass(1h);
    CHECK(game(id)["status"] == "active");
    CHECK(game(challenged)["status"] == "waiting");
    CHECK(game("V1")["plies"] == 0);
    CHECK(tournament(cup)["status"] == "open");
    CHECK(tournament(weekly)["status"] == "open");
    CHECK(world[0].store.mail_users.find("dee").value().digest_due);
    CHECK(world[0].store.database.first<int>("SELECT count(*) FROM codes WHERE expires < ?",
                                             world.now + days{61}) > 0);
    world.pass(9h);
    CHECK(
        api("", "tournament-list").at(0)["starts_at"].get<std::string>().starts_with("2026-02-09"));
}

TEST_CASE_METHOD(UnreliableAlone,
                 "a series goes on from its date, even if the run that starts it is ahead") {
    const std::string weekly = schedule(30min, {{"repeat-days", "7"}});
    world.pass(1h);
    run_once_ahead(days{365});
    REQUIRE(tournament(weekly)["status"] == "cancelled");
    CHECK(
        api("", "tournament-list").at(0)["starts_at"].get<std::string>().starts_with("2026-02-09"));
}

TEST_CASE_METHOD(UnreliableThree,
                 "a restored node takes no abort of a game that may have gone on") {
    const std::string id = challenge("Cy", "WHITE");
    obeyed("Dee", "ACCEPT " + id);
    back_up();
    restore();
    CHECK_CONTAINS(refused("Cy", GENERATE("ABORT ", "RESIGN ") + id), "restored from a backup");
}

TEST_CASE_METHOD(UnreliableAlone, "a node that runs once a day, or in bursts, still calls time") {
    const int runs = GENERATE(1, 4);
    const auto live_a_day = [&] {
        world[0].runs_when_idle = true;
        for (int run = 0; run < runs; ++run) {
            world.now += run == 0 ? 24h - (runs - 1) * 5min : 5min;
            world.visit(world[0]);
        }
    };
    for (int day = 0; day < 4; ++day) {
        live_a_day();
    }
    const std::string id = begin();
    play(id, "e4 e5");
    live_a_day();
    live_a_day();
    CHECK(game(id)["status"] == "active");
    live_a_day();
    live_a_day();
    CHECK(game(id)["status"] == "timeout");
}

TEST_CASE_METHOD(UnreliableAlone, "a warning comes even to somebody who wants no mail") {
    const std::string id = begin();
    world[0].store.mail_users.set_quiet("999:2/1 ann", true);
    mail_to("Ann");
    play(id, "e4 e5");
    world.pass(50h);
    const auto mail = mail_to("Ann");
    REQUIRE(mail.size() == 1);
    CHECK_CONTAINS(mail[0], "Your time is running out");
    CHECK_LACKS(mail[0], "NOTIFY OFF");
}

TEST_CASE_METHOD(UnreliableThree, "a vote from a slow clock has the whole window") {
    world[1].skew = -24h;
    obeyed("Ann", "VOTE V1 e4", 1);
    world.pass(23h);
    CHECK(game("V1")["plies"] == 0);
    world.pass(10h);
    CHECK(game("V1")["plies"] == 1);
}

TEST_CASE_METHOD(UnreliableThree, "two people at a member play on however long it is cut off") {
    const std::string id = challenge("Ann", "WHITE 1 DAY", 1);
    obeyed("Bob", "ACCEPT " + id, 1);
    world.pass(7h);
    world[1].can_send = world[1].can_receive = false;
    for (const auto move :
         words("e4 e5 d4 d5 c4 c5 b4 b5 a4 a5 h4 h5 g4 g5 f4 f5 Nf3 Nf6 Nc3 Nc6")) {
        obeyed(game(id, 1)["plies"].get<int>() % 2 == 0 ? "Ann" : "Bob",
               "MOVE " + id + ' ' + std::string{move}, 1);
        world.pass(22h);
    }
    world[1].can_send = world[1].can_receive = true;
    world.exchange();
    CHECK(game(id)["status"] == "active");
    CHECK(game(id)["plies"] == 20);
}

TEST_CASE_METHOD(UnreliableThree, "a member that has paused is not forfeited for its silence") {
    const std::string id = begin("1 DAY");
    play(id, "e4 e5 d4");
    world[bobs].change([](node::WriteTransaction& update) {
        set_paused(update, true);
        return true;
    });
    world.pass(2h);
    suffer("power", days{20}, bobs);
    CHECK(game(id)["status"] == "active");
}

TEST_CASE_METHOD(UnreliableThree, "a tournament waits for entries that an outage holds up") {
    const std::string cup = schedule(12h);
    const std::size_t broken = GENERATE(0, 1);
    world[broken].is_mailer_dead = true;
    obeyed("Ann", "ENTER", 1);
    obeyed("Bob", "ENTER", 1);
    suffer("mailer", days{5}, broken);
    CHECK(tournament(cup)["status"] == "open");
    world.pass(26h);
    CHECK(tournament(cup)["status"] == "playing");
}

TEST_CASE_METHOD(UnreliableThree, "a restored arbiter decides nothing until it has caught up") {
    const std::string cup = schedule(12h, {{"fee", "5"}, {"move-hours", "336"}});
    const Address expelled{999, 5, 1};
    const Address admitted{999, 5, 2};
    const auto decide = [&](auto change, Address member) {
        return static_cast<bool>(world[0].change(
            [&](node::WriteTransaction& update) { return change(update, member); }));
    };
    REQUIRE(decide(node::admit_unsigned, expelled));
    back_up();
    for (const char* const name : {"Ann", "Bob", "Cy"}) {
        REQUIRE(world.order(world[1], "grant", {{{"amount", "10"}}}, name));
    }
    obeyed("Ann", "ENTER", 1);
    obeyed("Bob", "ENTER", 1);
    const std::string id = begin("14 DAYS");
    obeyed("Cy", "BET " + id + " WHITE 10", 1);
    REQUIRE(decide(node::expel, expelled));
    REQUIRE(decide(node::admit_unsigned, admitted));
    world.pass(days{4});
    REQUIRE(tournament(cup)["status"] == "playing");

    const bool by_the_command = GENERATE(true, false);
    restore(by_the_command);
    if (by_the_command) {
        world[0].settings.rules.numbers["game_abandon_days"] = 9;
        CHECK(!decide(node::admit_unsigned, {999, 5, 3}));
    }
    world.pass(30h);
    CHECK(tournament(cup)["status"] == "playing");
    CHECK(game(id)["bets"]["pool"] == 10);
    CHECK_CONTAINS(told("Cy", "CREDITS", 1), "Your balance is 0");
    const node::ReadTransaction state{world[1].node};
    CHECK(state.charter()->member(admitted) != nullptr);
    CHECK(state.charter()->member(expelled) == nullptr);
    CHECK(state.rules().game_abandon_days == (by_the_command ? 9 : 7));
}

TEST_CASE_METHOD(UnreliableThree,
                 "a restored node that hears nothing goes on after two days of working mail") {
    back_up();
    restore();
    world[1].is_down = world[2].is_down = true;
    const auto is_waiting = [&] { return is_catching_up(node::ReadTransaction{world[0].node}); };
    suffer("mailer", days{3});
    world.pass(46h);
    CHECK(is_waiting());
    world.pass(4h);
    CHECK(!is_waiting());
}

TEST_CASE_METHOD(UnreliableAlone,
                 "no restore, outage or month with the club off loses a rated club game") {
    obeyed("Ann", "CHALLENGE BOT 1");
    obeyed("Ann", "MOVE Y1 e4");
    obeyed("Bob", "CHALLENGE BOT 1 180+0");
    obeyed("Bob", "MOVE Y2 e4");
    world.pass(1h);
    SECTION("a restore") {
        back_up();
        restore();
        world.pass(days{31});
    }
    SECTION("an outage") {
        suffer(GENERATE("power", "mailer", "pause"), days{31});
    }
    SECTION("the club off") {
        world[0].settings.rules.modes["club"] = 0;
        world.pass(days{31});
        world[0].settings.rules.modes["club"] = 1;
    }
    world.pass(3h);
    CHECK(api("", "ratings", {{"club", "true"}}).empty());
}

TEST_CASE_METHOD(Unreliable<1>,
                 "a busy evening's runs do not make the schedule look like an outage") {
    Station& station = world[0];
    const auto run_after = [&](Duration gap, bool is_on_schedule) {
        world.now += gap;
        station.node.is_on_schedule = is_on_schedule;
        return station.change([&](node::WriteTransaction& update) {
            count_time(update);
            return last_step(update);
        });
    };
    for (int count = 0; count < 20; ++count) {
        run_after(6h, true);
    }
    for (int count = 0; count < 30; ++count) {
        CHECK(run_after(2min, false) == 2min);
    }
    CHECK(run_after(5h, true) == 5h);
    CHECK(run_after(6h, true) == 6h);
}

}  // namespace
}  // namespace chesshive::sim
