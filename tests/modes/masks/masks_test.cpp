// A masked name is in nothing that a node shows.
#include "modes/masks/masking.hpp"

#include "../duels/duel_fixtures.hpp"
#include "node/players/sign_in.hpp"
#include "site/publish.hpp"
#include "support/places.hpp"

namespace chesshive::sim {
namespace {

const std::string rude = "Rude <Word>";

struct WithARudeName : DuelOfThree {
    WithARudeName() {
        const auto made = world.order(world[0], "tournament create",
                                      {{{"name", "Cup"},
                                        {"starts", format_time(world.now + 2h)},
                                        {"format", "group"},
                                        {"prize", "9"}}});
        cup = std::get<std::string>(made->facts.front().value);
        world.exchange();
        for (const char* const line :
             {"MOVE 1 e4", "VOTE V1 e4", "JOIN T1 WHITE", "SAY 1 Hello", "ENTER", "CHALLENGE",
              "CHALLENGE Cy", "CHALLENGE BOT 1", "MOVE Y1 e4", "RESIGN Y1"}) {
            obeyed(rude, line, 1);
        }
        obeyed("Ann", "ENTER", 1);
        obeyed("Bob", "MOVE 1 d4", 2);
        obeyed("Ann", "SAY 1 Well done, RUDE <word>!", 1);
        won = challenge(rude, "Ann@999:2/2 WHITE", 1);
        obeyed("Ann", "ACCEPT " + won, 1);
        obeyed(rude, "MOVE " + won + " e4", 1);
        obeyed("Ann", "MOVE " + won + " e5", 1);
        obeyed("Ann", "RESIGN " + won, 1);
        world.pass(40h);
    }

    // All that its files, answers and mail say.
    std::string all_shown_at(std::size_t at) {
        const Path folder = scratch / std::to_string(at);
        site::publish(world[at].node, templates, {folder / "site", folder / "bulletins"});
        std::string text;
        for (const auto& file : std::filesystem::recursive_directory_iterator{folder}) {
            const std::string bytes = file.is_regular_file() ? ascii_lower(read_file(file)) : "";
            text +=
                bytes.find("rude ") == std::string::npos ? "" : file.path().string() + ": rude\n";
        }
        const std::string games =
            "BOARD 1,HISTORY 1,PGN 1,WHO 1,CHAT 1,BOARD V1,PGN V1,BOARD T1,WHO T1,BOARD " + won +
            ",PGN " + won + ",HISTORY " + won;
        const std::string lines =
            games + ",GAMES,TOP,WHO,DUELS,RATINGS,RATINGS CLUB,TOURNAMENTS,TOURNAMENT " + cup;
        for (const auto line : split(lines, ',')) {
            text += told("Ann", line, at) + '\n';
        }
        for (const char* const endpoint :
             {"leaderboard", "games", "duels", "ratings", "tournament-list", "tournament-show"}) {
            text += api("Ann", endpoint, {}, at).dump();
        }
        return ascii_lower(text + game("1", at).dump() + game(won, at).dump());
    }

    bool mask(std::size_t at, bool is_on = true) {
        const bool is_the_hives = world[at].change([&](node::WriteTransaction& update) {
            return modes::set_mask(update, {"rude <word>"}, is_on);
        });
        world.exchange();
        return is_the_hives;
    }

    std::string cup;
    std::string won;
    test::Scratch scratch;
};

TEST_CASE_METHOD(WithARudeName, "the arbiter's mask holds at every node, in all that it shows") {
    CHECK_CONTAINS(all_shown_at(1), "feed.xml: rude");
    const Json ratings = api("", "ratings");
    REQUIRE(mask(0));
    for (const std::size_t at : {0, 1, 2}) {
        CHECK_LACKS(all_shown_at(at), "rude");
    }
    CHECK(api("", "ratings").at(0)["rating"] == ratings.at(0)["rating"]);
    CHECK(api("", "ratings").at(0)["player_name"].get<std::string>().starts_with("Player "));

    world.hub.netmail.clear();
    obeyed(rude, "CHALLENGE Ann@999:2/2", 1);
    world.pass(std::chrono::days{3});
    REQUIRE(!world.hub.netmail.empty());
    for (const auto& mail : world.hub.netmail) {
        CHECK_LACKS(mail.subject + mail.text, "Rude");
    }
    CHECK(!mask(1, false));
    CHECK_LACKS(all_shown_at(1), "rude");
    mask(0, false);
    CHECK_CONTAINS(all_shown_at(1), "feed.xml: rude");
}

TEST_CASE_METHOD(WithARudeName, "a member's mask is its own") {
    CHECK(!mask(1));
    CHECK_LACKS(all_shown_at(1), "rude");
    CHECK_CONTAINS(all_shown_at(2), "rude");
}

TEST_CASE_METHOD(DuelAlone, "FORGET removes what the node keeps of somebody, and of no namesake") {
    const hive::Player ann{"Ann", {999, 2, 1}};
    obeyed("Ann", "MOVE 1 e4");
    const std::string session = world[0].change([&](node::WriteTransaction& update) {
        update.store.mail_users.save({ann.key(), ann, {}, update.now, "KEY", true, update.now});
        update.store.passwords.set(ann, "hash");
        return start_session(update, ann);
    });
    CHECK_CONTAINS(obeyed("Ann", "FORGET"), "The signed log, of which every node has a copy");
    CHECK(obeyed("Ann", "forget me") == obeyed("Ann", "FORGET"));
    CHECK_LACKS(told("Bob", "HISTORY 1"), "Ann");
    const node::ReadTransaction state{world[0].node};
    CHECK(!state.store.mail_users.find(ann.key()));
    CHECK(!has_password(state, ann));
    CHECK(!session_holder(state, session));
    CHECK(!state.masks().covers({"Ann", {999, 2, 2}}));
}

TEST_CASE("a mention is masked in any letter case, but not within a word") {
    Masks masks;
    masks.add({"J\u00f6rg"});
    const std::string stand_in = masks.name_of({"J\u00d6RG", {1, 2, 3}});
    CHECK(stand_in.starts_with("Player "));
    CHECK(masks.applied_to("J\u00d6RG, J\u00f6rgen and j\u00f6rg") ==
          stand_in + ", J\u00f6rgen and " + stand_in);
}

}  // namespace
}  // namespace chesshive::sim
