#include "store/derived/careers.hpp"

namespace chesshive::store {

std::optional<Career> Careers::of(const std::string& player, std::optional<Day> today) const {
    Career career;
    std::int64_t id = 0;
    auto& [pawn, knight, bishop, rook, queen, king] = career.moves_by_piece;
    if (!database_
             .query("SELECT player, moves, checkmates, games, pawn, knight, bishop, rook, queen, "
                    "king, last_name, last_address, last_time FROM players "
                    "WHERE key = ? AND moves > 0",
                    player)
             .next(id, career.moves, career.checkmates, career.games, pawn, knight, bishop, rook,
                   queen, king, career.player, career.last_move)) {
        return std::nullopt;
    }
    database_.query("SELECT max(last) FROM streaks WHERE player = ?", id).next(career.last_day);
    database_
        .query(
            "SELECT max(last - first + 1), "
            "max(iif(last >= ?2 - 1 AND first <= ?2, min(last, ?2) - first + 1, 0)) "
            "FROM streaks WHERE player = ?1",
            id, today.value_or(career.last_day))
        .next(career.longest_streak, career.streak);
    return career;
}

std::vector<Share> Careers::latest_shares(const std::string& player, hive::GameRange range,
                                          int most) const {
    return database_
        .query(
            "SELECT game, white, black FROM players JOIN player_games USING (player) WHERE key = ? "
            "AND game BETWEEN ? AND ? ORDER BY game DESC LIMIT ?",
            player, range.first, range.last, most)
        .all(&Share::game, &Share::white_moves, &Share::black_moves);
}

std::optional<Share> Careers::share_in(const std::string& player, GameId game) const {
    const auto found = latest_shares(player, {game, game}, 1);
    return found.empty() ? std::nullopt : std::optional{found.front()};
}

std::vector<DayCount> Careers::days(const std::string& player, Day first, Day last) const {
    return database_
        .query(
            "SELECT day, player_days.moves FROM players JOIN player_days USING (player) "
            "WHERE key = ? AND day BETWEEN ? AND ? ORDER BY day",
            player, first, last)
        .all(&DayCount::day, &DayCount::count);
}

bool Careers::has_played(const std::string& player) const {
    return database_
        .query("SELECT 1 FROM players JOIN player_games USING (player) WHERE key = ?", player)
        .next();
}

std::vector<std::string> Careers::spellings(const std::string& player) const {
    return database_.column<std::string>("SELECT key FROM spellings WHERE person = ?", player);
}

std::optional<std::string> Careers::signed_as(const std::string& key) const {
    return database_.first<std::string>("SELECT min(person) FROM spellings WHERE key = ?", key);
}

std::vector<HiveDay> Careers::hive_days(Address self, Day first, Day last) const {
    std::vector<HiveDay> found;
    for (Day day = first; day <= last; day += std::chrono::days{1}) {
        HiveDay& each = found.emplace_back(HiveDay{day});
        database_
            .query(
                "SELECT ifnull((SELECT players FROM day_players WHERE day = ?1), 0) + "
                "(SELECT count(DISTINCT player) FROM unranked_days AS other "
                "WHERE day = ?1 AND moves > 0 AND NOT EXISTS "
                "(SELECT 1 FROM player_days WHERE day = ?1 AND player = other.player)), "
                "sum(moves), sum(iif(node = ?2, 0, moves)), "
                "(SELECT count(*) FROM games WHERE ended_on = ?1) "
                "FROM (SELECT node, moves FROM node_days WHERE day = ?1 UNION ALL "
                "SELECT node, moves FROM unranked_days WHERE day = ?1)",
                day, self)
            .next(each.players, each.moves, each.remote_moves, each.games_ended);
    }
    return found;
}

std::vector<Byline> Careers::latest_ranked_plies() const {
    return database_.column<Byline>(
        "SELECT last_name, last_address, 0, last_time FROM players WHERE moves > 0");
}

}  // namespace chesshive::store
