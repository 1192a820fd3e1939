#include "modes/team/team_games.hpp"

#include <nlohmann/json.hpp>

#include "modes/chat/comments.hpp"
#include "modes/chat/encrypted.hpp"
#include "modes/chat/hiding.hpp"
#include "modes/chat/talk_keys.hpp"
#include "modes/team/teams.hpp"
#include "node/entries.hpp"

namespace chesshive::modes {
namespace {

using chess::Color;
using render::Json;
using render::View;

constexpr hive::Reason other_team{"refusal.other_team", hive::Obstacle::Rule};

// Names cost nothing to invent, and each board that is shown reads its rosters.
constexpr int longest_roster = 100;

Json roster(const render::Sight& sight, Color side, const Hidden& hidden) {
    std::multimap<std::string, hive::Player> by_key;
    for (const auto& member : first_on_a_side(sight.state, sight.game.id, side, longest_roster)) {
        if (!hidden.covers(member.person)) {
            by_key.emplace(member.player.key(), member.player);
        }
    }
    Json players = Json::array();
    for (const auto& [key, player] : by_key) {
        players.push_back(render::player_json(player));
    }
    return players;
}

std::optional<Color> viewers_side(const render::Sight& sight) {
    return sight.viewer ? team_of(sight.state, sight.game.id, sight.viewer->key()) : std::nullopt;
}

// Somebody who was on both sides under two names spoke to the one that each name had joined.
std::optional<Color> side_spoken_to(const render::Sight& sight, const Comment& comment) {
    const auto member = teammate_in(sight.state, sight.game.id, comment.person);
    const std::string key = comment.player->key();
    if (member && member->player.key() != key) {
        for (const auto& each :
             sight.state.store.entries.on(TeamGames::id, comment.topic, "team_join")) {
            if (each.player && each.player->key() == key) {
                return hive::parse_color(each.value);
            }
        }
    }
    return member ? std::optional{member->side} : std::nullopt;
}

// That of the viewer's own team, and once the game has ended that of both.
std::vector<Comment> talk_among(const render::Sight& sight, std::vector<store::Filed> entries) {
    const auto own = viewers_side(sight);
    std::vector<Comment> talk;
    for (auto& comment : comments_among(sight, std::move(entries))) {
        if (const auto side = side_spoken_to(sight, comment);
            side && (sight.game.end || side == own)) {
            talk.emplace_back(std::move(comment)).team = name(*side);
        }
    }
    return talk;
}

std::vector<Comment> talk_in(const render::Sight& sight) {
    auto entries = latest_comments(sight, TeamGames::id);
    std::erase_if(entries, [](const store::Filed& each) { return each.type != "team_talk"; });
    return talk_among(sight, std::move(entries));
}

}  // namespace

std::string_view TeamGames::tables() const {
    static const std::string all =
        std::string{VoteGames::tables()}.append(teams_table()).append(talk_key_tables());
    return all;
}

void TeamGames::file(store::Database& tables, const store::Filed& entry) const {
    VoteGames::file(tables, entry);
    const auto game = game_of(entry);
    if (const auto side = hive::parse_color(entry.value);
        game && side && entry.type == "team_join") {
        file_joining(tables, *game, entry, *side);
        note_voter(tables, *game, entry.person);
    }
    file_talk_keys(tables, entry);
}

void TeamGames::conclude(node::Update& update, std::span<const hive::GameId> refolded) const {
    VoteGames::conclude(update, refolded);
    open_talk_keys(update, id);
}

void TeamGames::keep_up(node::Update& update) const {
    VoteGames::keep_up(update);
    hand_on_talk_keys(update, std::string{id});
}

std::vector<CastVote> TeamGames::valid_among(const node::State& state, const node::Game& game,
                                             std::vector<CastVote> votes) const {
    std::erase_if(votes, [&](const CastVote& each) {
        return team_of(state, game.id, each.person) != game.mover_of(each.ply);
    });
    return votes;
}

hive::Player TeamGames::voter(const node::State& state, const node::Game& game,
                              const hive::Player& player) const {
    return signed_as_before(state, player,
                            teammate_in(state, game.id, player.key()).value().player);
}

std::optional<hive::Refusal> TeamGames::bar(const node::State& state, const node::Game& game,
                                            const hive::Player& player,
                                            const hive::Allowance& allowance) const {
    const auto member = teammate_in(state, game.id, player.key());
    if (!member || member->side != game.mover_of(game.length() + 1)) {
        return hive::Refusal{member ? other_team : no_team};
    }
    return VoteGames::bar(state, game, player, allowance);
}

void TeamGames::annotate(const render::Sight& sight, Json& notes) const {
    if (sight.game.kind != this) {
        return;
    }
    VoteGames::annotate(sight, notes);
    const auto own = viewers_side(sight);
    const Hidden hidden{sight.state};
    notes["teams"] = {{"white", roster(sight, Color::White, hidden)},
                      {"black", roster(sight, Color::Black, hidden)},
                      {"own_side", own ? Json(chess::name(*own)) : Json()}};
    Json& talk = notes["team_talk"] = Json::array();
    for (const auto& comment : talk_in(sight)) {
        talk.push_back(comment_json(comment));
    }
}

void TeamGames::illustrate(const render::Sight& sight, View& view) const {
    if (sight.game.kind != this) {
        return;
    }
    VoteGames::illustrate(sight, view);
    const int whites = team_size(sight.state, sight.game.id, Color::White);
    const int blacks = team_size(sight.state, sight.game.id, Color::Black);
    view.set("white_size", whites).set("black_size", blacks);
    if (!sight.game.end) {
        view.set("has_orders", true).set("has_empty_side", (whites == 0) != (blacks == 0));
    }
    show_latest(view, "latest_talk", talk_in(sight));
}

void TeamGames::remark(const render::Sight& sight, std::vector<hive::Remark>& remarks) const {
    if (sight.game.kind == this && sight.game.end) {
        for (const auto& comment : talk_in(sight)) {
            remarks.push_back(as_remark(sight.templates, comment));
        }
    }
}

void TeamGames::herald(const render::Sight& sight, render::Seen seen,
                       render::Tidings& tidings) const {
    if (sight.game.kind == this) {
        VoteGames::herald(sight, seen, tidings);
        const auto entries = readable_after(sight.state, seen.event, id, sight.game.id.text());
        herald_comments(sight, talk_among(sight, entries), tidings);
    }
}

bool TeamGames::is_concerned(const render::Sight& sight) const {
    return teammate_in(sight.state, sight.game.id, sight.viewer->key()) ||
           VoteGames::is_concerned(sight);
}

}  // namespace chesshive::modes
