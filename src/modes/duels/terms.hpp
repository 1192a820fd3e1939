// What a duel is played under.
#pragma once

#include "modes/common/words.hpp"

namespace chesshive::modes::duels {

// The part of each UTC day in which clocks run.
struct PlayingHours {
    // How much of a stretch of time lies within them.
    Duration within(Time from, Time to) const;
    // When so much of them will have passed.
    Time after(Time from, Duration running) const;

    std::chrono::minutes start{0};
    std::chrono::minutes length = std::chrono::days{1};
};

struct Terms {
    static constexpr int usual_days = 3;
    static constexpr int most_days = 14;

    // "72 rated", and for a tournament's game "1 rated C3fa91 1080 300".
    static Terms read(Words& words);
    std::string text() const;

    bool is_paired() const { return !tournament.empty(); }

    std::chrono::hours allowance = std::chrono::days{usual_days};  // for each move
    bool is_rated = true;
    std::string tournament{};
    PlayingHours hours{};
};

// "3 days", "1 hour"
std::string pace_of(const Terms& terms);

}  // namespace chesshive::modes::duels
