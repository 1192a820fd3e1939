#include "site/game_files.hpp"

#include "engine/viewer.hpp"
#include "render/json_building.hpp"
#include "site/board_view.hpp"

namespace chesshive::site {
namespace {

// Nobody races the owner of a seat.
bool may_be_displaced(const hive::Line& line, Ply ply) {
    return ply > line.sealed_plies && line.seats.empty();
}

Json move_view(const hive::ScoredPly& ply, const GameData& data) {
    const auto& [player, node, time] = ply.byline;
    std::string when = format_time(time);
    when.erase(16, 3);
    when[10] = ' ';
    const std::string key = player.key();
    Json remarks;
    for (const auto& remark : data.remarks) {
        if (remark.ply == ply.ply) {
            remarks.push_back({{"kind", remark.kind}, {"text", remark.text}});
        }
    }
    return render::json_object(
        {{"ply", ply.ply},
         {"number", hive::numbered(ply.skipped + ply.ply, "")},
         {"san", ply.san},
         {"name", data.masks->name_of(player)},
         {"address", player.address.text()},
         {"time", when},
         {"page", data.with_pages.contains(key) ? render::page_of(key) : ""},
         {"is_first_unsealed",
          may_be_displaced(data.game, ply.ply) && !may_be_displaced(data.game, ply.ply - 1)},
         {"remarks", std::move(remarks)}});
}

Json saved_move(const hive::ScoredPly& ply) {
    return render::json_object(
        {{"from", ply.uci.substr(0, 2)}, {"to", ply.uci.substr(2, 2)}, {"notation", ply.san}});
}

// The save format of chess programs for the web. Each colour lists the pieces that it has lost.
std::string saved_game(const chess::Game& game, const std::vector<hive::ScoredPly>& plies,
                       Time time) {
    Json captured;
    for (const auto color : {Color::White, Color::Black}) {
        captured[std::string{name(color)}] =
            render::json_list(game.captured(color), [](auto type) { return name(type); });
    }
    Json state = render::json_object({{"fen", game.position().fen()},
                                      {"moveHistory", render::json_list(plies, saved_move)},
                                      {"capturedPieces", std::move(captured)},
                                      {"timeControl", {{"whiteTime", 0}, {"blackTime", 0}}}});
    return render::json_text(render::json_object(
        {{"version", "1.0.0"},
         {"timestamp", std::chrono::milliseconds{time.time_since_epoch()}.count()},
         {"gameState", std::move(state)},
         {"config", {{"mode", "pvp"}, {"theme", "classic"}}}}));
}

}  // namespace

std::array<std::string, 4> files_of(GameId game) {
    const std::string stem = "games/" + game.text();
    return {stem + ".html", stem + ".pgn", stem + ".json", "data/" + stem + ".json"};
}

void write_game_files(PageWriter& writer, GameData data) {
    auto& templates = writer.templates;
    auto& [game, played, summary, notes, remarks, tags, with_pages, view, changed, shared_masks] =
        data;
    const Masks& masks = *shared_masks;
    const auto plies = score(game);
    const std::string record =
        to_pgn(game.id, masks.applied_to(game), hive::Comments::PlayerAndTime, remarks, tags);
    const auto move = [&](const hive::ScoredPly& ply) { return move_view(ply, data); };
    view =
        render::merged(std::move(view),
                       render::json_object({{"sides", side_views(templates, played)},
                                            {"result", result_token(game.end)},
                                            {"has_plies", !plies.empty()},
                                            {"has_unsealed", may_be_displaced(game, game.length())},
                                            {"data", chess::viewer_data(played)},
                                            {"states", chess::viewer_states(played)},
                                            {"plies", render::json_list(plies, move)}}));
    if (game.end) {
        view["tags"] = std::string_view{record}.substr(0, record.find("\n\n"));
    } else {
        view.update({{"legal", chess::viewer_move_rows(played.position())},
                     {"legal_list", render::list_legal_moves(game)}});
    }
    const auto [page, pgn, saved, json] = files_of(summary.id);
    writer.write(page, templates.render("site/game.html", view));
    writer.write(pgn, record);
    writer.write(saved, saved_game(played, plies, changed));
    writer.write(json, render::json_text(render::game_json(masks, summary, plies, notes)));
}

}  // namespace chesshive::site
