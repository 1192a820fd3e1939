#include "modes/team/team_games.hpp"

#include "modes/chat/comments.hpp"
#include "modes/chat/encrypted.hpp"
#include "modes/chat/hiding.hpp"
#include "modes/chat/talk_keys.hpp"
#include "modes/team/teams.hpp"
#include "node/games/entries.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

constexpr Reason other_team{"refusal.other_team", Obstacle::Rule};

// Names cost nothing to invent, and each board that is shown reads its rosters.
constexpr int longest_roster = 100;

Json roster(const GameContext& context, Color side, const Hidden& hidden) {
    std::multimap<std::string, Player> by_key;
    for (const auto& member :
         first_on_a_side(context.state, context.game.id, side, longest_roster)) {
        if (!hidden.covers(member.person)) {
            by_key.emplace(member.player.key(), member.player);
        }
    }
    return render::json_list(by_key, [&](const auto& each) {
        return render::player_json(context.state.masks(), each.second);
    });
}

std::optional<Color> viewers_side(const ReadTransaction& state, const node::Game& game,
                                  const std::optional<Player>& viewer) {
    return viewer ? team_of(state, game.id, viewer->key()) : std::nullopt;
}

// Somebody who was on both sides under two names spoke to the one that each name had joined.
std::optional<Color> side_spoken_to(const ReadTransaction& state, const node::Game& game,
                                    const Comment& comment) {
    const auto member = teammate_in(state, game.id, comment.person);
    const std::string key = comment.player->key();
    if (member && member->player.key() != key) {
        for (const auto& each : state.store.entries.on(TeamGames::id, comment.topic, "team_join")) {
            if (each.player && each.player->key() == key) {
                return hive::parse_color(each.value);
            }
        }
    }
    return member ? std::optional{member->side} : std::nullopt;
}

// That of the viewer's own team, and once the game has ended that of both.
std::vector<Comment> talk_among(const ReadTransaction& state, const node::Game& game,
                                const std::optional<Player>& viewer,
                                std::vector<StoredEntry> entries) {
    const auto own = viewers_side(state, game, viewer);
    std::vector<Comment> talk;
    for (auto& comment : comments_among(state, game, viewer, std::move(entries))) {
        if (const auto side = side_spoken_to(state, game, comment);
            side && (game.end || side == own)) {
            talk.emplace_back(std::move(comment)).team = name(*side);
        }
    }
    return talk;
}

std::vector<Comment> talk_in(const GameContext& context) {
    auto entries = latest_comments(context, TeamGames::id);
    std::erase_if(entries, [](const StoredEntry& each) { return each.type != "team_talk"; });
    return talk_among(context.state, context.game, context.viewer, std::move(entries));
}

}  // namespace

std::string_view TeamGames::tables() const {
    static const std::string all =
        std::string{VoteGames::tables()}.append(teams_table()).append(talk_key_tables());
    return all;
}

void TeamGames::index_entry(Database& tables, const StoredEntry& entry) const {
    VoteGames::index_entry(tables, entry);
    const auto game = game_of(entry);
    if (const auto side = hive::parse_color(entry.value);
        game && side && entry.type == "team_join") {
        index_joining(tables, *game, entry, *side);
        note_voter(tables, *game, entry.person);
    }
    index_talk_keys(tables, entry);
}

void TeamGames::after_fold(WriteTransaction& update, std::span<const GameId> refolded) const {
    VoteGames::after_fold(update, refolded);
    open_talk_keys(update, id);
}

void TeamGames::on_run(WriteTransaction& update) const {
    hand_on_talk_keys(update, std::string{id});
}

std::vector<CastVote> TeamGames::valid_among(const ReadTransaction& state, const node::Game& game,
                                             std::vector<CastVote> votes) const {
    std::erase_if(votes, [&](const CastVote& each) {
        return team_of(state, game.id, each.person) != game.mover_of(each.ply);
    });
    return votes;
}

Player TeamGames::voter(const ReadTransaction& state, const node::Game& game,
                        const Player& player) const {
    return signed_as_before(state, player,
                            teammate_in(state, game.id, player.key()).value().player);
}

std::optional<Refusal> TeamGames::refusal(const ReadTransaction& state, const node::Game& game,
                                          const Player& player,
                                          const hive::Allowance& allowance) const {
    const auto member = teammate_in(state, game.id, player.key());
    if (!member || member->side != game.mover_of(game.length() + 1)) {
        return Refusal{member ? other_team : no_team};
    }
    return VoteGames::refusal(state, game, player, allowance);
}

void TeamGames::add_to_json(const GameContext& context, Json& notes) const {
    if (context.game.kind != this) {
        return;
    }
    VoteGames::add_to_json(context, notes);
    const auto own = viewers_side(context.state, context.game, context.viewer);
    const Hidden hidden{context.state};
    notes["teams"] = {{"white", roster(context, Color::White, hidden)},
                      {"black", roster(context, Color::Black, hidden)},
                      {"own_side", own ? Json(chess::name(*own)) : Json()}};
    notes["team_talk"] = render::json_list(talk_in(context), comment_json);
}

void TeamGames::add_to_templates(const GameContext& context, Json& view) const {
    if (context.game.kind != this) {
        return;
    }
    VoteGames::add_to_templates(context, view);
    const int whites = team_size(context.state, context.game.id, Color::White);
    const int blacks = team_size(context.state, context.game.id, Color::Black);
    view.update({{"white_size", whites}, {"black_size", blacks}});
    if (!context.game.end) {
        view.update({{"has_orders", true}, {"has_empty_side", (whites == 0) != (blacks == 0)}});
    }
    show_latest(view, "latest_talk", talk_in(context));
}

void TeamGames::add_remarks(const GameContext& context, std::vector<hive::Remark>& remarks) const {
    if (context.game.kind == this && context.game.end) {
        for (const auto& comment : talk_in(context)) {
            remarks.push_back(as_remark(context.templates, comment));
        }
    }
}

void TeamGames::add_news(const node::Follower& follower,
                         std::vector<node::Notification>& news) const {
    const auto& [state, game, player, seen_event, seen_plies] = follower;
    if (game.kind == this) {
        VoteGames::add_news(follower, news);
        const auto entries = readable_after(state, seen_event, id, game.id.text());
        add_comments(follower, talk_among(state, game, player, entries), news);
    }
}

bool TeamGames::is_concerned(const node::Follower& follower) const {
    return teammate_in(follower.state, follower.game.id, follower.player.key()) ||
           VoteGames::is_concerned(follower);
}

void add_team(node::Modes& all) {
    all.push_back(std::make_shared<TeamGames>());
}

}  // namespace chesshive::modes
