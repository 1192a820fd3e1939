// Everyone who has played in the hive, and which of them a typed name stands for.
#pragma once

#include "commands/verb.hpp"
#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

struct Opponent {
    Player player;
    bool is_newcomer = false;
};

// "Bob", "bob smith@1:2/3" or "Bob at The Dock". A name that fits nobody is a newcomer's, unless it
// is near a player's. Then it is refused with the nearest, or if `is_new` taken as it is.
Result<Opponent, Refusal> find_opponent(const ReadTransaction& state, const Player& challenger,
                                        std::string_view text, bool is_new);

// The name, and the BBS if there is one.
std::pair<std::string_view, std::string_view> name_and_place(std::string_view text);

// Those who played last come first. Masked names are left out.
Json players_json(const ReadTransaction& state);

// One of those as a line of a table.
std::string player_line(const ReadTransaction& state, const Json& player);

void add_players_verb(commands::Verbs& verbs);

}  // namespace chesshive::modes::duels
