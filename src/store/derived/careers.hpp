// Reads the statistics of one player, and of the hive from day to day.
#pragma once

#include <array>

#include "store/db/database.hpp"

namespace chesshive::store {

struct Career {
    Player player;  // as their latest move spelled them
    Time last_move;
    Day last_day;
    int moves = 0;
    int checkmates = 0;
    int games = 0;
    int streak = 0;  // up to today or yesterday
    int longest_streak = 0;
    std::array<int, chess::piece_types.size()> moves_by_piece{};
};

struct Share {
    GameId game;
    int white_moves = 0;
    int black_moves = 0;
};

struct DayCount {
    Day day;
    int count = 0;
};

struct HiveDay {
    Day day;
    int players = 0;
    int moves = 0;
    int remote_moves = 0;  // admitted by another node
    int games_ended = 0;
};

// People are named by their keys. A career is made of ranked plies, and all else covers every kind.
class Careers : public Tables {
public:
    using Tables::Tables;

    // Nothing if no move of theirs stands. With no day given, the streak is their latest.
    std::optional<Career> of(const std::string& player, std::optional<Day> today) const;
    std::vector<Share> latest_shares(const std::string& player, hive::GameRange range,
                                     int most) const;
    std::optional<Share> share_in(const std::string& player, GameId game) const;
    std::vector<DayCount> days(const std::string& player, Day first, Day last) const;

    bool has_played(const std::string& player) const;
    // Of each person who has one, with no node.
    std::vector<Byline> latest_ranked_plies() const;
    // The other keys under which a person's plies were signed, and the person behind such a key.
    std::vector<std::string> spellings(const std::string& player) const;
    std::optional<std::string> signed_as(const std::string& key) const;

    // Every day of the span, those without moves too.
    std::vector<HiveDay> hive_days(Address self, Day first, Day last) const;
};

}  // namespace chesshive::store
