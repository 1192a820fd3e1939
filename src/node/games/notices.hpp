// Finds the moves admitted here that have left their game's line, lost their credit or come back.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

struct Notice {
    enum class Kind {
        Restored,
        CreditLost,  // somebody played the same move first
        Earlier,     // a rival move has an earlier stamp
        Longer,      // a rival's line is too far ahead
        Sealed,      // the arbiter made a rival final first
        Undermined,  // a move that it rested on is gone
        GameEnded,   // before this ply
        Withdrawn,   // the game is not in play, or this node's moves no longer count
    };

    Kind kind;
    store::OwnMove move;
    std::optional<hive::ScoredPly> winner;
};

std::string_view name(Notice::Kind kind);

// Each change is returned once. A move is no longer followed after its ply is sealed.
std::vector<Notice> review_own_moves(WriteTransaction& update);

}  // namespace chesshive::node
