// The ballot of a game in play, for every way out to show.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "engine/notation.hpp"
#include "modes/vote/vote_games.hpp"
#include "render/tidings.hpp"

namespace chesshive::modes {
namespace {

using render::Json;
using render::View;

constexpr std::size_t most_arrows = 6;

// On a board whose squares are 100 wide. Its width shows its share of the leader's votes.
View arrow_view(const Choice& choice, const Choice& leader) {
    const auto from = choice.move.from();
    const int across = 100 * (choice.move.to().file() - from.file());
    const int down = 100 * (from.rank() - choice.move.to().rank());
    const auto length = std::lround(std::hypot(across, down));
    const double share = static_cast<double>(choice.votes) / leader.votes;
    return View{}
        .set("uci", to_uci(choice.move))
        .set("leads", &choice == &leader)
        .set("x", 100 * from.file() + 50)
        .set("y", 750 - 100 * from.rank())
        .set("angle", std::lround(std::atan2(down, across) * 180 / std::numbers::pi))
        .set("length", length)
        .set("neck", length - 36)
        .set("width", fmt::format("{:.2f}", 0.4 + 0.6 * share));
}

}  // namespace

Time VoteGames::closing_time(const node::State& state, Time opened) {
    return std::min(opened + window_of(state), Time{Duration{hive::limits::unix_time}});
}

void VoteGames::annotate(const render::Sight& sight, Json& notes) const {
    if (sight.game.kind != this || sight.game.end) {
        return;
    }
    const auto position = sight.game.replay().position();
    const Ballot count = ballot(sight.state, sight.game);
    Json tally = Json::array();
    for (const auto& [move, votes, first_voter] : count.choices) {
        tally.push_back({{"san", to_san(position, move)}, {"uci", to_uci(move)}, {"votes", votes}});
    }
    const auto own =
        sight.viewer ? choice_of(sight.state, sight.game, *sight.viewer) : std::nullopt;
    notes["ballot"] = {
        {"ply", sight.game.length() + 1},
        {"total", count.votes()},
        {"tally", std::move(tally)},
        {"closes_at",
         count.opened ? Json(format_time(closing_time(sight.state, *count.opened))) : Json()},
        {"own_vote", own ? Json(to_san(position, *own)) : Json()}};
}

void VoteGames::illustrate(const render::Sight& sight, View& view) const {
    if (sight.game.kind != this || sight.game.end) {
        return;
    }
    const auto choices = ballot(sight.state, sight.game).choices;
    const auto shown = std::span{choices}.first(std::min(most_arrows, choices.size()));
    view.set("arrows", render::views_of(shown, [&](const Choice& each) {
                 return arrow_view(each, choices.front());
             }));
}

void VoteGames::herald(const render::Sight& sight, render::Seen seen,
                       render::Tidings& tidings) const {
    using Weight = render::Tiding::Weight;
    const auto& [state, templates, game, viewer] = sight;
    if (game.kind != this || game.end) {
        return;
    }
    const bool has_say = !bar(state, game, *viewer, {});
    if (game.length() > seen.plies) {
        tidings.push_back(
            {game.id,
             is_concerned(sight) ? Weight::Urgent : Weight::News,
             {"vote.closed",
              {{"game", game.id}, {"last", score(game).back()}, {"has_say", has_say}}}});
    }
    if (const Ballot count = ballot(state, game); count.opened && has_say) {
        tidings.push_back({game.id,
                           Weight::Standing,
                           {"vote.closing",
                            {{"game", game.id},
                             {"closes", closing_time(state, *count.opened)},
                             {"has_voted", choice_of(state, game, *viewer).has_value()}}}});
    }
}

bool VoteGames::is_concerned(const render::Sight& sight) const {
    return is_followed(sight);
}

}  // namespace chesshive::modes
