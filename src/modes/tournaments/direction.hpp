// The arbiter's part in tournaments: it signs the field, cancels, and pays the prizes.
#pragma once

#include "modes/tournaments/tournament.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes::tournaments {

// Each paid place's share of the pool, in per cent: one place for every two entrants, up to three.
std::vector<credits::Amount> prize_shares(std::size_t entrants);

// Its games in play are abandoned, and the fees go back.
void cancel(WriteTransaction& update, const Tournament& tournament, const std::string& why);

// Begins those whose time has come, and closes those whose games are all sealed.
void direct_all(WriteTransaction& update);

}  // namespace chesshive::modes::tournaments
