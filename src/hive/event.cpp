#include "hive/event.hpp"

#include <algorithm>

namespace chesshive::hive {

const Board* Report::board(GameId game) const {
    const auto found = std::ranges::find(boards, game, &Board::game);
    return found == boards.end() ? nullptr : &*found;
}

SealRank rank(const Seal& seal, const EventId& id) {
    return {static_cast<Ply>(seal.plies.size()), seal.end.has_value(), seal.low, id};
}

}  // namespace chesshive::hive
