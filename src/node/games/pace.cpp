#include "node/games/pace.hpp"

#include <algorithm>

namespace chesshive::node {
namespace {

Duration time_waited(const ReadTransaction& state, const Game& game) {
    return game.plies.empty() ? Duration{0} : state.now - game.plies.back().byline.time;
}

// Each day the members draw places, which all of them work out alike.
std::size_t place_today(const ReadTransaction& state) {
    const auto lot = [&](Address node) {
        return hive::hash(format_day(utc_day(state.now)) + ' ' + node.text());
    };
    const auto own = lot(state.address());
    return std::ranges::count_if(state.charter()->members, [&](const hive::Member& member) {
        return lot(member.address) < own;
    });
}

// Two nodes that answer one position displace a move, so the boards are dealt out among the nodes.
// A few people must all play one game if it is to end, so there is one set of suggested boards for
// each few.
std::vector<GameId> dealt_to_others(const ReadTransaction& state) {
    constexpr std::size_t players_per_suggestion = 3;
    const auto boards = state.active();
    const std::size_t members = state.charter() ? state.charter()->members.size() : 0;
    const auto enough = static_cast<int>(std::min(members, boards.size()) * players_per_suggestion);
    const std::size_t suggestions =
        state.store.statistics.players_in_week(utc_day(state.now), enough) / players_per_suggestion;
    if (suggestions < 2) {
        return {};
    }
    const std::size_t own = place_today(state) % suggestions;
    std::vector<GameId> others;
    for (std::size_t index = 0; index < boards.size(); ++index) {
        if (index % suggestions != own) {
            others.push_back(boards[index]);
        }
    }
    return others;
}

}  // namespace

std::optional<Time> free_from(const ReadTransaction& state, const Game& game) {
    const Duration wait = state.rules().free_wait();
    if (!game.kind->traits().is_ranked || game.end || game.plies.empty() || wait == Duration{0}) {
        return std::nullopt;
    }
    return game.plies.back().byline.time + wait;
}

bool is_free(const ReadTransaction& state, const Game& game) {
    return free_from(state, game) && state.rules().is_free_after(time_waited(state, game));
}

bool is_left_alone(const ReadTransaction& state, const Game& game, const Player& player) {
    const auto moved_last = [&](GameId id) {
        const auto last = state.store.games.plies(id, state.summary(id).value().plies);
        return !last.empty() && state.person_of(last.back().byline) == player.key();
    };
    return state.rules().is_free_after(2 * time_waited(state, game)) &&
           std::ranges::all_of(state.active(), moved_last);
}

std::vector<GameId> furthest_first(const ReadTransaction& state, std::vector<GameId> games) {
    if (games.size() < 2) {
        return games;
    }
    const auto others = dealt_to_others(state);
    std::map<GameId, std::tuple<bool, bool, bool, Ply>> places;
    for (const auto id : games) {
        const auto game = state.summary(id).value();
        places[id] = {game.seats.empty(), state.kind_of(id)->traits().is_by_vote,
                      std::ranges::count(others, id) > 0, -game.plies};
    }
    std::ranges::stable_sort(games, {}, [&](GameId id) { return places.at(id); });
    return games;
}

}  // namespace chesshive::node
