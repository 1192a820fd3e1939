// How one game's line follows from its seal and its moves, whatever order they came in.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hive/event.hpp"

namespace chesshive::hive {

// A move that counts under the charter. Whether it is legal is for the fold to find.
struct Candidate {
    EventId id;
    std::string notation;
    chess::Position position;
    Byline byline;
};

// The event must be a move.
Candidate candidate_of(const Event& event);

// Asked for each ply in turn, only as far as some line reaches.
using CandidatesFor = std::function<std::vector<Candidate>(Ply)>;

// The earliest move wins its ply unless a rival's line is more than this much longer. That keeps
// timestamp order for ordinary races, while a stale node cannot erase much.
constexpr int plies_of_grace = 3;

Line fold_game(const std::optional<Seal>& seal, const CandidatesFor& candidates_for);

// The legal move that a candidate makes from this position, if it makes one.
std::optional<std::string> san_of(const Candidate& candidate, const chess::Position& position);

// Whether a move's notation on the wire describes this move. Unlike the reading of what players
// type, which may grow more lenient, this is a state rule and can never change.
bool spells(std::string_view notation, const chess::Position& position, chess::Move move);

}  // namespace chesshive::hive
