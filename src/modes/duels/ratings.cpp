#include "modes/duels/ratings.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::duels {
namespace {

// The seat's player as every node knows them.
Player rated_as(const Byline& seat) {
    return {seat.player.name,
            seat.player.address == seat.node ? seat.node.boss() : seat.player.address};
}

struct Scored {
    GameId game;
    std::int64_t order = 0;
    std::array<Player, 2> players;
    int whites_half_points = 0;
    bool is_rated = false;
};

Rating latest_rating(const Database& tables, const std::string& key) {
    auto rows = tables.query(
        "SELECT name, address, rating, games FROM duel_scores WHERE player = ? "
        "ORDER BY place DESC, game DESC LIMIT 1",
        key);
    return rows.first(&Rating::player, &Rating::rating, &Rating::games).value_or(Rating{});
}

void rate(Database& tables, const Scored& outcome) {
    const auto& [game, order, players, whites_half_points, is_rated] = outcome;
    const std::array before{latest_rating(tables, players[0].key()),
                            latest_rating(tables, players[1].key())};
    const int whites_change =
        is_rated ? elo_change(before[0].rating, before[1].rating, whites_half_points / 2.0) : 0;
    for (const int side : {0, 1}) {
        const int change = side == 0 ? whites_change : -whites_change;
        const Player& own = players.at(side);
        const Player& rival = players.at(1 - side);
        tables.run("INSERT INTO duel_scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", own.key(),
                   order, game, own.name, own.address, rival.key(), rival.name, rival.address,
                   side == 0 ? whites_half_points : 2 - whites_half_points,
                   before.at(side).rating + change, is_rated ? std::optional{change} : std::nullopt,
                   before.at(side).games + (is_rated ? 1 : 0));
    }
}

std::vector<Score> read_scores(store::Rows rows) {
    return rows.all(&Score::game, &Score::rival, &Score::half_points, &Score::rating,
                    &Score::change);
}

}  // namespace

// A `place` is a result's order. `duel_unrated` has those from which the scores are out of date.
std::string_view rating_tables() {
    return R"(
CREATE TABLE duel_results (
    game INTEGER PRIMARY KEY, place INTEGER NOT NULL, id BLOB NOT NULL, month TEXT NOT NULL,
    white_name TEXT NOT NULL, white_address INTEGER NOT NULL, black_name TEXT NOT NULL,
    black_address INTEGER NOT NULL, half_points INTEGER, rated INTEGER NOT NULL);
CREATE INDEX duel_results_in_order ON duel_results (place);
CREATE INDEX duel_results_by_month ON duel_results (month, place) WHERE half_points NOTNULL;
CREATE TABLE duel_unrated (place INTEGER PRIMARY KEY);
CREATE TABLE duel_scores (
    player TEXT, place INTEGER, game INTEGER, name TEXT NOT NULL, address INTEGER NOT NULL,
    rival TEXT NOT NULL, rival_name TEXT NOT NULL, rival_address INTEGER NOT NULL,
    half_points INTEGER NOT NULL, rating INTEGER NOT NULL, change INTEGER, games INTEGER NOT NULL,
    PRIMARY KEY (player, place, game)) WITHOUT ROWID;
CREATE INDEX duel_scores_in_order ON duel_scores (place);
CREATE TABLE duel_ratings (
    player TEXT PRIMARY KEY, name TEXT NOT NULL, address INTEGER NOT NULL, rating INTEGER NOT NULL,
    games INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX duel_ranking ON duel_ratings (rating DESC, player) WHERE games > 0;
CREATE TABLE duel_rivals (
    player TEXT, rival TEXT, wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
    PRIMARY KEY (player, rival)) WITHOUT ROWID;
CREATE TRIGGER duel_scored AFTER INSERT ON duel_scores BEGIN
    INSERT OR IGNORE INTO duel_rivals VALUES (new.player, new.rival, 0, 0, 0);
    UPDATE duel_rivals SET wins = wins + (new.half_points = 2),
        draws = draws + (new.half_points = 1), losses = losses + (new.half_points = 0)
    WHERE player = new.player AND rival = new.rival;
END;
CREATE TRIGGER duel_unscored AFTER DELETE ON duel_scores BEGIN
    UPDATE duel_rivals SET wins = wins - (old.half_points = 2),
        draws = draws - (old.half_points = 1), losses = losses - (old.half_points = 0)
    WHERE player = old.player AND rival = old.rival;
END;
)";
}

void index_result(Database& tables, const StoredEntry& entry) {
    const auto result = SealedResult::read(entry);
    if (!result || tables
                       .query("SELECT 1 FROM duel_results WHERE game = ? AND (place, id) < (?, ?)",
                              result->game, result->order, entry.id)
                       .next()) {
        return;
    }
    const auto& line = result->line;
    const auto white = rated_as(line.seats[0]);
    const auto black = rated_as(line.seats[1]);
    // A forfeit counts in its tournament alone.
    const bool is_forfeit =
        result->terms.is_paired() && !result->terms.is_rated && !line.have_both_moved();
    const std::string month = format_time(line.ended_at.value()).substr(0, 7);
    tables.run("INSERT OR IGNORE INTO duel_unrated VALUES (?)", result->order);
    tables.run(
        "INSERT OR IGNORE INTO stale_topics SELECT ?, month FROM duel_results WHERE game = ?", mode,
        result->game);
    tables.run("INSERT OR IGNORE INTO stale_topics VALUES (?, ?)", mode, month);
    tables.run("REPLACE INTO duel_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", result->game,
               result->order, entry.id, month, white.name, white.address, black.name, black.address,
               is_forfeit ? std::nullopt : half_points_of(Color::White, *line.end),
               result->terms.is_rated);
}

