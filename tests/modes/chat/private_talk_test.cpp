// Team talk and suggestions in duels: the members read them, and the echo cannot.
#include <fmt/core.h>

#include "../duels/duel_fixtures.hpp"
#include "hive/wire.hpp"
#include "modes/chat/encrypted.hpp"
#include "modes/chat/hiding.hpp"
#include "modes/chat/talk_keys.hpp"
#include "node/mail/post.hpp"
#include "node/sync/intake.hpp"
#include "node/sync/membership.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

// Ann and Al play for White in T1.
struct Talkers : DuelOfThree {
    Talkers() {
        world.hub.reader = [this](const ftn::Message& each) {
            echo += each.subject + each.text;
            key_posts += each.subject.find("talk_key") != std::string::npos ? 1 : 0;
        };
        obeyed("Ann", "JOIN T1 WHITE", 1);
        obeyed("Al", "JOIN T1 WHITE", 2);
        world.exchange();
    }

    // All that a node can read of it, as its sysop could.
    std::string talk_at(std::size_t at) {
        const node::ReadTransaction state{world[at].node};
        std::vector<std::string> texts;
        for (const auto& each : modes::readable_after(state, 0, "team_games", "T1")) {
            if (each.type == "team_talk") {
                texts.push_back(each.text);
            }
        }
        return join(texts, ", ");
    }

    void say(const std::string& text, std::size_t at = 1) {
        world.now += 1min;
        obeyed(at == 1 ? "Ann" : "Al", "TEAM T1 " + text, at);
        world.exchange();
    }

    template <class Work>
    void at_station(std::size_t at, Work work) {
        world[at].change([&](node::WriteTransaction& update) {
            work(update);
            return true;
        });
        world.exchange();
    }

    void admit_station(std::size_t at) {
        world.exchange();
        at_station(0, [&](node::WriteTransaction& update) {
            REQUIRE(admit(update, world[at].address(), ""));
        });
    }

    void admit_newcomer() {
        ++world.conditions.nodes_with_modes;
        world.add_station();
        admit_station(3);
    }

    // What a player at the last founding node is shown.
    Json shown_to(const std::string& name) {
        const node::ReadTransaction state{world[2].node};
        const auto game = state.game({1, 'T'}).value();
        return render::notes_json(
            {state, templates, game, hive::Player{name, {999, 2, 3}}})["team_talk"];
    }

    void expel_station(std::size_t at) {
        at_station(0, [&](node::WriteTransaction& update) {
            REQUIRE(expel(update, world[at].address()));
        });
    }

    std::vector<store::StoredEntry> stored(std::size_t at, std::string_view topic,
                                           std::string_view type) {
        return world[at].store.entries.on("team_games", topic, type);
    }

    std::string echo;
    int key_posts = 0;
};

TEST_CASE_METHOD(Talkers, "private talk is in no message, from its post to the end of its game") {
    const std::string duel = begin();
    world[2].can_receive = false;
    say("Gambit!");
    obeyed("Cy", "SUGGEST " + duel + " Nh3 Surprise!", 1);
    obeyed("Cy", "SUGGEST 1 Na3 Openly!", 1);
    world.exchange();
    world.hub.purge(world[2]);
    world[2].can_receive = true;
    world.pass(20h);
    CHECK_CONTAINS(told("Al", "CHAT T1", 2), "Gambit!");
    CHECK_CONTAINS(told("Di", "CHAT " + duel, 2), "Cy suggests 1. Nh3: Surprise!");
    CHECK(!game(duel, 2).contains("comments"));

    obeyed("Ann", "RESIGN " + duel, 1);
    world.pass(13h);
    const Json shown = game(duel, 2)["comments"].at(0);
    CHECK(shown["kind"] == "suggestion");
    CHECK(shown["suggests"] == "1. Nh3");
    CHECK_CONTAINS(echo, "Openly!");
    for (const char* const secret : {"Gambit!", "Surprise!", "g1h3"}) {
        CHECK(echo.find(secret) == std::string::npos);
    }
    CHECK(key_posts == 2);
}

