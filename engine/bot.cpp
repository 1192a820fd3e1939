#include "engine/bot.hpp"

#include <algorithm>
#include <tuple>

#include "engine/material.hpp"
#include "engine/search.hpp"

namespace chesshive::chess {
namespace {

struct Level {
    int rating;
    Effort effort{};  // none for those that count material
};

constexpr std::array<Level, Bot::strongest> levels{{
    {800},
    {1100},
    {1400},
    {1490, {60, 220}},
    {1530, {300, 130}},
    {1680, {1'200, 70}},
    {1800, {4'000, 30}},
    {1870, {12'000, 0}},
    {1960, {45'000, 0}},
    {2030, {300'000, 0}},
}};

constexpr int first_move_for_a_draw = 30;
constexpr Effort effort_for_a_draw{4'000};
constexpr int lead_worth_playing_on = 25;

// By where they start, where they end, and the greater promotion first.
template <class Moves>
Move first_of(const Moves& moves) {
    const auto order = [](Move move) {
        return std::tuple{move.from().index(), move.to().index(), -static_cast<int>(move.kind())};
    };
    return *std::min_element(moves.begin(), moves.end(),
                             [&](Move a, Move b) { return order(a) < order(b); });
}

}  // namespace

std::optional<Bot> Bot::at_level(int level) {
    return level >= 1 && level <= strongest ? std::optional{Bot{level}} : std::nullopt;
}

std::optional<Bot> Bot::parse(std::string_view level) {
    return at_level(parse_number<int>(level).value_or(0));
}

int Bot::rating() const {
    return levels.at(level_ - 1).rating;
}

Move Bot::answer(const Game& game) const {
    if (const Effort effort = levels.at(level_ - 1).effort; effort.nodes > 0) {
        return search(game, effort).move;
    }
    return level_ == 1 ? first_of(game.position().legal_moves())
                       : first_of(best_by_material(game.position(), level_ - 1));
}

std::string_view name(DrawAnswer answer) {
    constexpr std::array names{"too_early", "plays_on", "accepts"};
    return names.at(static_cast<std::size_t>(answer));
}

DrawAnswer answer_to_draw_offer(const Game& game) {
    if (game.position().move_number() < first_move_for_a_draw) {
        return DrawAnswer::TooEarly;
    }
    const int lead = -search(game, effort_for_a_draw).score;
    return lead >= lead_worth_playing_on ? DrawAnswer::PlaysOn : DrawAnswer::Accepts;
}

}  // namespace chesshive::chess