void update_ratings(WriteTransaction& update) {
    auto& tables = update.store.database;
    const auto first = tables.first<std::int64_t>("SELECT min(place) FROM duel_unrated");
    if (!first) {
        return;
    }
    tables.run("DELETE FROM duel_unrated");
    const auto undone = tables.column<std::string>(
        "DELETE FROM duel_scores WHERE place >= ? RETURNING player", first);
    std::set<std::string> keys{undone.begin(), undone.end()};
    auto rows = tables.query(
        "SELECT game, place, white_name, white_address, black_name, black_address, half_points, "
        "rated FROM duel_results INDEXED BY duel_results_in_order "
        "WHERE place >= ? AND half_points NOTNULL ORDER BY place, game",
        first);
    Scored each;
    auto& [white, black] = each.players;
    while (rows.next(each.game, each.order, white, black, each.whites_half_points, each.is_rated)) {
        rate(tables, each);
        keys.insert({white.key(), black.key()});
        update.store.games.mark_stale(each.game);
    }
    for (const auto& key : keys) {
        tables.run("DELETE FROM duel_ratings WHERE player = ?", key);
        if (const auto [player, rating, games] = latest_rating(tables, key); !player.name.empty()) {
            tables.run("INSERT INTO duel_ratings VALUES (?, ?, ?, ?, ?)", key, player.name,
                       player.address, rating, games);
        }
        update.store.statistics.mark_stale(key);
        // The PGN of a duel that is not yet rated has its players' present ratings.
        auto& games = update.store.games;
        const std::string person = update.store.people.person_of(key);
        for (const auto& unrated :
             {games.unended_with_a_seat_for(person), games.unsealed_endings_of(person)}) {
            std::ranges::for_each(unrated, [&](GameId game) { games.mark_stale(game); });
        }
    }
}

std::int64_t last_order(const ReadTransaction& state) {
    return state.store.database.first<std::int64_t>("SELECT max(place) FROM duel_results")
        .value_or(0);
}

std::vector<std::string> months_with_results(const ReadTransaction& state) {
    std::vector<std::string> months;
    while (auto month = state.store.database.first<std::string>(
               "SELECT max(month) FROM duel_results WHERE month < ? AND half_points NOTNULL",
               months.empty() ? std::string{"~"} : months.back())) {
        months.push_back(*std::move(month));
    }
    return months;
}

std::vector<GameId> results_in(const ReadTransaction& state, const std::string& month, int most) {
    return state.store.database.column<GameId>(
        "SELECT game FROM duel_results WHERE month = ? AND half_points NOTNULL "
        "ORDER BY place DESC, game DESC LIMIT ?",
        month, most);
}

std::optional<Rating> rating_of(const ReadTransaction& state, const std::string& key) {
    return state.store.database
        .query("SELECT name, address, rating, games FROM duel_ratings WHERE player = ?", key)
        .first(&Rating::player, &Rating::rating, &Rating::games);
}

Rating rating_under_any_name(const ReadTransaction& state, const Player& player) {
    Rating rating;
    for (const auto& name : names_of(state, player)) {
        rating = rating.games > 0 ? rating : rating_of(state, name.key()).value_or(rating);
    }
    return rating;
}

std::vector<Rating> ranking(const ReadTransaction& state, int most) {
    auto rows = state.store.database.query(
        "SELECT name, address, rating, games FROM duel_ratings WHERE games > 0 "
        "ORDER BY rating DESC, player LIMIT ?",
        most);
    return rows.all(&Rating::player, &Rating::rating, &Rating::games);
}

std::vector<std::string> keys_with_results(const ReadTransaction& state) {
    return state.store.database.column<std::string>("SELECT player FROM duel_ratings");
}

std::optional<Score> score_in(const ReadTransaction& state, const std::string& key, GameId game) {
    const auto found = read_scores(state.store.database.query(
        "SELECT game, rival_name, rival_address, half_points, rating, change FROM duel_scores "
        "WHERE player = ?1 AND place = (SELECT place FROM duel_results WHERE game = ?2) "
        "AND game = ?2",
        key, game));
    return found.empty() ? std::nullopt : std::optional{found.front()};
}

std::vector<Score> latest_scores(const ReadTransaction& state, const std::string& key, int most) {
    return read_scores(state.store.database.query(
        "SELECT game, rival_name, rival_address, half_points, rating, change FROM duel_scores "
        "WHERE player = ? ORDER BY place DESC, game DESC LIMIT ?",
        key, most));
}

std::vector<Rivalry> rivalries(const ReadTransaction& state, const std::string& key, int most) {
    return state.store.database
        .query(
            "SELECT name, address, wins, draws, losses FROM duel_rivals AS r "
            "JOIN duel_ratings ON duel_ratings.player = rival "
            "WHERE r.player = ? AND wins + draws + losses > 0 "
            "ORDER BY wins + draws + losses DESC, rival LIMIT ?",
            key, most)
        .all(&Rivalry::rival, &Rivalry::wins, &Rivalry::draws, &Rivalry::losses);
}

}  // namespace chesshive::modes::duels
