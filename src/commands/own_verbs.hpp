// The commands that need no mode.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::commands {

struct Move : node::Attempt {
    static constexpr auto proof = Proof::ByCase;

    // A move without its game is for the board that the message answers: as it stood, unless the
    // move has a number of its own.
    static std::optional<Move> read(Sentence sentence);

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const;
    void show(Reply& reply, const Outcome& outcome) const;
};

Verbs game_verbs();
Verbs player_verbs();

// These choose what mail somebody gets. They are taken by netmail and in the door.
Verbs subscription_verbs();

}  // namespace chesshive::commands
