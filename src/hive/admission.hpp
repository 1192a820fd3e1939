// Whether a player may make a move now. Only the admitting node asks; the fold never does.
#pragma once

#include <optional>
#include <string_view>

#include "base/result.hpp"
#include "engine/typed_move.hpp"
#include "hive/charter.hpp"

namespace chesshive::hive {

struct Allowance {
    int limit = 0;
    int used = 0;
    Time resets;

    int left() const { return limit > used ? limit - used : 0; }
};

struct Refusal {
    enum class Kind {
        NoName,
        Banned,
        NotAMember,
        NoSuchGame,
        AwaitingResult,
        GameOver,
        BadMove,
        SameColor,
        OwnMove,
        DailyLimit,
        ByMode,
    };

    Kind kind;
    std::optional<chess::MoveRefusal> move;  // for BadMove
    std::string_view rule;                   // for ByMode
};

std::string_view name(const Refusal& refusal);

// Why the player may not make the next move of this game, whichever move it is.
std::optional<Refusal> bar_to_playing(const Line& line, const Player& player, const Rules& rules,
                                      const Allowance& allowance);

// By the rules of chess alone.
Result<chess::Move, Refusal> legal_move(const Line& line, std::string_view typed);

}  // namespace chesshive::hive
