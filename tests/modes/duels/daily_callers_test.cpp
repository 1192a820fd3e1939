// People who call once a day, and do what their inbox says and nothing else.
#include <fmt/core.h>

#include <deque>

#include "commands/inbox.hpp"
#include "mail_player.hpp"

namespace chesshive::sim {
namespace {

constexpr int days_played = 21;

// Four people at three nodes, each with a duel against each of the others.
struct DailyCallers : DuelOfThree {
    explicit DailyCallers(bool has_digest) {
        for (const char* const name : {"Ann Lee", "Bob Smith", "Cy Young", "Dee Vine"}) {
            auto& player = people.emplace_back(MailPlayer{world, world[people.size() % 3], name});
            obeyed(name, "PREDICT 1 WHITE", (people.size() - 1) % 3);
            player.write(has_digest ? "DIGEST ON" : "STATS", "Chess");
        }
        world.exchange();
        for (std::size_t index = 0; index < people.size(); ++index) {
            std::string text = has_digest ? "YES\n" : "";
            for (std::size_t other = 0; other < index; ++other) {
                text += fmt::format("CHALLENGE {} 2 DAYS\n", people[other].name);
            }
            people[index].reply(people[index].read().at(0), text + "PREDICT 2 WHITE");
        }
    }

    std::string some_move(MailPlayer& player, const Json& row) {
        const auto id = hive::GameId::parse(row["game_id"].get<std::string>()).value();
        const auto position =
            chess::Position::from_fen(player.station.store.games.summary(id)->fen);
        const auto moves = position->legal_moves();
        return to_san(*position, moves[world.random() % moves.size()]);
    }

    // They answer a game's own mail with a bare move, and the digest with the inbox's commands.
    void call(std::size_t index, bool is_counted) {
        auto& player = people[index];
        const auto mails = player.read();
        std::size_t lines = 0;
        for (const auto& mail : mails) {
            lines += lines_of(mail);
            CHECK(mail.text.find("running out") == std::string::npos);
        }
        if (is_counted) {
            mails_a_day.push_back(mails.size());
            lines_a_day.push_back(lines);
        }
        std::string commands;
        const Json inbox = api_of(player);
        for (const auto& row : inbox["waiting"]) {
            const std::string id =
                row["is_own"] == true ? row["game_id"].get<std::string>() : "none";
            const auto own = std::ranges::find_if(mails, [&](const ftn::Message& each) {
                return each.text.find("This is game " + id) != std::string::npos;
            });
            const std::string move = row["kind"] == "move" ? some_move(player, row) : "";
            if (own != mails.end()) {
                player.reply(*own, move.empty() ? "accept" : move);
            } else if (row["is_own"] == true) {
                commands +=
                    std::string{cut(row["command"].get<std::string>(), '<').first} + move + '\n';
            }
        }
        if (!commands.empty()) {
            player.reply(mails.at(0), commands);
        }
    }

    Json api_of(MailPlayer& player) {
        const node::ReadTransaction state{player.station.node};
        return commands::inbox_json(
            {state, templates, {player.name, {999, 2, player.station.address().node}}});
    }

    void play() {
        for (int hour = 0; hour < 24 * days_played; ++hour) {
            world.pass(1h);
            if (hour % 6 == 3) {
                call(hour % 24 / 6, hour >= 3 * 24);
            }
        }
    }

    std::deque<MailPlayer> people;
    std::vector<std::size_t> mails_a_day;
    std::vector<std::size_t> lines_a_day;
};

std::size_t median_of(std::vector<std::size_t> counts) {
    std::ranges::sort(counts);
    return counts.at(counts.size() / 2);
}

TEST_CASE("daily callers with three duels miss no deadline by their inbox, and get little mail") {
    const bool has_digest = GENERATE(false, true);
    DailyCallers hive{has_digest};
    hive.play();
    const auto& games = hive.world.arbiter().store.games;
    const auto duels = games.all(hive::GameRange::of_series(hive::GameId::hashed_series));
    CHECK(duels.size() == 6);
    for (const auto id : duels) {
        CHECK(games.summary(id)->status() != chess::Status::Timeout);
        CHECK((games.summary(id)->end || games.summary(id)->plies >= 2 * (days_played - 3)));
    }
    CHECK(median_of(hive.mails_a_day) <= (has_digest ? 2 : 4));
    CHECK(median_of(hive.lines_a_day) <= 100);
}

}  // namespace
}  // namespace chesshive::sim
