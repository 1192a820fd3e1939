// JOIN and TEAM.
#include "door/screen.hpp"
#include "modes/chat/comments.hpp"
#include "modes/team/team_games.hpp"
#include "modes/team/teams.hpp"
#include "node/games/entries.hpp"

namespace chesshive::modes {
namespace {

constexpr Reason not_a_team_game{"team.not_a_team_game"};
constexpr Reason team_game_over{"team.over", Obstacle::Overtaken};
constexpr Reason joined_other_side{"team.other_side", Obstacle::Rule};

// The one that is named, or else the one in play.
Result<node::Game, Refusal> find_team_game(const ReadTransaction& state,
                                           std::optional<GameId> named, const Player& player) {
    const GameId in_play = state.store.entries.low(TeamGames::letter);
    const GameId id = named.value_or(in_play);
    const Facts facts{{"game", id}, {"in_play", in_play}};
    if (id.series != in_play.series) {
        return Refusal{not_a_team_game, facts};
    }
    auto game = find_game_to_act_in(state, id, player);
    if (!game && game.error().reason == hive::refusal::game_over) {
        return Refusal{team_game_over, facts};
    }
    return game;
}

struct JoinTeam {
    static constexpr auto proof = commands::Proof::Never;

    static std::optional<JoinTeam> read(commands::Sentence sentence) {
        const auto id = commands::take_game(sentence.arguments);
        const auto side = commands::parse_side(sentence.arguments);
        return side ? std::optional{JoinTeam{id, *side}} : std::nullopt;
    }

    static JoinTeam from(const commands::Fields& fields) {
        return {fields.game(), fields.parsed("side", commands::parse_side, "white or black")};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_team_game(update, id, actor.player);
        if (!game) {
            return game.error();
        }
        const auto member = teammate_in(update, game->id, actor.player.key());
        if (member && member->side != side) {
            return Refusal{joined_other_side, {{"game", game->id}, {"side", member->side}}};
        }
        if (!member) {
            post_entry(update, {std::string{TeamGames::id}, "team_join", game->id.text(),
                                actor.player, 0, std::string{name(side)}});
        }
        return Success{"team.joined", {{"game", game->id}, {"side", side}}};
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        if (outcome) {
            reply.show_board(id.value_or(reply.state.store.entries.low(TeamGames::letter)));
        }
    }

    std::optional<GameId> id;
    Color side;
};

struct TellTeam {
    static constexpr auto proof = commands::Proof::Never;

    static std::optional<TellTeam> read(commands::Sentence sentence) {
        const auto id = take_game_before_text(sentence);
        return id ? std::optional{TellTeam{id, std::string{sentence.arguments}}} : std::nullopt;
    }

    static TellTeam from(const commands::Fields& fields) {
        return {fields.game(), fields.text("text")};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_team_game(update, id, actor.player);
        if (!game) {
            return game.error();
        }
        return TeamGames{}.tell_team(update, actor.player, *game, "", text);
    }

    std::optional<GameId> id;
    std::string text;
};

}  // namespace

bool TeamGames::is_in_a_team(const ReadTransaction& state, GameId game,
                             const Player& player) const {
    return team_of(state, game, player.key()).has_value();
}

Outcome TeamGames::tell_team(WriteTransaction& update, const Player& player, const node::Game& game,
                             const std::string& move, const std::string& text) const {
    const auto member = teammate_in(update, game.id, player.key());
    if (!member) {
        return Refusal{no_team, {{"game", game.id}}};
    }
    const auto speaker = signed_as_before(update, player, member->player);
    return post_comment(
        update, player, game,
        {std::string{id}, "team_talk", game.id.text(), speaker, game.length(), move, text},
        {"team.told", {{"game", game.id}}});
}

void TeamGames::add_verbs(commands::Verbs& verbs) const {
    add_verb<JoinTeam>(verbs, {.word = "JOIN",
                               .name = "join-team",
                               .operands = "[GAME] SIDE",
                               .summary = "Join White or Black for the whole of a team game",
                               .fields = {"game_id", "side"},
                               .finds_its_game = true});
    add_verb<TellTeam>(verbs, {.word = "TEAM",
                               .name = "tell-team",
                               .operands = "GAME TEXT...",
                               .summary = "Say something to a player's own team",
                               .fields = {"game_id", "text"},
                               .takes_prose = true});
}

void TeamGames::add_actions(const GameContext& context, render::Actions& actions) const {
    if (context.game.kind != this || context.game.end) {
        return;
    }
    const bool is_member =
        context.viewer && is_in_a_team(context.state, context.game.id, *context.viewer);
    if (is_member || !context.viewer) {
        actions.push_back(
            {.name = "tell-team", .word = "TEAM", .endpoint = "tell-team", .inputs = {"text"}});
    }
    for (const auto side : {Color::White, Color::Black}) {
        if (!is_member) {
            actions.push_back({.name = "join-team_" + std::string{chess::name(side)},
                               .word = "JOIN",
                               .endpoint = "join-team",
                               .choice = {"side", chess::name(side)},
                               .key = side == Color::White ? 'W' : 'B',
                               .menus = {{'J', "join"}},
                               .hint = "join"});
        }
    }
}

// A team talks even where chat, which has the same key, is off.
void TeamGames::add_board_keys(door::Caller& caller, const GameContext& context,
                               std::vector<door::Choice>& keys) const {
    if (context.game.kind == this && !context.state.is_on(Chat::id)) {
        keys.push_back(talk_key(caller, context.game.id));
    }
}

}  // namespace chesshive::modes
