#include "render/json.hpp"

#include "render/json_building.hpp"

namespace chesshive::render {
namespace {

struct FactJson {
    template <class Plain>
    Json operator()(const Plain& value) const {
        return Json(value);
    }
    Json operator()(Time time) const { return format_time(time); }
    Json operator()(Color side) const { return name(side); }
    Json operator()(GameId game) const { return id_json(game); }
    Json operator()(const std::vector<GameId>& games) const { return ids_json(games); }
    Json operator()(const hive::ScoredPly& ply) const { return ply_json(masks, ply); }
    Json operator()(const hive::Phrase& phrase) const { return phrase.key; }
    Json operator()(const Player& player) const { return masks.name_of(player); }

    const Masks& masks;
};

}  // namespace

Json id_json(GameId game) {
    return game.is_classic() ? Json(game.number) : Json(game.text());
}

Json ids_json(const std::vector<GameId>& games) {
    return json_list(games, id_json);
}

Json player_json(const Masks& masks, const Player& player) {
    return {{"player_name", masks.name_of(player)}, {"player_node", player.address.text()}};
}

Json ply_json(const Masks& masks, const hive::ScoredPly& ply) {
    const auto& [player, node, time] = ply.byline;
    return json_object({{"san", ply.san},
                        {"uci", ply.uci},
                        {"player_name", masks.name_of(player)},
                        {"player_node", player.address.text()},
                        {"node", node.text()},
                        {"timestamp", format_time(time)}});
}

Json summary_json(const Masks& masks, const store::GameSummary& game) {
    const auto verdict = game.end ? game.end->verdict() : std::nullopt;
    Json object{{"game_id", id_json(game.id)},
                {"status", game.is_waiting ? "waiting" : name(game.status())},
                {"winner", verdict ? Json(*verdict) : Json()},
                {"fen", game.fen},
                {"plies", game.plies},
                {"sealed_plies", game.sealed_plies},
                {"kind", game.kind},
                {"ended_at", game.ended_at ? Json(format_time(*game.ended_at)) : Json()}};
    for (int side = 0; const auto& seat : game.seats) {
        object[side++ == 0 ? "white" : "black"] =
            seat.player.name.empty() ? Json() : player_json(masks, seat.player);
    }
    return object;
}

Json summaries_json(const ReadTransaction& state, std::span<const GameId> games) {
    return json_list(
        games, [&](GameId id) { return summary_json(state.masks(), state.summary(id).value()); });
}

Json game_json(const Masks& masks, const store::GameSummary& game,
               const std::vector<hive::ScoredPly>& plies, const Json& notes) {
    Json object = summary_json(masks, game);
    object["start_fen"] = game.start_position().fen();
    // An object that grows copies its members, so the largest goes last.
    object.update(notes);
    object["moves"] = json_list(plies, std::bind_front(ply_json, std::cref(masks)));
    return object;
}

Json outcome_json(const Masks& masks, const Outcome& outcome) {
    Json object = Json::object();
    if (!outcome) {
        // A reason is known by its phrase, and a mode's keeps that phrase's group.
        const auto [group, rest] = cut(outcome.error().reason.name, '.');
        const bool is_own = group == "refusal" || group == "move" || group == "robot";
        std::string reason{is_own ? rest : outcome.error().reason.name};
        std::ranges::replace(reason, '.', '_');
        object["reason"] = reason;
    }
    Json& facts = object["facts"] = Json::object();
    for (const auto& [name, value] : outcome ? outcome->facts : outcome.error().facts) {
        facts[std::string{name}] = std::visit(FactJson{masks}, value);
    }
    return object;
}

Json leaderboards_json(const Masks& masks, const store::Leaderboards& boards) {
    Json object;
    for (const auto& [name, standings] : store::player_boards(boards)) {
        Json& rows = object[std::string{name}] = Json::array();
        for (const auto& [player, score, person] : *standings) {
            rows.emplace_back(player_json(masks, player))["score"] = score;
        }
    }
    Json& rows = object["nodes"] = Json::array();
    for (const auto& [node, moves] : boards.nodes) {
        rows.push_back({{"node", node.text()}, {"score", moves}});
    }
    return object;
}

Json career_json(const Masks& masks, const store::Career& career) {
    Json pieces;
    for (const auto type : chess::piece_types) {
        pieces[std::string{name(type)}] = career.moves_by_piece.at(static_cast<std::size_t>(type));
    }
    return {{"player_name", masks.name_of(career.player)},
            {"player_node", career.player.address.text()},
            {"total_moves", career.moves},
            {"checkmates_delivered", career.checkmates},
            {"games_participated", career.games},
            {"current_streak_days", career.streak},
            {"longest_streak_days", career.longest_streak},
            {"last_move_date", career.moves > 0 ? Json(format_day(career.last_day)) : Json()},
            {"moves_by_piece", std::move(pieces)}};
}

Json member_json(const node::MemberRow& row) {
    return {{"address", row.address.text()},
            {"role", row.role},
            {"fingerprint", row.key ? Json(fingerprint(*row.key)) : Json()},
            {"last_heard", row.heard ? Json(format_time(*row.heard)) : Json()}};
}

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace chesshive::render
