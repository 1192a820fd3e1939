// Reads what the games' pages need, while other threads write those that have been read.
#include <fmt/format.h>

#include <map>
#include <set>

#include "render/actions.hpp"
#include "render/json_building.hpp"
#include "render/phrases.hpp"
#include "site/board_view.hpp"
#include "site/game_files.hpp"
#include "site/successors.hpp"

namespace chesshive::site {
namespace {

// Room for any honest game's races.
constexpr std::size_t most_displaced = 40;

// Those that have no place in the game's line, in order of their plies.
std::vector<store::LoggedMove> rivals(const ReadTransaction& state, GameId id,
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
Json displaced_moves(const Pages& pages, GameId id, const hive::Line& line,
                     const chess::Game& game) {
    Json views = Json::array();
    std::multimap<Ply, chess::Position> branches;
    for (const auto& logged : rivals(pages.state, id, line)) {
        const Ply ply = logged.ply;
        const auto rival = pages.state.move_at(logged.seq);
        if (ply <= std::ssize(game.moves()) + 1) {
            branches.emplace(ply, game.position_before(ply - 1));
        }
        for (auto from = branches.lower_bound(ply); from != branches.upper_bound(ply); ++from) {
            if (const auto san = hive::san_of(rival, from->second)) {
                views.push_back(
                    render::ply_view(pages.state.masks(), {ply, "", *san, rival.byline}));
                branches.emplace(ply + 1, rival.position);
                break;
            }
        }
    }
    return views;
}

// A page is the same for everyone. Anyone's actions are listed, and are `offered` by name too.
Json actions_for_page(const GameContext& context) {
    auto values = Json::object();
    std::map<Color, Json> of_seats;
    for (const auto& action : actions_of(context)) {
        Json drawn = render::merged(
            action_json(context, action),
            {{"word", action.word}, {"inputs", fmt::to_string(fmt::join(action.inputs, " "))}});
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

// A ply of a game by vote may be that of a stand-in, or of a voter whose vote has yet to come.
std::set<std::string> players_with_pages(const ReadTransaction& state, const node::Game& game) {
    std::map<std::string, Byline> players;
    for (const auto& ply : game.plies) {
        players.emplace(ply.byline.player.key(), ply.byline);
    }
    const auto traits = game.kind->traits();
    std::set<std::string> keys;
    for (const auto& [key, byline] : players) {
        if (traits.is_ranked ||
            (traits.is_by_vote &&
             !game.kind->participations_of(state, game, state.person_of(byline), 1).empty())) {
            keys.insert(key);
        }
    }
    return keys;
}

// Nothing for a game that has no page, whose files are then removed.
std::optional<GameData> read_game_data(const Pages& pages, GameId game,
                                       const std::shared_ptr<const Masks>& masks,
                                       std::set<std::string>& to_mark) {
    auto line = pages.state.is_local(game) ? std::nullopt : pages.state.game(game);
    const auto [page, pgn, saved, json] = files_of(game);
    if (!line) {
        pages.remove({page, pgn, saved, json});
        pages.store.pages.forget_game(game);
        pages.store.statistics.mark_stale_in(game);
        mark_archive_stale(pages, game);
        return std::nullopt;
    }
    auto played = line->replay();
    if (pages.store.pages.record_game(game, pages.openings.name_of(played),
                                      line->end.has_value())) {
        mark_archive_stale(pages, game);
        for (const auto& ply : line->plies) {
            to_mark.insert(ply.byline.player.key());
        }
    }
    Json view = pages.with_site_fields(page, "site/game.html", card_view(pages, *line));
    if (auto displaced = displaced_moves(pages, game, *line, played); !displaced.empty()) {
        view["displaced"] = {{"moves", std::move(displaced)}};
    }
    if (const auto next = successor_of(pages.state, *line)) {
        view["next_game"] = next->text();
    }
    const GameContext context{pages.state, pages.templates, *line};
    return GameData{*line,
                    std::move(played),
                    pages.state.summary(game).value(),
                    notes_json(context),
                    remarks_on(context),
                    tags_of(context),
                    players_with_pages(pages.state, *line),
                    render::merged(std::move(view), actions_for_page(context)),
                    line->plies.empty() ? pages.founded() : line->plies.back().byline.time,
                    masks};
}

}  // namespace

void write_games(const Pages& pages, std::span<const GameId> games) {
    const auto masks = std::make_shared<const Masks>(pages.state.masks());
    std::set<std::string> to_mark;
    for (const auto game : games) {
        if (auto data = read_game_data(pages, game, masks, to_mark)) {
            pages.pool.add(game.text(), [data = *std::move(data)](PageWriter& writer) mutable {
                write_game_files(writer, std::move(data));
            });
        }
    }
    for (const auto& player : to_mark) {
        pages.store.statistics.mark_stale(player);
    }
}

}  // namespace chesshive::site
