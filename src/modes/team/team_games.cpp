#include "modes/team/team_games.hpp"

#include <nlohmann/json.hpp>

#include "modes/chat/comments.hpp"
#include "node/entries.hpp"

namespace chesshive::modes {
namespace {

using chess::Color;
using hive::GameId;
using render::Json;
using render::View;

// A player who has joined both sides, through two nodes, is on the one that they joined first.
class Teams {
public:
    explicit Teams(const std::vector<store::Filed>& entries) {
        for (const auto& entry : entries) {
            const auto side = hive::parse_color(entry.value);
            if (entry.type == "team_join" && entry.player && side) {
                members_.try_emplace(entry.player->key(), *entry.player, *side);
            }
        }
    }

    Teams(const node::State& state, GameId game)
        : Teams(state.store.entries.on(TeamGames::id, game.text())) {}

    std::optional<Color> side_of(const std::optional<hive::Player>& player) const {
        const auto found = player ? members_.find(player->key()) : members_.end();
        return found == members_.end() ? std::nullopt : std::optional{found->second.second};
    }

    Json roster(Color side) const {
        Json players = Json::array();
        for (const auto& [key, member] : members_) {
            if (member.second == side) {
                players.push_back(render::player_json(member.first));
            }
        }
        return players;
    }

private:
    std::map<std::string, std::pair<hive::Player, Color>> members_;
};

// That of the viewer's own team, and once the game has ended that of both.
std::vector<Comment> talk_in(const render::Sight& sight, const Teams& teams) {
    auto talk = comments_on(sight, TeamGames::id);
    std::erase_if(talk, [&](const Comment& each) {
        const auto side = teams.side_of(each.player);
        return each.type != "team_talk" || !side ||
               (!sight.line.end && side != teams.side_of(sight.viewer));
    });
    for (auto& comment : talk) {
        comment.team = name(teams.side_of(comment.player).value());
    }
    return talk;
}

// The team game that the arguments begin with, or else the one in play.
std::optional<std::pair<GameId, hive::Line>> team_game_in(robot::Conversation& talk,
                                                          std::string_view& arguments) {
    const GameId in_play = talk.update.store.entries.low(TeamGames{}.letter());
    const GameId game = robot::take_game(arguments).value_or(in_play);
    const auto view = View{}.set("game", game.text()).set("in_play", in_play.text());
    if (game.series != in_play.series) {
        talk.refuse_with("team.not_a_team_game", view);
    } else if (auto line = talk.find_game(game); line && line->end) {
        talk.refuse_with("team.over", view);
    } else if (line && talk.may_act()) {
        return std::pair{game, *std::move(line)};
    }
    return std::nullopt;
}

bool fits_join(std::string_view arguments) {
    robot::take_game(arguments);
    return parse_side(arguments).has_value();
}

void join_team(robot::Conversation& talk, std::string_view arguments) {
    const auto found = team_game_in(talk, arguments);
    if (!found) {
        return;
    }
    const auto& [game, line] = *found;
    const Color asked = parse_side(arguments).value();
    const auto own = Teams{talk.update, game}.side_of(talk.player());
    const auto view =
        View{}.set("game", game.text()).set("side", side_name(talk.templates, own.value_or(asked)));
    if (own && own != asked) {
        return talk.refuse_with("team.other_side", view);
    }
    if (!own) {
        post_entry(talk.update, {std::string{TeamGames::id}, "team_join", game.text(),
                                 talk.player(), 0, std::string{name(asked)}});
    }
    talk.say_phrase("team.joined", view);
    talk.show_board(game, line);
}

void tell_team(robot::Conversation& talk, std::string_view arguments) {
    const auto found = team_game_in(talk, arguments);
    if (!found) {
        return;
    }
    const auto& [game, line] = *found;
    if (!Teams{talk.update, game}.side_of(talk.player())) {
        talk.refuse_with("refusal.no_team", View{}.set("game", game.text()));
    } else if (post_comment(talk, {std::string{TeamGames::id}, "team_talk", game.text(),
                                   talk.player(), line.length(), "", std::string{arguments}})) {
        talk.say_phrase("team.told", View{}.set("game", game.text()));
    }
}

}  // namespace

std::vector<store::Filed> TeamGames::votes_among(std::vector<store::Filed> entries) const {
    const Teams teams{entries};
    std::erase_if(entries, [&](const store::Filed& each) {
        return teams.side_of(each.player) != hive::mover(each.ply);
    });
    return VoteGames::votes_among(std::move(entries));
}

std::optional<hive::Refusal> TeamGames::bar(const node::State& state, GameId game,
                                            const hive::Line& line,
                                            const hive::Player& player) const {
    const auto side = Teams{state, game}.side_of(player);
    if (side != hive::mover(line.length() + 1)) {
        return hive::Refusal{.kind = hive::Refusal::Kind::ByMode,
                             .rule = side ? "other_team" : "no_team"};
    }
    return VoteGames::bar(state, game, line, player);
}

void TeamGames::annotate(const render::Sight& sight, Json& notes) const {
    if (sight.game.series != letter()) {
        return;
    }
    VoteGames::annotate(sight, notes);
    const Teams teams{sight.state, sight.game};
    const auto own = teams.side_of(sight.viewer);
    notes["teams"] = {{"white", teams.roster(Color::White)},
                      {"black", teams.roster(Color::Black)},
                      {"own_side", own ? Json(chess::name(*own)) : Json()}};
    Json& talk = notes["team_talk"] = Json::array();
    for (const auto& comment : talk_in(sight, teams)) {
        talk.push_back(comment_json(comment));
    }
}

void TeamGames::illustrate(const render::Sight& sight, View& view) const {
    if (sight.game.series == letter()) {
        VoteGames::illustrate(sight, view);
        const Teams teams{sight.state, sight.game};
        view.set("white_size", teams.roster(Color::White).size())
            .set("black_size", teams.roster(Color::Black).size());
        if (!sight.line.end) {
            view.set("has_orders", true);
        }
        show_latest(view, "latest_talk", talk_in(sight, teams));
    }
}

void TeamGames::remark(const render::Sight& sight, std::vector<hive::Remark>& remarks) const {
    if (sight.game.series == letter() && sight.line.end) {
        for (const auto& comment : talk_in(sight, Teams{sight.state, sight.game})) {
            remarks.push_back(as_remark(sight.templates, comment));
        }
    }
}

Actions team_actions() {
    return {{{.name = "JOIN", .fits = fits_join, .obey = join_team, .mode = TeamGames::id},
             "join-team",
             "[GAME] SIDE",
             "Join White or Black for the whole of a team game",
             {"game_id", "side"}},
            {{.name = "TEAM",
              .fits = is_game_and_text,
              .obey = tell_team,
              .takes_prose = true,
              .mode = TeamGames::id},
             "tell-team",
             "GAME TEXT...",
             "Say something to a player's own team",
             {"game_id", "text"}}};
}

}  // namespace chesshive::modes
