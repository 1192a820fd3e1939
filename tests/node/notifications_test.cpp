#include "node/notifications.hpp"

#include "node/games/entries.hpp"
#include "node_fixtures.hpp"

namespace chesshive::sim {
namespace {

using store::Channel;

// Whoever rings is given points, and is told so.
struct Bells : node::Mode {
    std::string_view name() const override { return "bells"; }
    std::string_view tables() const override {
        return "CREATE TABLE rings (bell TEXT, points INTEGER)";
    }
    int tables_version() const override { return version; }

    void index_entry(store::Database& tables, const store::StoredEntry& entry) const override {
        tables.run("INSERT INTO rings VALUES (?, ?)", entry.topic, points);
    }

    void after_fold(node::WriteTransaction& update,
                    std::span<const GameId> /*refolded*/) const override {
        for (const auto& bell :
             update.store.database.column<std::string>("SELECT bell FROM rings")) {
            notify(update, ann, bell,
                   {node::Urgency::Personal, {"notice.worded", {{"text", "You rang."}}}});
        }
    }

    hive::Player ann{"Ann", {999, 2, 1}};
    int version = 1;
    int points = 1;
};

struct WithBells {
    WithBells() {
        world.arbiter().change([&](node::WriteTransaction& update) {
            post_entry(update, {"bells", "ring", "tenor", bells->ann});
            return true;
        });
        world.exchange();
    }

    std::shared_ptr<Bells> bells = std::make_shared<Bells>();
    World world{Conditions{
        .nodes = 1, .modes_at = [this](std::size_t, std::uint64_t) { return node::Modes{bells}; }}};
    store::Database& database = world.arbiter().store.database;
};

TEST_CASE_METHOD(WithBells,
                 "a mode's notification is mailed once, even if it is forgotten before a rebuild") {
    REQUIRE(world.hub.netmail.size() == 1);
    CHECK_CONTAINS(world.hub.netmail[0].text, "You rang.");
    database.run("DELETE FROM notifications");
    world.arbiter().change([](node::WriteTransaction& update) {
        update.rebuild();
        return true;
    });
    world.visit(world.arbiter());
    CHECK(database.first<int>("SELECT count(*) FROM notifications") == 0);
    CHECK(world.hub.netmail.size() == 1);
}

TEST_CASE_METHOD(WithBells,
                 "a mended rule fills a mode's tables again once their version is raised") {
    const auto points_after_opening = [&] {
        bring_tables_up_to_date(world.arbiter().node);
        return database.first<int>("SELECT points FROM rings");
    };
    bells->points = 5;
    CHECK(points_after_opening() == 1);
    bells->version = 2;
    CHECK(points_after_opening() == 5);
}

TEST_CASE_METHOD(SmallHive, "word of a displaced move gives way to word of its return") {
    const bool is_shown = GENERATE(false, true);
    const hive::Player flo{"Flo", cedar.address()};
    auto& notifications = cedar.store.notifications;
    play(birch, 1, "d4");
    world.now += 1min;
    REQUIRE(cedar.change([&](node::WriteTransaction& update) {
        return play_move(update, {flo}, {GameId{1}, "e4"});
    }));
    alder.can_receive = false;
    world.exchange();
    const auto displaced = notifications.all_due(Channel::Answer);
    REQUIRE(displaced.size() == 1);
    CHECK(displaced[0].what.name == "notice.earlier");
    if (is_shown) {
        notifications.mark_shown(displaced[0], Channel::Inbox);
    }
    REQUIRE(alder.change(
        [&](node::WriteTransaction& update) { return expel(update, birch.address()); }));
    world.exchange();
    REQUIRE(moves(cedar, 1) == "e4");
    const auto after = notifications.all_due(Channel::Answer);
    REQUIRE(after.size() == 1);
    CHECK(after[0].what.name == "notice.restored");
}

}  // namespace
}  // namespace chesshive::sim
