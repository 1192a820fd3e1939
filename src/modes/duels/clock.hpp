// The clock of a player whose turn it is. It runs at their own node alone, from when that has the
// position, and in that node's usable time.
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

    // Once in each run.
    void tick(WriteTransaction& update);

    GameId game() const { return game_; }
    // Never while it stands for a move that is held.
    bool has_run_out(Time now) const { return spent_ >= allowance_ && stop_.ends <= now; }

    // In its last third, or its last day. The player is then warned.
    bool is_low() const { return allowance_ - spent_ <= notice(); }
    // If time counts from now on.
    Time deadline(const ReadTransaction& state) const;
    // Whether it ran or not.
    Duration age() const { return age_; }

    // An offer of a draw that waits for this turn's move.
    bool holds_an_offer() const { return holds_an_offer_; }
    void hold_an_offer(WriteTransaction& update, bool holds);

private:
    Duration notice() const;
    Duration playing_time(const ReadTransaction& state, Time from, Time to) const;
    Duration running_between(const ReadTransaction& state, Time from, Time to) const;
    void save(WriteTransaction& update) const;

    GameId game_;
    std::string digest_;
    Byline seat_;
    // These two are readings of the usable time.
    Duration ticked_{};
    std::optional<Duration> warned_;
    Duration spent_{};
    Duration age_{};
    Duration allowance_{};
    bool is_paired_ = false;
    PlayingHours hours_;
    bool holds_an_offer_ = false;
    store::ClockStop stop_{};  // of this turn
};

}  // namespace chesshive::modes::duels