TEST_CASE_METHOD(Talkers, "talk that comes before its key is shown and told when the key comes") {
    world[2].can_receive = false;
    say("First");
    world.hub.purge(world[2]);
    world[2].can_receive = true;
    say("Second");
    REQUIRE(stored(2, "T1", "encrypted_team_talk").size() == 1);
    CHECK(shown_to("Al").empty());

    const store::Seq seen = world[2].store.events.last();
    world[2].store.database.run("DELETE FROM stale_games");
    const auto marks = world[1].store.entries.marks("team_games");
    const auto seq =
        std::ranges::find(marks, stored(1, "keys", "talk_key").at(0).id, &store::Mark::id)->seq;
    const std::string key = hive::compact_form(world[1].store.events.at(seq));
    REQUIRE(world[2].change(
        [&](node::WriteTransaction& update) { return receive_relayed(update, key); }));
    CHECK(std::ranges::count(world[2].store.games.stale(100), hive::GameId{1, 'T'}) == 1);
    CHECK(modes::readable_after(node::ReadTransaction{world[2].node}, seen, "team_games", "T1")
              .at(0)
              .text == "Second");
}

TEST_CASE_METHOD(Talkers,
                 "an expelled member reads no later talk, and takes none of others' away") {
    say("Made the key");
    say("Used it", 2);
    CHECK(key_posts == 1);
    expel_station(1);
    say("Without them", 2);
    world.pass(25h);
    REQUIRE(stored(1, "T1", "encrypted_team_talk").size() == 2);
    CHECK(talk_at(1) == "Used it");
    at_station(0, [](node::WriteTransaction& update) { update.rebuild(); });
    CHECK(talk_at(0) == "Used it, Without them");

    admit_newcomer();
    world.pass(20h);
    CHECK(talk_at(3) == "Used it, Without them");
    CHECK(talk_at(1) == "Used it");
}

TEST_CASE_METHOD(Talkers, "a key is handed on to a newcomer though one of its users is down") {
    say("One");
    say("Two", 2);
    world[GENERATE(1, 2)].is_down = true;
    admit_newcomer();
    world.pass(49h);
    CHECK(talk_at(3) == "One, Two");
    CHECK(key_posts == 2);
}

TEST_CASE_METHOD(Talkers, "a restored node reads again, and a replaced key reads nothing new") {
    store::Store backup{":memory:", store::Database::Open::Create};
    world[2].store.database.copy_to(backup.database);
    say("Before");
    const hive::SigningKey old_key = world[2].keys.newest();
    world[2].keys.add(world[2].node.draw<hive::Seed>());
    at_station(2, node::ask_to_join);
    admit_station(2);

    // Whoever stole the old key offers a talk key of their own.
    const modes::TalkKey planted{};
    const auto ann = world[1].keys.newest().public_key();
    at_station(2, [&](node::WriteTransaction& update) {
        const hive::Entry offer{"team_games",
                                "talk_key",
                                "keys",
                                hive::Player{"ChessHive", update.address()},
                                0,
                                std::to_string(update.charter()->serial),
                                fmt::format("{} {} {}", planted.id(), ann.text(),
                                            box_key(planted.key, ann, {})->text())};
        send(update, node::sign(update, offer, old_key), "Key", {update.settings.links});
    });
    REQUIRE(modes::find_talk_key(node::ReadTransaction{world[1].node}, planted.id()));
    say("After");
    const auto used = modes::key_use_of(stored(1, "T1", "encrypted_team_talk").back()).value();
    CHECK(used.key_id != planted.id());
    for (const auto& each : stored(1, "keys", "talk_key")) {
        CHECK(each.text.find(used.key_id + ' ' + old_key.public_key().text()) == std::string::npos);
    }

    backup.database.copy_to(world[2].store.database);
    world.pass(25h);
    CHECK(talk_at(2) == "Before, After");
}

TEST_CASE_METHOD(Talkers, "talk goes on under a new arbiter") {
    say("Before");
    at_station(2, [](node::WriteTransaction& update) { REQUIRE(take_over(update)); });
    say("Between", 2);
    for (const std::size_t at : {0, 1}) {
        at_station(at, [&](node::WriteTransaction& update) {
            REQUIRE(pin_arbiter(update, world[2].invite()));
        });
    }
    say("After");
    for (const std::size_t at : {0, 1, 2}) {
        CHECK(talk_at(at) == "Before, Between, After");
    }
}

