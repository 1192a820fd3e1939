#include "render/json.hpp"

#include <nlohmann/json.hpp>

namespace chesshive::render {

Json summary_json(const store::GameSummary& game) {
    const auto verdict = game.end ? game.end->verdict() : std::nullopt;
    return {{"game_id", game.id.number},
            {"status", name(game.status())},
            {"winner", verdict ? Json(*verdict) : Json()},
            {"fen", game.fen},
            {"plies", game.plies},
            {"sealed_plies", game.sealed_plies}};
}

Json game_json(const store::GameSummary& game, const std::vector<hive::ScoredPly>& plies) {
    Json object = summary_json(game);
    Json& moves = object["moves"] = Json::array();
    for (const auto& ply : plies) {
        moves.push_back({{"san", ply.san},
                         {"uci", ply.uci},
                         {"player_name", ply.credit.player.name},
                         {"player_node", ply.credit.player.address.text()},
                         {"node", ply.credit.node.text()},
                         {"timestamp", format_time(ply.credit.time)}});
    }
    return object;
}

Json leaderboards_json(const store::Leaderboards& boards) {
    Json object;
    for (const auto& [name, standings] : store::player_boards(boards)) {
        Json& rows = object[name] = Json::array();
        for (const auto& [player, score] : *standings) {
            rows.push_back({{"player_name", player.name},
                            {"player_node", player.address.text()},
                            {"score", score}});
        }
    }
    Json& rows = object["nodes"] = Json::array();
    for (const auto& [node, moves] : boards.nodes) {
        rows.push_back({{"node", node.text()}, {"score", moves}});
    }
    return object;
}

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace chesshive::render
