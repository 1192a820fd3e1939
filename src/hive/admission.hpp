// Whether a player may make a move now. Only the admitting node asks; the fold never does.
#pragma once

#include <functional>
#include <optional>

#include "hive/charter.hpp"
#include "hive/outcome.hpp"

namespace chesshive::hive {

struct Allowance {
    int limit = 0;
    int used = 0;
    Time resets;

    int left() const { return limit > used ? limit - used : 0; }
};

namespace refusal {

constexpr Reason no_name{"refusal.no_name", Obstacle::Rule};
constexpr Reason banned{"refusal.banned", Obstacle::Rule};
constexpr Reason not_a_member{"refusal.not_a_member", Obstacle::Unavailable};
constexpr Reason which_game{"robot.which_game"};
constexpr Reason no_such_game{"refusal.no_such_game", Obstacle::Unknown};
constexpr Reason awaiting_result{"refusal.awaiting_result", Obstacle::Overtaken};
constexpr Reason game_over{"refusal.game_over", Obstacle::Overtaken};
constexpr Reason local_game{"refusal.local_game", Obstacle::Rule};
constexpr Reason same_color{"refusal.same_color", Obstacle::Rule};
constexpr Reason own_move{"refusal.own_move", Obstacle::Rule};
constexpr Reason daily_limit{"refusal.daily_limit", Obstacle::Limit};

}  // namespace refusal

// Says whether a ply is that of the person who would move.
using IsTheirs = std::function<bool(const Byline&)>;

// Why a person may not make the next move of a shared game, whichever move it is.
std::optional<Refusal> refusal_to_play(const Line& line, const IsTheirs& is_theirs,
                                       const Rules& rules, const Allowance& allowance);

// By the rules of chess alone. With a ply, the move is refused unless that is the next.
Result<chess::Move, Refusal> legal_move(const Line& line, std::string_view typed,
                                        std::optional<Ply> ply = std::nullopt);

}  // namespace chesshive::hive
