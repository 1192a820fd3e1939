#include "node/entries.hpp"

#include <fmt/core.h>

#include "hive/arbiter.hpp"
#include "node/post.hpp"

namespace chesshive::node {

using hive::GameId;

void post_entry(Update& update, const hive::Entry& entry) {
    Time time = update.now;
    for (const auto& earlier : update.store.entries.on(entry.mode, entry.topic)) {
        if (earlier.player && earlier.player->key() == entry.player.value().key()) {
            const Duration gap{earlier.node == update.node.address() ? 0 : 1};
            time = std::max(time, earlier.time + gap);
        }
    }
    post(update, entry, std::min(time, Time{Duration{hive::limits::unix_time}}));
}

void seal_in_series(Update& update, GameId game, const hive::Line& line) {
    post(update,
         hive::Entry{.mode = std::string{update.series_of(game)->name()},
                     .type = "ballot_seal",
                     .topic = game.text(),
                     .seal = {{game, line.end ? game.next() : game, line.plies, line.end}}});
    update.node.log.info(fmt::format("game {} is sealed to ply {}{}{}", game.text(), line.length(),
                                     line.end ? ", and has ended: " : "",
                                     line.end ? name(line.end->status) : ""));
}

void seal_ending(Update& update, GameId game, const hive::Ending& end,
                 std::span<const hive::Report> reports) {
    hive::Line line = update.line(game).value();
    if (!game.is_classic()) {
        line.end = end;
        return seal_in_series(update, game, line);
    }
    const bool is_disputed = std::ranges::any_of(
        reports, [&](const hive::Report& report) { return disputes(report, game, line); });
    if (is_disputed &&
        update.store.observations.of(game).value_or(hive::Observation{}).patience.count() > 0) {
        return;
    }
    auto unended = update.store.games.not_final({update.walk().low, update.walk().top});
    std::erase(unended, game);
    unended.push_back(update.walk().top.next());

    const auto before = update.active();
    post(update, hive::Seal{game, unended.front(), line.plies, end});
    announce_end(update, game);
    announce_new_games(update, before);
}

std::vector<Participant> participants(const State& state, GameId game, const hive::Line& line) {
    if (const auto* const series = state.series_of(game)) {
        return series->participants(state, game);
    }
    std::vector<Participant> found;
    for (hive::Ply ply = 1; ply <= line.length(); ++ply) {
        found.push_back({line.at(ply).byline.player, ply});
    }
    return found;
}

// With no other member, no move can come that would displace the ending.
bool is_past_changing(const State& state, GameId game) {
    const auto summary = state.summary(game);
    return summary && summary->end && (summary->final || state.charter()->members.size() == 1);
}

}  // namespace chesshive::node
