// A game's page, and its downloads.
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "site/board_view.hpp"
#include "store/candidates.hpp"

namespace chesshive::site {
namespace {

using render::Json;
using render::View;

// Room for any honest game's races.
constexpr int most_displaced = 40;

View move_view(const hive::ScoredPly& ply, const render::Sight& sight,
               const std::vector<hive::Remark>& remarks) {
    const auto& [player, node, time] = ply.credit;
    std::string when = format_time(time).erase(16, 3);
    when[10] = ' ';
    std::vector<View> said;
    for (const auto& remark : remarks) {
        if (remark.ply == ply.ply) {
            said.push_back(View{}.set("kind", remark.kind).set("text", remark.text));
        }
    }
    return View{}
        .set("ply", ply.ply)
        .set("move", hive::numbered(ply.ply, ply.san))
        .set("name", player.name)
        .set("address", player.address.text())
        .set("page", sight.game.is_classic() ? render::page_of(player.key()) : "")
        .set("remarks", std::move(said))
        .set("time", when)
        .set("unsealed", ply.ply > sight.line.sealed_plies);
}

// The moves that were legal where they were played, on this line or on a branch that lost.
std::vector<View> displaced_moves(const Pages& pages, hive::GameId id, const chess::Game& game) {
    std::vector<View> views;
    std::multimap<hive::Ply, chess::Position> branches;
    for (const auto& [ply, rival] : store::Candidates::rivals(
             pages.store.database, id, most_displaced, *pages.state.charter())) {
        if (ply <= std::ssize(game.moves()) + 1) {
            branches.emplace(ply, game.position_before(ply - 1));
        }
        for (auto from = branches.lower_bound(ply); from != branches.upper_bound(ply); ++from) {
            if (const auto san = hive::san_of(rival, from->second)) {
                views.push_back(render::ply_view({ply, "", *san, rival.credit}));
                branches.emplace(ply + 1, rival.position);
                break;
            }
        }
    }
    return views;
}

std::string viewer_data(const chess::Game& game) {
    Json plies = Json::array();
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        plies.push_back(viewer_ply(game.position_before(index), game.moves()[index]));
    }
    return Json{{"fen", game.position_before(0).fen()}, {"plys", std::move(plies)}}.dump();
}

// The save format of chess programs for the web. Each colour lists the pieces that it has lost.
Json saved_game(const chess::Game& game, const std::vector<hive::ScoredPly>& plies) {
    Json moves = Json::array();
    for (const auto& ply : plies) {
        moves.push_back(
            {{"from", ply.uci.substr(0, 2)}, {"to", ply.uci.substr(2, 2)}, {"notation", ply.san}});
    }
    Json captured;
    for (const auto color : {chess::Color::White, chess::Color::Black}) {
        Json& lost = captured[std::string{name(color)}] = Json::array();
        for (const auto type : game.captured(color)) {
            lost.push_back(name(type));
        }
    }
    const Time time = plies.empty() ? Time{} : plies.back().credit.time;
    return {{"version", "1.0.0"},
            {"timestamp", std::chrono::milliseconds{time.time_since_epoch()}.count()},
            {"gameState",
             {{"fen", game.position().fen()},
              {"moveHistory", std::move(moves)},
              {"capturedPieces", std::move(captured)},
              {"timeControl", {{"whiteTime", 0}, {"blackTime", 0}}}}},
            {"config", {{"mode", "pvp"}, {"theme", "classic"}}}};
}

}  // namespace

void write_game(const Pages& pages, hive::GameId game) {
    const auto file = [&](std::string_view kind) {
        return fmt::format("games/{}.{}", game.text(), kind);
    };
    const auto line = pages.state.line(game);
    if (!line) {
        pages.remove({file("html"), file("pgn"), file("json"), "data/" + file("json")});
        pages.store.pages.note_game(game, "", false);
        return;
    }
    const auto played = line->replay();
    const auto plies = score(*line);
    pages.store.pages.note_game(game, pages.openings.name_of(played), line->end.has_value());

    const render::Sight sight{pages.state, pages.templates, game, *line};
    const auto remarks = remarks_on(sight);
    const auto move = [&](const hive::ScoredPly& ply) { return move_view(ply, sight, remarks); };
    View view = card_view(pages, game, *line)
                    .set("sides", side_views(pages.templates, played))
                    .set("plies", render::views_of(plies, move))
                    .set("has_unsealed", line->sealed_plies < line->length())
                    .set("data", viewer_data(played));
    if (auto displaced = displaced_moves(pages, game, played); !displaced.empty()) {
        view.set("displaced", View{}.set("moves", std::move(displaced)));
    }
    if (!line->end) {
        view.set("legal", legal_moves_json(played.position()).dump())
            .set("legal_list", render::list_legal_moves(*line));
    }
    pages.write_page(file("html"), "site/game.html", std::move(view));
    pages.write(file("pgn"), to_pgn(game, *line, hive::Comments::PlayerAndTime, remarks));
    pages.write_json(file("json"), saved_game(played, plies));
    pages.write_json("data/" + file("json"), annotated_json(sight));
}

}  // namespace chesshive::site
