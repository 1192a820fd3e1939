// The clock of a player whose turn it is. It runs at their own node alone, from when that has the
// position, and adds up the time from one run to the next, so that no stamp has a say in it.
#pragma once

#include "modes/duels/duel.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::duels {

class TurnClock {
public:
    static std::optional<TurnClock> of(const ReadTransaction& state, GameId game);
    static std::vector<TurnClock> all(const ReadTransaction& state);
    // Starts one if a seat at this node has a new turn, and removes one that is not needed.
    static void set(WriteTransaction& update, const Duel& duel);
    static void remove(WriteTransaction& update, GameId game);

    void tick(WriteTransaction& update);

    GameId game() const { return game_; }
    // Never while it stands for a move that is held.
    bool has_run_out() const { return spent_ >= allowance_ && stop_.ends <= ticked_at_; }

    // In its last third, or its last day.
    bool is_low() const;
    Time deadline(const ReadTransaction& state) const;
    // Whether it ran or not.
    Duration age() const { return age_; }

private:
    Duration playing_time(const ReadTransaction& state, Time from, Time to) const;
    Duration running_between(const ReadTransaction& state, Time from, Time to) const;
    void settle_doubt(const ReadTransaction& state);
    void save(WriteTransaction& update) const;

    GameId game_;
    std::string digest_;
    Byline seat_;
    Time ticked_at_;
    Duration spent_{};
    Duration age_{};
    Duration doubtful_{};  // from leaps, the last of which ended at `leapt_at_`
    Time leapt_at_{};
    Duration allowance_{};
    bool is_paired_ = false;
    PlayingHours hours_;
    store::ClockStop stop_{};  // of this turn
};

}  // namespace chesshive::modes::duels
