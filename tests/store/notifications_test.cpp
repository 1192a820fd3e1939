// Where a notification is due, and for how long it is kept.
#include "store/db/facts.hpp"
#include "store/store.hpp"
#include "support/catch.hpp"

namespace chesshive::store {
namespace {

using enum Channel;

struct Notified {
    void tell(Urgency urgency, const std::vector<std::string_view>& phrases,
              const std::string& subject = "duel") {
        std::vector<Notification> all;
        all.reserve(phrases.size());
        for (const auto phrase : phrases) {
            all.push_back({urgency, {phrase}});
        }
        notifications.replace(ann, subject, all);
    }

    // Their phrases, which then count as shown.
    std::string show(Channel channel) {
        std::string phrases;
        for (const auto& each : notifications.due(ann, channel)) {
            phrases += each.what.name;
            notifications.mark_shown(each, channel);
        }
        return phrases;
    }

    Store store{":memory:", Database::Open::Create};
    Notifications& notifications = store.notifications;
    hive::Player ann{"Ann", {999, 1, 100}};
};

TEST_CASE_METHOD(Notified, "a notification's urgency says where it is shown, and how often") {
    const auto [urgency, expected] =
        GENERATE(table<Urgency, std::string>({{Urgency::Correction, "x--x------"},
                                              {Urgency::Warning, "x--x------"},
                                              {Urgency::Personal, "x--x------"},
                                              {Urgency::Notice, "---x------"},
                                              {Urgency::Alert, "-x-x------"},
                                              {Urgency::News, "--xx------"},
                                              {Urgency::Standing, "--xx---xx-"},
                                              {Urgency::Receipt, "x---------"}}));
    tell(urgency, {"x"});
    std::string seen;
    for (int round = 0; round < 2; ++round) {
        for (const auto channel : {Letter, Alerts, Digest, Inbox, Answer}) {
            const std::string shown = show(channel);
            seen += shown.empty() ? "-" : shown;
        }
    }
    CHECK(seen == expected);
}

TEST_CASE_METHOD(Notified, "what has been seen in the inbox is not mailed") {
    tell(GENERATE(Urgency::Correction, Urgency::Personal, Urgency::Alert, Urgency::News), {"x"});
    CHECK(show(Inbox) == "x");
    CHECK((show(Letter) + show(Alerts) + show(Digest)).empty());
}

TEST_CASE_METHOD(Notified,
                 "what no longer holds is taken back, and what was shown does not come again") {
    tell(Urgency::Personal, {"a"});
    CHECK(show(Letter) == "a");
    tell(Urgency::Personal, {"a", "b"});
    tell(Urgency::Personal, {"a", "c", "d"});
    CHECK(show(Letter) == "cd");
    notifications.hand_over(ann.key(), "999:1/100 queenie");
    ann.name = "Queenie";
    tell(Urgency::Personal, {"a", "c", "e"});
    CHECK(show(Letter) == "e");
}

TEST_CASE_METHOD(Notified, "old notifications are forgotten, but for those of open subjects") {
    notifications.open("duel");
    tell(Urgency::Personal, {"a"});
    show(Letter);
    for (int number = 0; number < 10'100; ++number) {
        tell(Urgency::Notice, {"b"}, std::to_string(number));
    }
    notifications.forget_old();
    CHECK(notifications.all_due(Answer).size() == 10'000);
    tell(Urgency::Personal, {"a"});
    CHECK(show(Letter).empty());
    notifications.close("duel");
    CHECK(!notifications.is_open("duel"));
    CHECK(store.database.first<int>("SELECT count(*) FROM notifications WHERE is_open") == 0);
}

TEST_CASE_METHOD(Notified, "an unread notification outlasts any changes to an open subject") {
    tell(Urgency::Notice, {"b"}, "displaced");
    notifications.open("duel");
    for (int number = 0; number < 10'100; ++number) {
        tell(Urgency::Personal, {"a", "c"});
    }
    notifications.forget_old();
    CHECK(notifications.all_due(Answer).size() == 1);
}

TEST_CASE_METHOD(Notified, "a notification keeps facts of every type") {
    const Time time = parse_time("2026-02-05T14:23:00Z").value();
    const hive::GameId duel = hive::GameId::parse("D73811ba002976").value();
    const hive::ScoredPly ply{
        2, "e7e5", "e5", {{"J\u00f6rg", {1, 2, 3}}, {4, 5, 6, 7}, time}, utc_day(time), true, 78};
    const hive::Facts facts{{"a", -5},
                            {"b", true},
                            {"c", ""},
                            {"d", time},
                            {"e", chess::Color::Black},
                            {"f", duel},
                            {"g", std::vector<hive::GameId>{{1}, duel}},
                            {"h", ply},
                            {"i", hive::Phrase{"key"}},
                            {"j", ann}};
    REQUIRE(facts.size() == std::variant_size_v<hive::Fact::Value>);
    notifications.replace(ann, "all", {{Urgency::News, {"phrase", facts}, duel}});
    const auto read = notifications.due(ann, Inbox).at(0);
    CHECK(read.game == duel);
    CHECK(pack_facts(read.what.facts) == pack_facts(facts));
    CHECK(read.what.facts.at(0).name == "a");
    CHECK(std::get<std::int64_t>(read.what.facts.at(0).value) == -5);
    CHECK(std::get<chess::Color>(read.what.facts.at(4).value) == chess::Color::Black);
    CHECK(std::get<hive::GameId>(read.what.facts.at(5).value) == duel);
    CHECK(std::get<hive::ScoredPly>(read.what.facts.at(7).value) == ply);
}

}  // namespace
}  // namespace chesshive::store
