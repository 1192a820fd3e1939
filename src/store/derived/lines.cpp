#include "store/derived/lines.hpp"

#include "engine/notation.hpp"
#include "store/db/packing.hpp"
#include "store/local/people.hpp"

namespace chesshive::store {

void Lines::replace(GameId game, bool is_ranked, const std::vector<hive::PlayedMove>& plies) {
    if (plies.empty()) {
        database_.run("DELETE FROM lines WHERE game = ?", game);
        return;
    }
    Packer packer;
    Time latest;
    for (const auto& [move, byline] : plies) {
        packer.put(chess::to_uci(move), byline.player.name, byline.player.address, byline.node,
                   byline.time);
        latest = std::max(latest, byline.time);
    }
    database_.run("REPLACE INTO lines VALUES (?, ?, ?, ?)", game, is_ranked, latest, packer.blob());
}

bool Lines::is_ranked(GameId game) const {
    return database_.first<bool>("SELECT ranked FROM lines WHERE game = ?", game) == true;
}

template <class Visit>
void Lines::for_each_ply(GameId game, Visit visit) const {
    Unpacker list{database_,
                  database_.first<std::string>("SELECT plies FROM lines WHERE game = ?", game)};
    Byline byline;
    auto& [player, node, time] = byline;
    for (std::string_view uci; list.next(uci, player.name, player.address, node, time);) {
        visit(uci, byline);
    }
}

std::vector<hive::PlayedMove> Lines::plies(GameId game, chess::Position start) const {
    std::vector<hive::PlayedMove> found;
    for_each_ply(game, [&](std::string_view uci, const Byline& byline) {
        const auto move = chess::from_uci(start, uci);
        if (!move) {
            database_.fail_as_damaged("a stored game holds an illegal move");
        }
        found.push_back({*move, byline});
        start = start.after(*move);
    });
    return found;
}

std::set<std::string> Lines::people_in(GameId game) const {
    std::set<std::string> found;
    for_each_ply(game, [&](std::string_view /*uci*/, const Byline& byline) {
        found.insert(People{database_}.person_of(byline));
    });
    return found;
}

// Those that the person has played in, each with its greatest stamp, the latest first.
Rows Lines::ranked_games(const std::string& person, Time since) const {
    return database_.query(
        "SELECT game, latest FROM lines INDEXED BY ranked_lines WHERE ranked AND latest >= ? "
        "AND EXISTS (SELECT 1 FROM player_games WHERE game = lines.game AND "
        "player = (SELECT player FROM players WHERE key = ?)) ORDER BY latest DESC",
        since, person);
}

std::vector<Duration> Lines::waits_ended(const std::string& person, Time start, Time end) const {
    std::vector<Duration> waits;
    auto games = ranked_games(person, start);
    for (GameId game; games.next(game);) {
        std::optional<Time> before;
        for_each_ply(game, [&](std::string_view /*uci*/, const Byline& byline) {
            const Time time = byline.time;
            if (time >= start && time < end && People{database_}.person_of(byline) == person) {
                waits.push_back(time - before.value_or(time));
            }
            before = time;
        });
    }
    return waits;
}

std::optional<Played> Lines::latest_of(const std::string& person) const {
    std::optional<Played> latest;
    auto games = ranked_games(person, Time{});
    Played each;
    for (Time bound; games.next(each.game, bound) && (!latest || bound >= latest->byline.time);) {
        each.ply = 0;
        for_each_ply(each.game, [&](std::string_view /*uci*/, const Byline& byline) {
            each = {byline, each.game, each.ply + 1};
            if ((!latest || each.is_later_than(*latest)) &&
                People{database_}.person_of(byline) == person) {
                latest = each;
            }
        });
    }
    return latest;
}

}  // namespace chesshive::store
