// What a mode of play adds to a node. It keeps its state in entries, which the node signs, carries
// and repairs; a node without the mode ignores them.
#pragma once

#include <span>

#include "hive/admission.hpp"
#include "hive/event.hpp"
#include "store/statistics.hpp"

namespace chesshive::node {

class State;
class Update;
struct Node;

class Mode {
public:
    virtual ~Mode() = default;

    // As the wire, the charter and the config have it.
    virtual std::string_view name() const = 0;

    // At the arbiter, in every run.
    virtual void post_what_is_due(Update& /*update*/) const {}

    // At the arbiter, whenever it may make things final: when it advances on these reports, and in
    // every run if no other member has a key.
    virtual void decide(Update& /*update*/, std::span<const hive::Report> /*reports*/) const {}

    // Slow work, at any node, once the run's mail has gone. Says whether pages have changed.
    virtual bool work_at_leisure(Node& /*node*/) const { return false; }

    virtual void rank(const State& /*state*/, int /*places*/, store::Leaderboards& /*to*/) const {}
};

struct Participant {
    hive::Player player;
    hive::Ply ply = 0;
};

// A mode with games of its own, one at a time, whose lines are the arbiter's seals.
class Series : public Mode {
public:
    virtual char letter() const = 0;

    // Why the player has no say in the next move, whichever move it is.
    virtual std::optional<hive::Refusal> bar(const State& state, hive::GameId game,
                                             const hive::Line& line,
                                             const hive::Player& player) const = 0;
    // Takes a legal move from a player who is not barred.
    virtual void take_move(Update& update, hive::GameId game, const hive::Line& line,
                           const hive::Player& player, chess::Move move) const = 0;
    virtual std::vector<Participant> participants(const State& state, hive::GameId game) const = 0;
};

}  // namespace chesshive::node
