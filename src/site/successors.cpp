#include "site/successors.hpp"

#include <set>

#include "base/text.hpp"

namespace chesshive::site {
namespace {

// Each classic game that ends begins another, so the latest to end has led to the highest. Only
// the latest few are followed up, since the number of boards changes over the years.
std::map<GameId, GameId> successors(const ReadTransaction& state) {
    constexpr int followed = 50;
    std::map<GameId, GameId> found;
    GameId next = state.active_range().top;
    for (const GameId game : state.store.games.latest_ended(followed)) {
        if (game.is_classic()) {
            found.emplace(game, std::exchange(next, next.previous()));
        }
    }
    std::erase_if(found, [](const auto& each) { return each.second <= each.first; });
    return found;
}

}  // namespace

std::optional<GameId> successor_of(const ReadTransaction& state, const node::Game& game) {
    if (!game.end || !game.seats.empty()) {
        return std::nullopt;
    }
    GameId next = game.id.next();
    if (game.id.is_classic()) {
        const auto all = successors(state);
        if (!all.contains(game.id)) {
            return std::nullopt;
        }
        next = all.at(game.id);
    }
    return state.summary(next) ? std::optional{next} : std::nullopt;
}

void mark_successors_stale(const Pages& pages) {
    const std::string before = pages.store.slots.get(store::slot::site_successors).value_or("");
    const auto listed = words(before);
    std::set<std::string> changed{listed.begin(), listed.end()};
    std::string now;
    for (const auto& [game, next] : successors(pages.state)) {
        const std::string pair = game.text() + '>' + next.text();
        now += pair + ' ';
        if (changed.erase(pair) == 0) {
            changed.insert(pair);
        }
    }
    for (const auto& pair : changed) {
        pages.store.games.mark_stale(GameId::parse(cut(pair, '>').first).value());
    }
    if (now != before) {
        pages.store.slots.set(store::slot::site_successors, now);
    }
}

}  // namespace chesshive::site
