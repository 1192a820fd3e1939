#include "node/entries.hpp"

#include <fmt/core.h>

#include "hive/arbiter.hpp"
#include "node/post.hpp"

namespace chesshive::node {

using hive::GameId;

void post_entry(Ledger& ledger, const hive::Entry& entry) {
    Time time = ledger.now;
    for (const auto& earlier : ledger.store.entries.on(entry.mode, entry.topic)) {
        if (earlier.player && earlier.player->key() == entry.player.value().key()) {
            const Duration gap{earlier.node == ledger.node.address() ? 0 : 1};
            time = std::max(time, earlier.time + gap);
        }
    }
    post(ledger, entry, std::min(time, Time{Duration{hive::limits::unix_time}}));
}

void seal_in_series(Ledger& ledger, GameId game, const hive::Line& line) {
    post(ledger,
         hive::Entry{.mode = std::string{ledger.series_of(game)->name()},
                     .type = "ballot_seal",
                     .topic = game.text(),
                     .seal = {{game, line.end ? game.next() : game, line.plies, line.end}}});
    ledger.node.log.note(fmt::format("game {} is sealed to ply {}{}{}", game.text(), line.length(),
                                     line.end ? ", and has ended: " : "",
                                     line.end ? name(line.end->status) : ""));
}

void seal_ending(Ledger& ledger, GameId game, const hive::Ending& end,
                 std::span<const hive::Report> reports) {
    hive::Line line = ledger.line(game).value();
    if (!game.is_classic()) {
        line.end = end;
        return seal_in_series(ledger, game, line);
    }
    const bool is_disputed = std::ranges::any_of(
        reports, [&](const hive::Report& report) { return disputes(report, game, line); });
    if (is_disputed && ledger.store.watches.of(game).value_or(hive::Watch{}).patience.count() > 0) {
        return;
    }
    auto unended = ledger.store.games.not_final({ledger.walk().low, ledger.walk().top});
    std::erase(unended, game);
    unended.push_back(ledger.walk().top.next());

    const auto before = ledger.active();
    post(ledger, hive::Seal{game, unended.front(), line.plies, end});
    announce_end(ledger, game);
    announce_new_games(ledger, before);
}

std::vector<Participant> participants(const State& state, GameId game, const hive::Line& line) {
    if (const auto* const series = state.series_of(game)) {
        return series->participants(state, game);
    }
    std::vector<Participant> found;
    for (hive::Ply ply = 1; ply <= line.length(); ++ply) {
        found.push_back({line.at(ply).credit.player, ply});
    }
    return found;
}

// With no other member, no move can come that would displace the ending.
bool is_past_changing(const State& state, GameId game) {
    const auto summary = state.summary(game);
    return summary && summary->end && (summary->final || state.charter()->members.size() == 1);
}

}  // namespace chesshive::node
