#include "render/tidings.hpp"

#include <algorithm>

#include "node/games/pace.hpp"
#include "node/games/play.hpp"
#include "render/phrases.hpp"
#include "render/presentation.hpp"

namespace chesshive::render {
namespace {

using Weight = Tiding::Weight;

constexpr std::size_t most_endings = 20;
constexpr int endings_weighed = 1'000;
constexpr std::chrono::days warning_of_abandonment{3};

bool is_watched(const GameContext& context) {
    return std::ranges::count(context.state.store.mail_users.watched(*context.viewer),
                              context.game.id) > 0;
}

bool is_viewers(const GameContext& context, hive::Ply ply) {
    return context.state.person_of(context.game.at(ply).byline) == context.viewer->key();
}

void tell_of_moves(const GameContext& context, hive::Ply seen, Tidings& tidings) {
    const auto& game = context.game;
    hive::Ply own = game.length();
    while (own > 0 && !is_viewers(context, own)) {
        --own;
    }
    const hive::Ply count = game.length() - std::max(seen, own);
    if (count <= 0) {
        return;
    }
    const auto plies = score(game);
    hive::Facts facts{
        {"game", game.id}, {"last", plies.back()}, {"count", count}, {"several", count > 1}};
    const bool is_answer = own > 0 && own >= seen;
    if (is_answer) {
        facts.insert(facts.end(), {{"yours", plies[own - 1].numbered()}, {"answer", plies[own]}});
    }
    tidings.push_back({game.id,
                       is_answer || is_watched(context) ? Weight::Urgent : Weight::News,
                       {is_answer ? "tiding.answered" : "tiding.moves", std::move(facts)}});
}

void warn_of_abandonment(const GameContext& context, Tidings& tidings) {
    const auto& [state, templates, game, viewer] = context;
    if (!game.id.is_classic() || game.plies.empty()) {
        return;
    }
    const Time deadline =
        game.plies.back().byline.time + std::chrono::days{state.rules().game_abandon_days};
    if (deadline - state.now < warning_of_abandonment) {
        tidings.push_back(
            {game.id,
             Weight::Standing,
             {"tiding.idle",
              {{"game", game.id}, {"deadline", deadline}, {"is_due", deadline <= state.now}}}});
    }
}

// A game with seats concerns only its players and its watchers.
std::vector<hive::GameId> endings_for(const node::ReadTransaction& state,
                                      const hive::Player& player, std::int64_t since) {
    const auto watched = state.store.mail_users.watched(player);
    std::vector<hive::GameId> games;
    for (const auto id : state.store.games.ended_since(since, endings_weighed)) {
        const auto seats = state.store.games.summary(id).value().seats;
        if (seats.empty() || node::side_of(state, seats, player) ||
            std::ranges::count(watched, id) > 0) {
            games.push_back(id);
        }
        if (games.size() == most_endings) {
            break;
        }
    }
    return games;
}

Tiding tell_of_the_end(const GameContext& context) {
    const auto& [state, templates, game, viewer] = context;
    hive::Facts facts{{"game", game.id}, {"state", describe(templates, *game.end)}};
    const auto share =
        state.store.careers.share_in(viewer->key(), game.id).value_or(store::Share{});
    const auto winner = game.end->winner;
    if (const int moves = winner == chess::Color::White ? share.white_moves : share.black_moves;
        winner && moves > 0 && game.seats.empty()) {
        facts.push_back({"winning_moves", moves});
    }
    const bool is_their_doing = !game.kind->traits().is_by_vote && hive::ending_of(game.replay()) &&
                                is_viewers(context, game.length());
    return {game.id,
            !is_their_doing && is_followed(context) ? Weight::Urgent : Weight::News,
            {tiding_of_an_end, std::move(facts)}};
}

}  // namespace

store::Bookmark bookmark_of(const node::ReadTransaction& state, const hive::Player& player) {
    store::Bookmark bookmark{state.store.events.last(), state.store.games.last_ending()};
    for (const auto id : in_play_for(state, player)) {
        bookmark.boards.push_back({id, state.summary(id).value().plies + 1});
    }
    return bookmark;
}

bool is_followed(const GameContext& context) {
    return is_watched(context) ||
           context.game.kind->has_had_a_say(context.state, context.game, *context.viewer, 1);
}

Tidings tidings_since(const node::ReadTransaction& state, Templates& templates,
                      const hive::Player& player, const store::Bookmark& bookmark) {
    auto games = endings_for(state, player, bookmark.ending);
    std::ranges::copy(furthest_first(state, in_play_for(state, player)), std::back_inserter(games));
    Tidings tidings;
    for (const auto id : games) {
        const auto game = state.game(id);
        if (!game) {
            continue;
        }
        const GameContext context{state, templates, *game, player};
        const auto board = std::ranges::find(bookmark.boards, id, &store::Shown::game);
        const Seen seen{bookmark.event, board == bookmark.boards.end() ? 0 : board->ply - 1};
        const auto earlier = std::ssize(tidings);
        if (game->end) {
            tidings.push_back(tell_of_the_end(context));
        } else if (!game->kind->traits().is_by_vote) {
            tell_of_moves(context, seen.plies, tidings);
            warn_of_abandonment(context, tidings);
        }
        for (const auto* const mode : presentations(state)) {
            mode->herald(context, seen, tidings);
        }
        // Its players have had mail of their own.
        if (side_of(state, game->seats, player)) {
            std::for_each(tidings.begin() + earlier, tidings.end(),
                          [](Tiding& each) { each.weight = std::max(each.weight, Weight::News); });
        }
    }
    std::ranges::stable_sort(tidings, {}, &Tiding::weight);
    return tidings;
}

}  // namespace chesshive::render
