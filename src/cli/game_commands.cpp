// Playing and reading the hive's games at the command line.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/home.hpp"
#include "render/notes.hpp"
#include "render/wording.hpp"

namespace chesshive::cli {
namespace {

using render::View;

constexpr int places = 20;

hive::GameId game_from(std::string_view text) {
    text = trim(text);
    const auto game = hive::GameId::parse(text.substr(text.starts_with('#') ? 1 : 0));
    if (!game) {
        throw Failure{ExitCode::Usage, fmt::format("\"{}\" is not a game's number", text)};
    }
    return *game;
}

// The classic games, unless the call asks for those that are played by vote.
std::vector<hive::GameId> games_asked_for(const Call& call, const node::State& state) {
    if (!call.has("votes")) {
        return call.has("all") ? state.store.games.listed(state.walk().low) : state.active();
    }
    auto games = state.active_in_series();
    std::ranges::copy(state.ended_in_series(call.has("all") ? INT32_MAX : 0),
                      std::back_inserter(games));
    return games;
}

hive::Line line_of(Home& home, const node::State& state, hive::GameId game) {
    auto line = find_game(state, game);
    if (!line) {
        refuse(explain(home.templates, line.error(), state, {game}));
    }
    return *std::move(line);
}

ExitCode move(const Call& call) {
    const auto game = game_from(call.operands.front());
    Home home{call};
    const node::Attempt attempt{game, join({call.operands.begin() + 1, call.operands.end()}, " "),
                                node::make_player(call.required("player"), home.node.address())};
    node::Update update{home.node};
    std::string text;
    for (const auto& notice : home.store.own_moves.take_notices(attempt.player)) {
        text += notice + "\n\n";
    }
    const auto played = play_move(update, attempt);
    const std::string said = played ? confirm(home.templates, game, *played)
                                    : explain(home.templates, played.error(), update, attempt);
    if (played) {
        const auto line = update.line(game).value();
        text += home.templates.render(
            "text/played.txt",
            render::allowance_view(update, attempt.player)
                .set("said", said)
                .set("board", with_notes(game_view(home.templates, game, line),
                                         {update, home.templates, game, line, attempt.player})));
    }
    update.commit();
    print(wrap(text, render::columns));
    if (!played) {
        refuse(said);
    }
    return ExitCode::Done;
}

ExitCode games(const Call& call) {
    Home home{call};
    const node::State state{home.node};
    const auto chosen = games_asked_for(call, state);
    if (call.has("json")) {
        auto list = render::Json::array();
        for (const auto game : chosen) {
            list.push_back(render::summary_json(state.summary(game).value()));
        }
        print(render::json_text(list));
        return ExitCode::Done;
    }
    if (chosen.empty()) {
        print(home.templates.phrase("no_games") + '\n');
    }
    for (const auto game : chosen) {
        const auto view = game_view(home.templates, game, state.line(game).value());
        print(home.templates.render("text/game.txt", view) + '\n');
    }
    return ExitCode::Done;
}

ExitCode show(const Call& call) {
    const auto game = game_from(call.operands.front());
    Home home{call};
    const node::State state{home.node};
    const auto line = line_of(home, state, game);
    render::Sight sight{state, home.templates, game, line};
    if (const auto name = call.value("player")) {
        sight.viewer = node::make_player(*name, home.node.address());
    }
    if (call.has("json")) {
        print(render::json_text(annotated_json(sight)));
    } else {
        print(home.templates.render("text/show.txt",
                                    with_notes(game_view(home.templates, game, line), sight)
                                        .set("plies", views_of(score(line), render::ply_view))));
    }
    return ExitCode::Done;
}

ExitCode pgn(const Call& call) {
    if (call.has("all") == !call.operands.empty()) {
        throw Failure{ExitCode::Usage, "usage: chesshive pgn GAME, or chesshive pgn --all"};
    }
    Home home{call};
    const node::State state{home.node};
    for (const auto game : call.has("all") ? games_asked_for(call, state)
                                           : std::vector{game_from(call.operands.front())}) {
        print(render::annotated_pgn({state, home.templates, game, line_of(home, state, game)}));
    }
    return ExitCode::Done;
}

ExitCode leaderboard(const Call& call) {
    Home home{call};
    const node::State state{home.node};
    const auto boards = state.leaderboards(places);
    print(call.has("json") ? render::json_text(render::leaderboards_json(boards))
                           : home.templates.render("text/leaderboards.txt",
                                                   leaderboards_view(home.templates, boards)));
    return ExitCode::Done;
}

}  // namespace

Subcommands game_commands() {
    constexpr Option all{"all", nullptr, "every game, the finished ones too"};
    constexpr Option votes{"votes", nullptr, "the vote and team games, not the classic ones"};
    return {{"move",
             "GAME MOVE...",
             "Play a local player's move; the next run sends it",
             {{"player", "NAME", "who plays it"}},
             move},
            {"games", "", "Show the games in play", {all, votes, json_option}, games},
            {"show",
             "GAME",
             "Show a game's board and moves",
             {{"player", "NAME", "with what only this player may see"}, json_option},
             show},
            {"pgn", "[GAME]", "Print a game, or all games, as PGN", {all, votes}, pgn},
            {"leaderboard", "", "Show the leaderboards", {json_option}, leaderboard}};
}

}  // namespace chesshive::cli
