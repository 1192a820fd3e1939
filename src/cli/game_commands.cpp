// Playing and reading the hive's games at the command line.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/home.hpp"
#include "render/json.hpp"
#include "render/wording.hpp"

namespace chesshive::cli {
namespace {

using render::View;

constexpr int places = 20;

hive::GameId game_from(std::string_view text) {
    text = trim(text);
    const auto number = parse_number<std::int64_t>(text.substr(text.starts_with('#') ? 1 : 0));
    if (!number) {
        throw Failure{ExitCode::Usage, fmt::format("\"{}\" is not a game's number", text)};
    }
    return {*number};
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
    node::Ledger ledger{home.node};
    std::string text;
    for (const auto& notice : home.store.own_moves.take_notices(attempt.player)) {
        text += notice + "\n\n";
    }
    const auto played = play_move(ledger, attempt);
    const std::string said = played ? confirm(home.templates, game, *played)
                                    : explain(home.templates, played.error(), ledger, attempt);
    if (played) {
        text += home.templates.render(
            "text/played.txt",
            render::allowance_view(ledger, attempt.player)
                .set("said", said)
                .set("board", game_view(home.templates, game, *ledger.line(game))));
    }
    ledger.commit();
    print(wrap(text, render::columns));
    if (!played) {
        refuse(said);
    }
    return ExitCode::Done;
}

ExitCode games(const Call& call) {
    Home home{call};
    const node::State state{home.node};
    const auto chosen =
        call.has("all") ? home.store.games.listed(state.walk().low) : state.active();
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
    if (call.has("json")) {
        print(render::json_text(render::game_json(state.summary(game).value(), score(line))));
    } else {
        print(home.templates.render("text/show.txt",
                                    game_view(home.templates, game, line)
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
    for (const auto game : call.has("all") ? home.store.games.listed(state.walk().low)
                                           : std::vector{game_from(call.operands.front())}) {
        print(to_pgn(game, line_of(home, state, game)));
    }
    return ExitCode::Done;
}

ExitCode leaderboard(const Call& call) {
    Home home{call};
    const node::State state{home.node};
    const auto boards = home.store.statistics.leaderboards(utc_day(state.now), places);
    print(call.has("json") ? render::json_text(render::leaderboards_json(boards))
                           : home.templates.render("text/leaderboards.txt",
                                                   leaderboards_view(home.templates, boards)));
    return ExitCode::Done;
}

}  // namespace

Commands game_commands() {
    constexpr Option all{"all", nullptr, "every game, the finished ones too"};
    return {{"move",
             "GAME MOVE...",
             "Play a local player's move; the next run sends it",
             {{"player", "NAME", "who plays it"}},
             move},
            {"games", "", "Show the games in play", {all, json_option}, games},
            {"show", "GAME", "Show a game's board and moves", {json_option}, show},
            {"pgn", "[GAME]", "Print a game, or all games, as PGN", {all}, pgn},
            {"leaderboard", "", "Show the leaderboards", {json_option}, leaderboard}};
}

}  // namespace chesshive::cli
