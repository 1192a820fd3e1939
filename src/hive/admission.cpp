#include "hive/admission.hpp"

#include <array>

namespace chesshive::hive {

std::string_view name(const Refusal& refusal) {
    constexpr std::array names{"no_name",         "banned",     "not_a_member", "no_such_game",
                               "awaiting_result", "game_over",  "bad_move",     "same_color",
                               "own_move",        "daily_limit"};
    return refusal.kind == Refusal::Kind::ByMode ? refusal.rule
                                                 : names.at(static_cast<std::size_t>(refusal.kind));
}

std::optional<Refusal> bar_to_playing(const Line& line, const Player& player, const Rules& rules,
                                      const Allowance& allowance) {
    const auto played = [&](Ply ply) {
        return ply >= 1 && line.at(ply).byline.player.key() == player.key();
    };
    if (line.end) {
        return Refusal{Refusal::Kind::GameOver};
    }
    if (allowance.left() == 0) {
        return Refusal{Refusal::Kind::DailyLimit};
    }
    if (played(line.length() - 1)) {
        return Refusal{Refusal::Kind::SameColor};
    }
    if (!rules.allow_self_reply && played(line.length())) {
        return Refusal{Refusal::Kind::OwnMove};
    }
    return std::nullopt;
}

Result<chess::Move, Refusal> legal_move(const Line& line, std::string_view typed) {
    if (line.end) {
        return Refusal{Refusal::Kind::GameOver};
    }
    const auto move = read_move(line.replay().position(), typed);
    if (!move) {
        return Refusal{Refusal::Kind::BadMove, move.error()};
    }
    return *move;
}

}  // namespace chesshive::hive
