// The commands of unproved mail that wait for their owner's YES, and the clocks that stand for
// them.
#pragma once

#include <algorithm>

#include "store/db/database.hpp"
#include "store/local/shown.hpp"

namespace chesshive::store {

struct Hold {
    std::string line;              // a verb and its arguments
    std::optional<Shown> board{};  // that the mail answered
};

struct ClockStop {
    // The part of it that lies between two times, which may be of no length.
    std::pair<Time, Time> within(Time from, Time to) const {
        const Time first = std::clamp(began, from, std::max(from, to));
        return {first, std::clamp(ends, first, std::max(first, to))};
    }

    Ply ply = 0;  // whose turn it belongs to
    Time began;
    Time ends;
};

class Holds : public Tables {
public:
    // Long enough for somebody who calls only at weekends.
    static constexpr std::chrono::days lifetime{7};
    // Long enough for somebody who calls once a day.
    static constexpr std::chrono::hours longest_stop{24};

    using Tables::Tables;

    // `msgid` is that of the mail that asks for the YES.
    void add(std::string_view msgid, const std::string& person, const Hold& hold, Time now);
    // Those that one mail asked about, in order. They are held no longer.
    std::vector<Hold> take(std::string_view msgid, const std::string& person, Time now);
    void forget_lapsed(Time now);
    void hand_over(const std::string& person, const std::string& to);

    // Only the first in a turn has any effect.
    void stop_clock(Shown turn, Time now);
    void restart_clock(Shown turn, Time now);
    // The latest in the game, of whichever turn.
    std::optional<ClockStop> stop_in(GameId game) const;
};

}  // namespace chesshive::store
