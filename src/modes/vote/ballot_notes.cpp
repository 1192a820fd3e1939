// The ballot of a game in play, for every way out to show.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "engine/notation.hpp"
#include "modes/vote/vote_games.hpp"
#include "node/games/play.hpp"
#include "node/inbox.hpp"
#include "node/local_time.hpp"
#include "node/notifications.hpp"
#include "render/json_building.hpp"
#include "site/pages.hpp"

namespace chesshive::modes {
namespace {

constexpr std::size_t most_arrows = 6;

// On a board whose squares are 100 wide. Its width shows its share of the leader's votes.
Json arrow_view(const Choice& choice, const Choice& leader) {
    const auto from = choice.move.from();
    const int across = 100 * (choice.move.to().file() - from.file());
    const int down = 100 * (from.rank() - choice.move.to().rank());
    const auto length = std::lround(std::hypot(across, down));
    const double share = static_cast<double>(choice.votes) / leader.votes;
    return {{"uci", to_uci(choice.move)},
            {"leads", &choice == &leader},
            {"x", 100 * from.file() + 50},
            {"y", 750 - 100 * from.rank()},
            {"angle", std::lround(std::atan2(down, across) * 180 / std::numbers::pi)},
            {"length", length},
            {"neck", length - 36},
            {"width", fmt::format("{:.2f}", 0.4 + 0.6 * share)}};
}

// Only the arbiter knows. A member goes by the stamps.
Time closing_time(const ReadTransaction& state, const node::Game& game, Time opened) {
    const auto left = state.is_arbiter() ? time_left_to_vote(state, game) : std::nullopt;
    return std::min(left ? state.now + *left : opened + vote_window(state),
                    Time{Duration{hive::limits::unix_time}});
}

}  // namespace

void VoteGames::add_to_json(const GameContext& context, Json& notes) const {
    if (context.game.kind != this || context.game.end) {
        return;
    }
    const auto position = context.game.replay().position();
    const Ballot count = read_ballot(context.state, context.game);
    Json tally = Json::array();
    int total = 0;
    for (const auto& [move, votes, first_voter] : count.choices) {
        tally.push_back({{"san", to_san(position, move)}, {"uci", to_uci(move)}, {"votes", votes}});
        total += votes;
    }
    const auto own =
        context.viewer ? choice_of(context.state, context.game, *context.viewer) : std::nullopt;
    notes["ballot"] = {
        {"ply", context.game.length() + 1},
        {"total", total},
        {"tally", std::move(tally)},
        {"closes_at",
         count.opened ? Json(format_time(closing_time(context.state, context.game, *count.opened)))
                      : Json()},
        {"own_vote", own ? Json(to_san(position, *own)) : Json()}};
}

void VoteGames::add_to_templates(const GameContext& context, Json& view) const {
    if (context.game.kind != this || context.game.end) {
        return;
    }
    const auto [choices, opened] = read_ballot(context.state, context.game);
    if (opened) {
        view["closes"] = node::format_local(context.state.settings.timezone,
                                            closing_time(context.state, context.game, *opened));
    }
    const auto shown = std::span{choices}.first(std::min(most_arrows, choices.size()));
    view["arrows"] = render::json_list(
        shown, [&shown](const Choice& each) { return arrow_view(each, shown.front()); });
}

std::optional<Player> VoteGames::add_to_player_page(const site::Pages& pages,
                                                    std::span<const std::string> keys,
                                                    Json& view) const {
    constexpr int games_listed = 50;
    const auto votings = votings_of(pages.state, keys.front(), range(), games_listed);
    for (const auto& each : votings) {
        view["has_votes"] = true;
        view["votes"].push_back({{"game", each.game.text()}, {"ballots", each.ballots}});
    }
    return votings.empty() ? std::nullopt : std::optional{votings.front().player};
}

void VoteGames::add_news(const node::Follower& follower,
                         std::vector<node::Notification>& news) const {
    using node::Urgency;
    const auto& state = follower.state;
    const auto& game = follower.game;
    if (game.kind != this || game.end) {
        return;
    }
    const bool has_say = !refusal(state, game, follower.player, {});
    if (game.length() > follower.seen_plies) {
        news.push_back({is_concerned(follower) ? Urgency::Alert : Urgency::News,
                        {"vote.closed",
                         {{"game", game.id}, {"last", score(game).back()}, {"has_say", has_say}}}});
    }
}

// A ballot waits for everyone once it has a vote, and before that for those whom its game concerns.
void VoteGames::add_to_inbox(const ReadTransaction& state, const Player& player,
                             node::Inbox& inbox) const {
    for (const auto id : open_among(state, state.in_play(*this), player)) {
        const auto game = state.game(id).value();
        const auto opened = read_ballot(state, game).opened;
        const bool is_own = is_concerned({state, game, player});
        if ((opened || is_own) && !choice_of(state, game, player)) {
            inbox.waiting.push_back(
                {.kind = "vote",
                 .game = id,
                 .facts = {{"is_own", is_own}},
                 .due = opened ? std::optional{closing_time(state, game, *opened)} : std::nullopt,
                 .is_own = is_own,
                 .verb = "VOTE"});
        }
    }
}

bool VoteGames::is_concerned(const node::Follower& follower) const {
    return follower.is_involved();
}

}  // namespace chesshive::modes
