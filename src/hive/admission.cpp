#include "hive/admission.hpp"

namespace chesshive::hive {

std::optional<Refusal> refusal_to_play(const Line& line, const IsTheirs& is_theirs,
                                       const Rules& rules, const Allowance& allowance) {
    const auto played = [&](Ply ply) { return ply >= 1 && is_theirs(line.at(ply).byline); };
    if (line.end) {
        return Refusal{refusal::game_over};
    }
    if (allowance.left() == 0) {
        return Refusal{refusal::daily_limit,
                       {{"limit", allowance.limit}, {"left", 0}, {"resets", allowance.resets}}};
    }
    if (played(line.length() - 1)) {
        return Refusal{refusal::same_color};
    }
    if (!rules.allow_self_reply && played(line.length())) {
        return Refusal{refusal::own_move};
    }
    return std::nullopt;
}

Result<chess::Move, Refusal> legal_move(const Line& line, std::string_view typed,
                                        std::optional<Ply> ply) {
    if (line.end) {
        return Refusal{refusal::game_over};
    }
    constexpr auto wrong_number = chess::MoveRefusal::Kind::WrongNumber;
    const auto game = line.replay();
    const auto& position = game.position();
    const Ply next = line.length() + 1;
    const auto move =
        ply.value_or(next) == next ? read_move(game, typed) : chess::MoveRefusal{wrong_number};
    if (move) {
        return *move;
    }
    Facts facts;
    if (move.error().kind == wrong_number && !line.plies.empty()) {
        const Ply taken = std::clamp(ply.value_or(line.length()), 1, line.length());
        facts.push_back({"played", score(line).at(taken - 1)});
    }
    return Refusal::of({move.error(), position, std::string{typed}}, std::move(facts));
}

}  // namespace chesshive::hive
