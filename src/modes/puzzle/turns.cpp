#include "modes/puzzle/turns.hpp"

#include <nlohmann/json.hpp>

#include "engine/notation.hpp"
#include "engine/viewer.hpp"

namespace chesshive::modes {

Json turn_json(const Goal& goal, const chess::Position& position, int moves) {
    Json right = Json::object();
    for (const auto move : position.legal_moves()) {
        if (!goal.is_forced_by(position, move, moves)) {
            continue;
        }
        Json& sequel = right[to_uci(move)] = Json::object();
        const auto after = position.after(move);
        if (const auto defence = goal.best_defence(after, moves - 1)) {
            sequel["defence"] = Json::parse(viewer_move(after, *defence));
            sequel["turn"] = turn_json(goal, after.after(*defence), moves - 1);
        }
    }
    return {{"legal", Json::parse(viewer_moves(position))}, {"right", std::move(right)}};
}

}  // namespace chesshive::modes
