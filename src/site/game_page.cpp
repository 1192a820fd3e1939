// Reads what the games' pages need, while other threads write those that have been read.
#include <fmt/format.h>

#include <map>
#include <unordered_set>

#include <nlohmann/json.hpp>

#include "render/actions.hpp"
#include "render/phrases.hpp"
#include "site/board_view.hpp"
#include "site/game_files.hpp"

namespace chesshive::site {
namespace {

using render::View;

// Room for any honest game's races.
constexpr std::size_t most_displaced = 40;

// Those that have no place in the game's line, in order of their plies.
std::vector<store::LoggedMove> rivals(const node::ReadTransaction& state, hive::GameId id,
                                      const hive::Line& line) {
    auto moves = state.store.moves.of(id, *state.charter());
    std::erase_if(moves, [&](const store::LoggedMove& move) {
        return move.ply <= line.length() && line.at(move.ply).byline.time == move.time &&
               line.at(move.ply).byline.node == move.node;
    });
    moves.resize(std::min(moves.size(), most_displaced));
    return moves;
}

// The moves that were legal where they were played, on this line or on a branch that lost.
std::vector<View> displaced_moves(const Pages& pages, hive::GameId id, const hive::Line& line,
                                  const chess::Game& game) {
    std::vector<View> views;
    std::multimap<hive::Ply, chess::Position> branches;
    for (const auto& logged : rivals(pages.state, id, line)) {
        const hive::Ply ply = logged.ply;
        const auto rival = pages.state.move_at(logged.seq);
        if (ply <= std::ssize(game.moves()) + 1) {
            branches.emplace(ply, game.position_before(ply - 1));
        }
        for (auto from = branches.lower_bound(ply); from != branches.upper_bound(ply); ++from) {
            if (const auto san = hive::san_of(rival, from->second)) {
                views.push_back(render::ply_view({ply, "", *san, rival.byline}));
                branches.emplace(ply + 1, rival.position);
                break;
            }
        }
    }
    return views;
}

// A page is the same for everyone. Anyone's actions are listed, and are `offered` by name too.
render::Json actions_for_page(const render::GameContext& context) {
    auto values = render::Json::object();
    std::map<chess::Color, render::Json> of_seats;
    for (const auto& action : actions_of(context)) {
        render::Json drawn{{"name", action.name},
                           {"mode", action.mode},
                           {"label", context.templates.phrase("action." + action.name)},
                           {"word", action.word},
                           {"command", action.command(context.game.id)},
                           {"inputs", fmt::to_string(fmt::join(action.inputs, " "))}};
        auto& list = action.seat ? of_seats[*action.seat] : values["actions"];
        drawn["is_first"] = list.empty();
        list.push_back(drawn);
        if (!action.seat) {
            values["offered"][action.name] = std::move(drawn);
        }
    }
    for (auto& [side, actions] : of_seats) {
        values["seat_actions"].push_back({{"side", render::side_name(context.templates, side)},
                                          {"actions", std::move(actions)}});
    }
    return values;
}

// With no time, so that each is there once.
struct BylineHash {
    std::size_t operator()(const hive::Byline& byline) const {
        return std::hash<std::string>{}(byline.player.name) + byline.player.address.node;
    }
};
using Players = std::unordered_set<hive::Byline, BylineHash>;

// Nothing for a game that has no page, whose files are then removed.
std::optional<GameSheet> read_sheet(const Pages& pages, hive::GameId game, Players& to_mark) {
    auto line = pages.state.is_local(game) ? std::nullopt : pages.state.game(game);
    const auto [page, pgn, saved, data] = files_of(game);
    if (!line) {
        pages.remove({page, pgn, saved, data});
        pages.store.pages.forget_game(game);
        pages.store.statistics.mark_stale_in(game);
        mark_archive_stale(pages, game);
        return std::nullopt;
    }
    const auto played = line->replay();
    if (pages.store.pages.record_game(game, pages.openings.name_of(played),
                                      line->end.has_value())) {
        mark_archive_stale(pages, game);
        for (const auto& ply : line->plies) {
            to_mark.insert({ply.byline.player, ply.byline.node});
        }
    }
    View view = pages.dress(page, "site/game.html", card_view(pages, *line));
    if (auto displaced = displaced_moves(pages, game, *line, played); !displaced.empty()) {
        view.set("displaced", View{}.set("moves", std::move(displaced)));
    }
    const render::GameContext context{pages.state, pages.templates, *line};
    GameSheet sheet{{},
                    pages.state.summary(game).value(),
                    notes_json(context),
                    remarks_on(context),
                    render::view_of(actions_for_page(context), std::move(view)),
                    line->plies.empty() ? pages.founded() : line->plies.back().byline.time};
    sheet.game = *std::move(line);
    return sheet;
}

}  // namespace

void write_games(const Pages& pages, std::span<const hive::GameId> games) {
    Players to_mark;
    for (const auto game : games) {
        if (auto sheet = read_sheet(pages, game, to_mark)) {
            pages.press.add(game.text(),
                            Press::Job{[sheet = *std::move(sheet)](Printer& printer) mutable {
                                write_game_files(printer, std::move(sheet));
                            }});
        }
    }
    for (const auto& player : to_mark) {
        pages.store.statistics.mark_stale(player.key());
    }
}

}  // namespace chesshive::site
