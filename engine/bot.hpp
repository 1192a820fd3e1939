// The club's opponents. A level always answers the same game in the same way.
#pragma once

#include "engine/game.hpp"

namespace chesshive::chess {

class Bot {
public:
    static constexpr int strongest = 10;

    // Nothing unless the level is from 1 to the strongest.
    static std::optional<Bot> at_level(int level);
    static std::optional<Bot> parse(std::string_view level);

    int level() const { return level_; }
    // docs/club.md says how these were found.
    int rating() const;

    // The game's position must have a legal move. It may take most of a second.
    Move answer(const Game& game) const;

private:
    explicit Bot(int level) : level_(level) {}

    int level_;
};

enum class DrawAnswer { TooEarly, PlaysOn, Accepts };

std::string_view name(DrawAnswer answer);

// What any bot says to an offer from the side to move. It takes a few milliseconds.
DrawAnswer answer_to_draw_offer(const Game& game);

}  // namespace chesshive::chess
