#include <map>

#include "engine/notation.hpp"
#include "hive/fields.hpp"

namespace chesshive::hive {
namespace {

Json verdict(const Ending& end) {
    return end.verdict() ? Json(*end.verdict()) : Json();
}

Json fields(const MoveMade& move) {
    return {{"type", "move"},
            {"game_id", move.game.number},
            {"move_number", move_number(move.ply)},
            {"color", name(mover(move.ply))},
            {"player_name", move.player.name},
            {"player_node", move.player.address.text()},
            {"move_notation", move.notation},
            {"board_fen", move.position.fen()},
            {"is_check", move.position.in_check()}};
}

Json fields(const Member& member) {
    Json object{{"address", member.address.text()}};
    if (member.key) {
        object["key"] = member.key->text();
    }
    for (const auto& key : member.earlier_keys) {
        object["earlier_keys"].push_back(key.text());
    }
    return object;
}

Json fields(const Charter& charter) {
    Json object{{"type", "charter"},
                {"serial", charter.serial},
                {"boards", charter.boards},
                {"members", Json::array()}};
    for (const auto& rule : numeric_rules) {
        object["rules"][rule.name] = charter.rules.*rule.field;
    }
    object["rules"]["allow_self_reply"] = charter.rules.allow_self_reply;
    for (const auto& [name, value] : charter.rules.modes) {
        object["modes"][name] = value;
    }
    for (const auto& member : charter.members) {
        object["members"].push_back(fields(member));
    }
    return object;
}

Json fields(const Seal& seal) {
    Json players = Json::array();
    Json plies = Json::array();
    std::map<std::tuple<std::string, Address, Address>, std::size_t> places;
    for (const auto& [move, byline] : seal.plies) {
        const auto& [name, address] = byline.player;
        const auto [place, is_new] =
            places.try_emplace({name, address, byline.node}, places.size());
        if (is_new) {
            players.push_back(Json::array({name, address.text(), byline.node.text()}));
        }
        plies.push_back(
            Json::array({to_uci(move), place->second, byline.time.time_since_epoch().count()}));
    }
    Json object{{"type", "seal"},
                {"game_id", seal.game.number},
                {"low", seal.low.number},
                {"players", std::move(players)},
                {"plies", std::move(plies)}};
    if (seal.end) {
        object["end"] = {{"result", name(seal.end->status)}, {"winner", verdict(*seal.end)}};
    }
    return object;
}

Json fields(const Join& /*join*/) {
    return {{"type", "join"}};
}

// Each piece fits on a line, however its characters are escaped.
Json in_pieces(std::string_view text) {
    constexpr std::size_t piece_columns = 60;
    std::vector<std::string> pieces{""};
    while (!text.empty()) {
        if (canonical_string(pieces.back()).size() > piece_columns) {
            pieces.emplace_back();
        }
        const auto character = first_character(text);
        pieces.back() += character;
        text.remove_prefix(character.size());
    }
    return pieces;
}

Json fields(const Entry& entry) {
    Json object = entry.seal ? fields(*entry.seal) : Json::object();
    object.update({{"type", entry.type}, {"mode", entry.mode}, {"topic", entry.topic}});
    if (entry.player) {
        object["player_name"] = entry.player->name;
        object["player_node"] = entry.player->address.text();
    }
    if (entry.ply != 0) {
        object["ply"] = entry.ply;
    }
    if (!entry.value.empty()) {
        object["value"] = entry.value;
    }
    if (!entry.text.empty()) {
        object["text"] = in_pieces(entry.text);
    }
    return object;
}

Json fields(const Report& report) {
    Json object{{"charter", report.charter_serial},
                {"low", report.low.number},
                {"boards", Json::array()},
                {"wanted", Json::array()}};
    for (const auto& board : report.boards) {
        object["boards"].push_back({{"game_id", board.game.number},
                                    {"plies", board.plies},
                                    {"sealed_plies", board.sealed_plies},
                                    {"fen", board.position.fen()}});
    }
    for (const auto& range : report.wanted) {
        object["wanted"].push_back(Json::array({range.first.number, range.last.number}));
    }
    for (const auto& [name, spans] : report.modes) {
        for (const auto& [first, count, sum] : spans) {
            object["modes"][name].push_back({first.time_since_epoch().count(), count, sum});
        }
    }
    return object;
}

Json fields(const Sync& sync) {
    Json object = sync.report ? fields(*sync.report) : Json::object();
    object["type"] = "sync";
    object["events"] = Json::array();
    for (const auto& event : sync.events) {
        object["events"].push_back(Json::parse(event));
    }
    return object;
}

Json fields(const Part& part) {
    constexpr std::size_t line_length = 72;
    const std::string text = to_base64(part.data);
    Json lines = Json::array();
    for (std::size_t at = 0; at < text.size(); at += line_length) {
        lines.push_back(text.substr(at, line_length));
    }
    return {{"type", "part"},
            {"whole", part.whole.text()},
            {"number", part.number},
            {"count", part.count},
            {"data", std::move(lines)}};
}

Json fields(const GameEnded& ended) {
    const Line& line = ended.line;
    Json object{{"type", "game_end"},
                {"game_id", ended.game.number},
                {"result", name(line.end.value().status)},
                {"winner", verdict(*line.end)},
                {"final_move", nullptr},
                {"final_move_by", nullptr},
                {"final_move_node", nullptr},
                {"total_moves", move_number(line.length())},
                {"pgn", ended.pgn}};
    if (!line.plies.empty()) {
        const auto& [move, byline] = line.plies.back();
        object["final_move"] = to_san(line.replay().position_before(line.length() - 1), move);
        object["final_move_by"] = byline.player.name;
        object["final_move_node"] = byline.player.address.text();
    }
    return object;
}

Json fields(const GameStarted& started) {
    return {{"type", "new_game"},
            {"game_id", started.game.number},
            {"game_number", started.game.number}};
}

}  // namespace

std::string canonical(const Json& object) {
    return Field::parse(object.dump()).canonical(limits::sync_depth);
}

Json write_statement(const Statement& statement) {
    return std::visit([](const auto& each) { return fields(each); }, statement);
}

}  // namespace chesshive::hive
