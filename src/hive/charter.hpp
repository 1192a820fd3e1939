// The arbiter's word on who belongs to the hive and under which rules people play.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "hive/limits.hpp"
#include "hive/types.hpp"

namespace chesshive::hive {

struct Rules {
    int min_active_games = 5;
    int max_active_games = 10;
    int moves_per_day_divisor = 2;
    int min_moves_per_day = 1;
    int game_abandon_days = 7;
    bool allow_self_reply = true;
    // What the charter says of the modes, by name. Under a mode's own name, 0 turns it off.
    std::map<std::string, int, std::less<>> modes;

    // The modes of 0.1.0 are on unless they are turned off. A later one is on only once it is
    // named, since an arbiter that does not know it would neither repair nor seal it.
    bool is_on(std::string_view mode) const;
    bool lacks(std::string_view mode) const;
    int mode_setting(std::string_view name, int otherwise) const;
    int moves_per_day(int active_games) const;

    // How long a position waits before it is free: anyone may then play it, for no daily move.
    // It travels among the modes, which every release carries unread. Zero is never.
    static constexpr const char* free_wait_name = "free_after_hours";
    Duration free_wait() const;
    // A wait counts in either direction, so that a wrong clock holds no game up.
    bool is_free_after(Duration waited) const;

    // About one board for every four people who played in the past week.
    int boards_for(int players) const;

    bool operator==(const Rules&) const = default;
};

// A rule that is a number from 1 up, under the name that it has on the wire and in the config.
struct NumericRule {
    const char* name;
    int Rules::*field;
    int greatest;
};

inline constexpr std::array numeric_rules{
    NumericRule{"min_active_games", &Rules::min_active_games, limits::boards},
    NumericRule{"max_active_games", &Rules::max_active_games, limits::boards},
    NumericRule{"moves_per_day_divisor", &Rules::moves_per_day_divisor, 1'000'000},
    NumericRule{"min_moves_per_day", &Rules::min_moves_per_day, 1'000'000},
    NumericRule{"game_abandon_days", &Rules::game_abandon_days, 1'000'000},
};

struct Member {
    Address address;
    std::optional<PublicKey> key;  // none for software that sends plain moves
    std::vector<PublicKey> earlier_keys;

    bool operator==(const Member&) const = default;
};

struct Charter {
    std::int64_t serial = 0;
    int boards = 0;
    Rules rules;
    std::vector<Member> members;  // in order of address, each once

    const Member* member(Address address) const;

    // Whether a move from this node counts, signed with this key or plain.
    bool counts(Address node, const std::optional<PublicKey>& key) const;

    int members_with_keys() const;

    // A member that is listed already keeps its present key as an earlier one.
    void admit(Address address, const std::optional<PublicKey>& key);
    void expel(Address address);

    bool operator==(const Charter&) const = default;
};

}  // namespace chesshive::hive