TEST_CASE_METHOD(Talkers, "the longest talk reaches a hive of 200, some of it with no keys") {
    at_station(0, [&](node::WriteTransaction& update) {
        hive::Charter charter = *update.charter();
        for (std::uint16_t number = 1; number <= 197; ++number) {
            charter.admit({999, 0, number},
                          hive::SigningKey{update.node.draw<hive::Seed>()}.public_key());
        }
        charter.admit({999, 5, 5}, std::nullopt);
        charter.admit({999, 5, 6}, hive::PublicKey{});
        amend_charter(update, charter);
    });
    std::string longest;
    for (int count = 0; count < 200; ++count) {
        longest += "😀";
    }
    const std::string name = longest.substr(0, 128);
    obeyed(name, "JOIN T1 WHITE", 1);
    obeyed(name, "TEAM T1 " + longest, 1);
    world.exchange();
    say("Yes", 2);
    CHECK(talk_at(0) == longest + ", Yes");
    CHECK(key_posts == 13);
}

TEST_CASE_METHOD(Talkers, "encrypted talk is limited and hidden as plain talk is, and beside it") {
    const hive::Player ann = stored(1, "T1", "team_join").at(0).player.value();
    sign(1, {"team_games", "team_talk", "T1", hive::Player{"Ann", ann.address}, 0, "", "Plain"});
    for (int count = 0; count < 9; ++count) {
        say("Again");
    }
    CHECK_CONTAINS(refused("Ann", "TEAM T1 More", 1), "10 times today");
    REQUIRE(shown_to("Al").size() == 10);
    CHECK(shown_to("Al")[0]["text"] == "Plain");
    CHECK(shown_to("Al")[1]["kind"] == "team_talk");
    const commands::Call target{.operands = {shown_to("Al")[1]["id"]}};
    at_station(2, [&](node::WriteTransaction& update) {
        modes::hiding_tools().front().use(update, target);
    });
    CHECK(shown_to("Al").size() == 9);
}

TEST_CASE_METHOD(Talkers,
                 "encrypted talk that is damaged, or posted again by another, is not shown") {
    say("Ours");
    obeyed("Bob", "JOIN T1 BLACK", 2);
    const hive::Entry said = stored(2, "T1", "encrypted_team_talk").at(0);
    hive::Entry copy = said;
    copy.player = stored(2, "T1", "team_join").back().player;
    sign(2, copy);
    for (const std::string& text : {said.text.substr(4), std::string{"AAAA"}, std::string{"é"}}) {
        copy = said;
        copy.text = text;
        sign(2, copy);
        sign(2, {"team_games", "talk_key", "keys", said.player, 0, "x", "a b " + text});
    }
    CHECK(shown_to("Al").size() == 1);
    CHECK(shown_to("Bob").empty());
}

// They were made by calling libsodium from Python.
TEST_CASE_METHOD(DuelAlone, "the protocol's vectors of private talk are read") {
    const std::string page = read_file(test::source_path("docs/protocol.md"));
    const auto vector = [&](const std::string& name) {
        const std::string_view rest = std::string_view{page}.substr(page.find('\n' + name + ": "));
        return std::string{words(rest).at(1)};
    };
    world[0].keys.add(hive::Seed{});
    const hive::Player ann{"Ann Lee", {999, 1, 1}};
    const std::string own = hive::SigningKey{hive::Seed{}}.public_key().text();
    sign(0,
         {"chat", "talk_key", "keys", ann, 0, "", join({vector("id"), own, vector("box")}, " ")});
    const auto read = modes::decrypted(node::ReadTransaction{world[0].node},
                                       {{"chat", "encrypted_suggestion", "D4e47ac60a7ff2", ann, 0,
                                         vector("id") + " 1", vector("text")}});
    CHECK(read.type == "suggestion");
    CHECK(read.value == "e2e4");
    CHECK(read.text == "Très bon");
}

}  // namespace
}  // namespace chesshive::sim
