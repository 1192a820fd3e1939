// The commands that need no mode.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::commands {

struct Move : node::Attempt {
    static constexpr auto proof = Proof::ByCase;

    // What is typed may end in an offer of a draw.
    static Move of(std::optional<GameId> game, std::string_view typed,
                   std::optional<Ply> ply = std::nullopt);

    // A move without its game is for the board that the message answers: as it stood, unless the
    // move has a number of its own.
    static std::optional<Move> read(Sentence sentence);

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const;
    void show(Reply& reply, const Outcome& outcome) const;
};

Verbs game_verbs();
Verbs player_verbs();
Verb inbox_verb();
Verb help_verb();

// These choose what mail somebody gets. They are taken by netmail and in the door.
Verbs subscription_verbs();
// What mail they get as things stand.
Success settings_of(const ReadTransaction& state, const Player& player);

}  // namespace chesshive::commands
