// A line as people read and count it: each ply's notation and day, and the game as PGN.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "hive/types.hpp"

namespace chesshive::hive {

struct ScoredPly {
    Ply ply = 0;
    std::string uci;
    std::string san;
    Byline byline;
    // By the median of its own stamp and its neighbours', so that one wrong clock moves no streak.
    Day day;
    // A mate that answers the player's own move earns nothing.
    bool earns_checkmate = false;
    Ply skipped = 0;  // the plies that lie before the game's start position

    chess::PieceType piece() const;
    chess::Color color() const { return mover(skipped + ply); }
    std::string numbered() const;

    bool operator==(const ScoredPly&) const = default;
};

Day day_of(const Line& line, Ply ply);
std::vector<ScoredPly> score(const Line& line);

// When the line ended, given the stamp of the seal that made its end final, if one has. An end that
// a move brought is dated by that move, and any other by the seal.
std::optional<Time> time_of_ending(const Line& line, std::optional<Time> sealed_at);

// "15. Nf3" or "15...Nf6"
std::string numbered(Ply ply, std::string_view san);

// "15...Nf6 16. e4 e5"
std::string spell_moves(const chess::Game& game);

// "1-0", "0-1", "1/2-1/2" or "*"
std::string_view result_token(const std::optional<Ending>& end);

enum class Comments { None, PlayerAndTime };

// Words on a ply, or at 0 on the game before its first move.
struct Remark {
    Ply ply = 0;
    std::string text;
    std::string_view kind;
};

// Of PGN, by their names. Each takes the place of the usual one, if there is one.
using Tags = std::map<std::string, std::string>;

std::string to_pgn(GameId game, const Line& line, Comments comments = Comments::PlayerAndTime,
                   const std::vector<Remark>& remarks = {}, Tags tags = {});

}  // namespace chesshive::hive
