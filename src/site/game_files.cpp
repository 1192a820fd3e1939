#include "site/game_files.hpp"

#include "engine/viewer.hpp"
#include "render/flat_json.hpp"
#include "site/board_view.hpp"

namespace chesshive::site {
namespace {

using render::Json;
using render::View;

// Nobody races the owner of a seat.
bool may_be_displaced(const hive::Line& line, hive::Ply ply) {
    return ply > line.sealed_plies && line.seats.empty();
}

struct Signer {
    std::string address;
    std::string page;
};

// What a move list shows of a player is worked out once for each publishing.
const Signer& signer_of(const hive::Player& player) {
    thread_local std::unordered_map<std::string, std::map<Address, Signer>> by_name;
    auto& signer = by_name[player.name][player.address];
    if (signer.page.empty()) {
        signer = {player.address.text(), render::page_of(player.key())};
    }
    return signer;
}

// What would be false is left unset, since a page has hundreds of these.
View move_view(const hive::ScoredPly& ply, const GameSheet& sheet) {
    const auto& [player, node, time] = ply.byline;
    const auto& [address, page] = signer_of(player);
    std::string when = format_time(time);
    when.erase(16, 3);
    when[10] = ' ';
    View view = View{}
                    .set("ply", ply.ply)
                    .set("move", ply.numbered())
                    .set("number", hive::numbered(ply.skipped + ply.ply, ""))
                    .set("san", ply.san)
                    .set("name", player.name)
                    .set("address", address)
                    .set("time", when);
    if (sheet.game.kind->traits().is_ranked) {
        view.set("page", page);
    }
    if (ply.color() == chess::Color::Black) {
        view.set("is_black", true);
    }
    if (may_be_displaced(sheet.game, ply.ply)) {
        view.set("unsealed", true);
    }
    std::vector<View> said;
    for (const auto& remark : sheet.remarks) {
        if (remark.ply == ply.ply) {
            said.push_back(View{}.set("kind", remark.kind).set("text", remark.text));
        }
    }
    if (!said.empty()) {
        view.set("remarks", std::move(said));
    }
    return view;
}

// The save format of chess programs for the web. Each colour lists the pieces that it has lost.
std::string saved_game(const chess::Game& game, const std::vector<hive::ScoredPly>& plies,
                       Time time) {
    render::FlatJsonList moves;
    for (const auto& ply : plies) {
        const std::string_view uci = ply.uci;
        moves.add({{"from", uci.substr(0, 2)}, {"to", uci.substr(2, 2)}, {"notation", ply.san}});
    }
    Json captured;
    for (const auto color : {chess::Color::White, chess::Color::Black}) {
        Json& lost = captured[std::string{name(color)}] = Json::array();
        for (const auto type : game.captured(color)) {
            lost.push_back(name(type));
        }
    }
    const Json saved{{"version", "1.0.0"},
                     {"timestamp", std::chrono::milliseconds{time.time_since_epoch()}.count()},
                     {"gameState",
                      {{"fen", game.position().fen()},
                       {"moveHistory", Json::array()},
                       {"capturedPieces", std::move(captured)},
                       {"timeControl", {{"whiteTime", 0}, {"blackTime", 0}}}}},
                     {"config", {{"mode", "pvp"}, {"theme", "classic"}}}};
    return moves.text_within(saved, "moveHistory");
}

}  // namespace

std::array<std::string, 4> files_of(hive::GameId game) {
    const std::string stem = "games/" + game.text();
    return {stem + ".html", stem + ".pgn", stem + ".json", "data/" + stem + ".json"};
}

void write_game_files(Printer& printer, GameSheet sheet) {
    auto& templates = printer.templates;
    auto& [game, summary, notes, remarks, view, changed] = sheet;
    const auto played = game.replay();
    const auto plies = score(game);
    view.set("sides", side_views(templates, played))
        .set("plies",
             render::rows_of(std::span{plies},
                             [&](const hive::ScoredPly& ply) { return move_view(ply, sheet); }))
        .set("result", result_token(game.end))
        .set("has_plies", !plies.empty())
        .set("has_unsealed", may_be_displaced(game, game.length()))
        .set("data", chess::viewer_data(played))
        .set("states", chess::viewer_states(played));
    const std::string record = to_pgn(game.id, game, hive::Comments::PlayerAndTime, remarks);
    if (game.end) {
        view.set("tags", std::string_view{record}.substr(0, record.find("\n\n")));
    } else {
        view.set("legal", chess::viewer_moves(played.position()))
            .set("legal_list", render::list_legal_moves(game));
    }
    const auto [page, pgn, saved, data] = files_of(summary.id);
    printer.write(page, templates.render("site/game.html", view));
    printer.write(pgn, record);
    printer.write(saved, saved_game(played, plies, changed));
    printer.write(data, render::game_text(summary, plies, notes));
}

}  // namespace chesshive::site
