#include "store/derived/tallies.hpp"

#include <map>
#include <numeric>
#include <unordered_map>

#include "store/derived/lines.hpp"
#include "store/derived/streaks.hpp"
#include "store/local/people.hpp"

namespace chesshive::store {
namespace {

// Bounds the memory that a rebuild takes.
constexpr std::size_t most_plies_held = 20'000;

struct ShareChange {
    GameId game;
    bool is_ranked = false;
    std::array<int, 2> by_color{};
};

struct Tally {
    void add_share(GameId game, bool is_ranked, Color side, int change) {
        if (shares.empty() || shares.back().game != game) {
            shares.push_back({game, is_ranked});
        }
        shares.back().by_color.at(static_cast<int>(side)) += change;
    }

    void add_to_career(const Played& played, const hive::ScoredPly& ply, int change) {
        by_piece.at(static_cast<int>(ply.piece())) += change;
        checkmates += ply.earns_checkmate ? change : 0;
        by_day[ply.day] += change;
        has_lost_any = has_lost_any || change < 0;
        if (!latest || played.is_later_than(*latest)) {
            latest = played;
        }
    }

    std::string person;
    std::vector<ShareChange> shares;
    int checkmates = 0;
    std::array<int, chess::piece_types.size()> by_piece{};
    std::map<Day, int> by_day;
    std::optional<Played> latest;
    bool has_lost_any = false;
};

// Returns the change in the number of the player's games.
int write_share(Database& database, PlayerId player, const ShareChange& share) {
    const auto [white, black] = share.by_color;
    if (white + black > 0 && database.run("INSERT OR IGNORE INTO player_games VALUES (?, ?, ?, ?)",
                                          player, share.game, white, black) > 0) {
        return 1;
    }
    database.run(
        "UPDATE player_games SET white = white + ?, black = black + ? "
        "WHERE player = ? AND game = ?",
        white, black, player, share.game);
    return -database.run(
        "DELETE FROM player_games WHERE player = ? AND game = ? AND white + black = 0", player,
        share.game);
}

// Returns how many moves the player has now.
int write_totals(Database& database, PlayerId player, const Tally& tally) {
    int games = 0;
    for (const auto& share : tally.shares) {
        const int change = write_share(database, player, share);
        games += share.is_ranked ? change : 0;
    }
    const auto [pawn, knight, bishop, rook, queen, king] = tally.by_piece;
    database.run(
        "UPDATE players SET moves = moves + ?, games = games + ?, checkmates = checkmates + ?, "
        "pawn = pawn + ?, knight = knight + ?, bishop = bishop + ?, rook = rook + ?, "
        "queen = queen + ?, king = king + ? WHERE player = ?",
        std::reduce(tally.by_piece.begin(), tally.by_piece.end()), games, tally.checkmates, pawn,
        knight, bishop, rook, queen, king, player);
    return *database.first<int>("SELECT moves FROM players WHERE player = ?", player);
}

// A player is shown as their latest move spelled them.
void offer_as_latest(Database& database, PlayerId player, const Played& played) {
    const auto& [signer, node, time] = played.byline;
    database.run(
        "UPDATE players SET shown = ?2, last_name = ?3, last_address = ?4, last_time = ?5, "
        "last_game = ?6, last_ply = ?7 WHERE player = ?1 AND "
        "(last_time IS NULL OR (?5, ?6, ?7) > (last_time, last_game, last_ply))",
        player, signer.key(), signer.name, signer.address, time, played.game, played.ply);
}

void write_player(Database& database, PlayerId player, Tally& tally) {
    const int moves = write_totals(database, player, tally);
    if (tally.has_lost_any) {
        database.run("UPDATE players SET last_time = NULL WHERE player = ?", player);
        tally.latest = moves > 0 ? Lines{database}.latest_of(tally.person) : std::nullopt;
    }
    if (tally.latest) {
        offer_as_latest(database, player, *tally.latest);
    }
    database.run("INSERT OR IGNORE INTO stale_players VALUES (?)", tally.person);
}

}  // namespace

struct Tallies::Held {
    using Row = std::pair<const PlayerId, Tally>;

    Row& row_of(Database& database, const Byline& byline) {
        const auto& [name, address] = byline.player;
        Row*& row = by_spelling[name][{address, address == byline.node}];
        if (row == nullptr) {
            const std::string key = byline.player.key();
            const std::string person = People{database}.person_of(byline);
            if (person != key) {
                database.run("INSERT OR IGNORE INTO spellings VALUES (?, ?)", person, key);
            }
            database.run("INSERT OR IGNORE INTO players (key, shown) VALUES (?1, ?1)", person);
            const auto id =
                database.first<PlayerId>("SELECT player FROM players WHERE key = ?", person);
            row = &*by_player.try_emplace(*id, Tally{person}).first;
        }
        return *row;
    }

    std::map<PlayerId, Tally> by_player;
    // By the name and address as they were signed, and whether that was the signer's own address.
    std::unordered_map<std::string, std::map<std::pair<Address, bool>, Row*>> by_spelling;
    std::map<std::pair<Day, Address>, int> by_node;
    std::size_t plies = 0;
};

Tallies::Tallies(Database& database) : database_(database), held_(std::make_unique<Held>()) {}

Tallies::~Tallies() = default;

void Tallies::count(GameId game, std::span<const hive::ScoredPly> plies, int change,
                    bool is_ranked) {
    for (const auto& ply : plies) {
        auto& [player, tally] = held_->row_of(database_, ply.byline);
        tally.add_share(game, is_ranked, ply.color(), change);
        if (is_ranked) {
            tally.add_to_career({ply.byline, game, ply.ply}, ply, change);
            held_->by_node[{ply.day, ply.byline.node}] += change;
        } else {
            database_.run(
                "INSERT INTO unranked_days VALUES (?1, ?2, ?3, ?4) "
                "ON CONFLICT DO UPDATE SET moves = moves + ?4",
                ply.day, player, ply.byline.node, change);
            database_.run(
                "INSERT INTO node_moves VALUES (?1, 0, ?2) "
                "ON CONFLICT DO UPDATE SET unranked = unranked + ?2",
                ply.byline.node, change);
        }
    }
    held_->plies += plies.size();
    if (held_->plies > most_plies_held) {
        write();
    }
}

void Tallies::write() {
    Held held = std::exchange(*held_, {});
    std::map<Day, int> players_by_day;
    for (auto& [player, tally] : held.by_player) {
        write_player(database_, player, tally);
        count_days(database_, player, tally.by_day, players_by_day);
    }
    for (const auto& [day, players] : players_by_day) {
        database_.run(
            "INSERT INTO day_players VALUES (?1, ?2) "
            "ON CONFLICT DO UPDATE SET players = players + ?2",
            day, players);
    }
    for (const auto& [where, moves] : held.by_node) {
        database_.run(
            "INSERT INTO node_days VALUES (?1, ?2, ?3) "
            "ON CONFLICT DO UPDATE SET moves = moves + ?3",
            where.first, where.second, moves);
        database_.run(
            "INSERT INTO node_moves VALUES (?1, ?2, 0) ON CONFLICT DO UPDATE SET moves = moves + "
            "?2",
            where.second, moves);
    }
}

}  // namespace chesshive::store
