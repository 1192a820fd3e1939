// Playing and reading the hive's games at the command line.
#include <fmt/core.h>

#include "cli/home.hpp"
#include "commands/inbox.hpp"
#include "commands/obey.hpp"
#include "commands/own_verbs.hpp"
#include "node/games/pace.hpp"
#include "render/json_building.hpp"
#include "render/notifications.hpp"
#include "render/player_views.hpp"

namespace chesshive::cli {
namespace {

constexpr int leaderboard_places = 20;

GameId game_from(std::string_view text) {
    text = trim(text);
    const auto game = GameId::parse(text.substr(text.starts_with('#') ? 1 : 0));
    if (!game) {
        refuse_usage(fmt::format("\"{}\" is not a game's number", text));
    }
    return *game;
}

// The operands begin with a game's id, or with the name of the player's opponent in it.
std::pair<GameId, std::string> game_and_rest(const Call& call, Home& home) {
    const ReadTransaction state{home.node};
    const commands::Opponents opponents{state,
                                        local_player(state, call.value("player").value_or(""))};
    const std::string all = join(call.operands, " ");
    std::string_view rest = all;
    const auto games = opponents.take_from(rest);
    if (games.empty()) {
        return {game_from(call.operands.front()),
                join({call.operands.begin() + 1, call.operands.end()}, " ")};
    }
    const auto game = opponents.choose(games, commands::Stage::InPlay, std::nullopt);
    if (!game) {
        refuse(home.formatter(state).word(game.error()));
    }
    return {*game, std::string{rest}};
}

std::vector<GameId> games_asked_for(const Call& call, const ReadTransaction& state,
                                    const std::string& usual_kind) {
    const auto kinds =
        kinds_named(state, call.value("kind").value_or(call.has("votes") ? "vote" : usual_kind));
    if (!kinds) {
        refuse_usage("--" + kinds.error().message);
    }
    std::vector<GameId> games;
    for (const auto* const kind : *kinds) {
        std::ranges::copy(
            call.has("all") && !call.has("votes") ? state.listed(*kind) : state.in_play(*kind),
            std::back_inserter(games));
    }
    // Scripts rely on this option's order: the games in play, then each kind's from the highest
    // down.
    if (call.has("all") && call.has("votes")) {
        for (const auto* const kind : *kinds) {
            std::ranges::copy(state.store.games.highest_ended(INT32_MAX, kind->range()),
                              std::back_inserter(games));
        }
    }
    return games;
}

node::Game game_or_refuse(Home& home, const ReadTransaction& state, GameId id) {
    auto game = find_game(state, id);
    if (!game) {
        refuse(home.formatter(state).word(game.error()));
    }
    return *std::move(game);
}

struct Played {
    std::string text;
    std::optional<std::string> refusal{};
};

Played play(const Call& call, Home& home, WriteTransaction& update, const Player& player,
            const commands::Move& typed) {
    const auto formatter = home.formatter(update);
    std::string notices;
    for (const auto& notice :
         call.has("json") ? std::vector<std::string>{} : take_notices(update, formatter, player)) {
        notices += notice + "\n\n";
    }
    const auto outcome = commands::carry_out(update, {player}, typed);
    const std::string said = formatter.word(outcome);
    if (!outcome) {
        return {notices, said};
    }
    if (call.has("json")) {
        return {render::json_text(render::outcome_json(update.masks(), outcome)["facts"])};
    }
    const auto game = update.game(*typed.game).value();
    const auto inbox = inbox_of(update, player);
    const auto row = std::ranges::find_if(inbox.waiting, [&](const node::InboxRow& each) {
        return each.is_own && each.game != game.id;
    });
    const Json next =
        row == inbox.waiting.end()
            ? Json()
            : commands::waiting_json({update, home.templates, player}, {update, player}, *row);
    return {notices +
            home.templates.render(
                "text/played.txt",
                render::merged(
                    render::allowance_view(update, player),
                    {{"said", said},
                     {"next_row", next},
                     {"board", render::with_notes(game_view(update.masks(), home.templates, game,
                                                            side_of(update, game.seats, player)),
                                                  {update, home.templates, game, player})}}))};
}

void move(const Call& call) {
    Home home{call};
    const auto [id, rest] = game_and_rest(call, home);
    const auto typed = commands::Move::of(id, rest);
    const auto [text, refusal] = transact(home.node, [&](WriteTransaction& update) {
        return play(call, home, update, local_player(update, call.required("player")), typed);
    });
    print(call.has("json") ? text : wrap(text, render::columns));
    if (refusal) {
        refuse(*refusal);
    }
}

// A program that names no kind may count on every game_id being a number.
void games(const Call& call) {
    Home home{call};
    const ReadTransaction state{home.node};
    const auto chosen = games_asked_for(call, state, call.has("json") ? "classic" : "all");
    if (call.has("json")) {
        return print(render::json_text(render::summaries_json(state, chosen)));
    }
    if (state.charter() == nullptr) {
        print(home.templates.phrase("no_games") + '\n');
    }
    for (const auto id : call.has("all") ? chosen : furthest_first(state, chosen)) {
        const auto view = game_view(state.masks(), home.templates, state.game(id).value());
        print(home.templates.render("text/game.txt", view) + '\n');
    }
}

void show(const Call& call) {
    Home home{call};
    const auto id = game_and_rest(call, home).first;
    const ReadTransaction state{home.node};
    const auto game = game_or_refuse(home, state, id);
    GameContext context{state, home.templates, game};
    if (const auto name = call.value("player")) {
        context.viewer = local_player(state, *name);
    }
    if (call.has("json")) {
        print(render::json_text(annotated_json(context)));
    } else {
        print(home.templates.render(
            "text/show.txt",
            render::merged(
                render::with_notes(game_view(state.masks(), home.templates, game), context),
                {{"plies",
                  render::json_list(score(game), std::bind_front(render::ply_view,
                                                                 std::cref(state.masks())))}})));
    }
}

void pgn(const Call& call) {
    if (call.has("all") == !call.operands.empty()) {
        refuse_usage("usage: chesshive pgn GAME, or chesshive pgn --all");
    }
    Home home{call};
    const ReadTransaction state{home.node};
    const bool is_everything = call.has("all") && !call.has("kind") && !call.has("votes");
    for (const auto id : call.has("all") ? games_asked_for(call, state, "all")
                                         : std::vector{game_from(call.operands.front())}) {
        // Of the games in which nobody has moved, the boards alone are printed unasked.
        if (const auto game = game_or_refuse(home, state, id);
            !is_everything || id.is_classic() || !game.plies.empty()) {
            print(render::annotated_pgn({state, home.templates, game}));
        }
    }
}

void leaderboard(const Call& call) {
    Home home{call};
    const ReadTransaction state{home.node};
    const auto boards = state.leaderboards(leaderboard_places);
    print(call.has("json")
              ? render::json_text(render::leaderboards_json(state.masks(), boards))
              : home.templates.render("text/leaderboards.txt",
                                      leaderboards_view(state.masks(), home.templates, boards)));
}

}  // namespace

Subcommands game_commands() {
    constexpr Option all{"all", nullptr, "every game, the finished ones too"};
    constexpr Option votes{"votes", nullptr, "only the vote and team games"};
    constexpr Option kind{"kind", "KIND", "all, classic, vote or team"};
    return {{"move",
             "GAME MOVE...",
             "Play a local player's move; the next run sends it",
             {{"player", "NAME", "who plays it"}, json_option},
             move},
            {"games", "", "Show the games in play", {all, kind, votes, json_option}, games},
            {"show",
             "GAME",
             "Show a game's board and moves",
             {{"player", "NAME", "with what only this player may see"}, json_option},
             show},
            {"pgn", "[GAME]", "Print a game, or all games, as PGN", {all, kind, votes}, pgn},
            {"leaderboard", "", "Show the leaderboards", {json_option}, leaderboard}};
}

}  // namespace chesshive::cli
