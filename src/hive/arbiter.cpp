#include "hive/arbiter.hpp"

#include <algorithm>

#include "engine/notation.hpp"

namespace chesshive::hive {
namespace {

using namespace std::chrono_literals;

std::string spell(const Line& line) {
    std::string moves;
    for (const auto& ply : line.plies) {
        moves += to_uci(ply.move) + ' ';
    }
    return moves;
}

Ply common_plies(std::string_view a, std::string_view b) {
    return static_cast<Ply>(std::count(a.begin(), std::ranges::mismatch(a, b).in1, ' '));
}

std::optional<Seal> settled_part(const ObservedGame& game, Ply settled, const Rules& rules) {
    const Line& line = game.line;
    std::optional<Ending> end;
    if (settled == line.length()) {
        end = line.end;
        if (!end && settled > 0 &&
            game.observation->idle >= std::chrono::days{rules.game_abandon_days}) {
            end = Ending{chess::Status::Abandoned};
        }
    }
    if (settled <= line.sealed_plies && !end) {
        return std::nullopt;
    }
    return Seal{game.id, {}, {line.plies.begin(), line.plies.begin() + settled}, end};
}

}  // namespace

bool disputes(const Report& report, GameId game, const Line& line) {
    const Board* const board = report.board(game);
    if (board == nullptr) {
        const bool over_for_them = !report.boards.empty() && game < report.boards.back().game;
        return over_for_them && !line.end;
    }
    if (board->plies <= line.sealed_plies) {
        return false;
    }
    if (board->plies > line.length()) {
        return true;
    }
    return board->position != line.replay().position_before(board->plies);
}

Advance advance(std::vector<ObservedGame>& games, GameId beyond, const Elapsed& since,
                const Rules& rules, const std::vector<Report>& reports) {
    const Duration least_patience = since.by_the_clock > absence ? patience_after_absence : 0h;
    // An arbiter that has run for long with no word from a member ages a game by only a day.
    const auto elapsed = std::clamp<Duration>(since.usable, 0h, 24h);
    std::vector<Seal> seals;
    GameId low = beyond;
    for (auto& game : games) {
        const Observation before = game.observation.value_or(Observation{});
        const std::string moves = spell(game.line);
        const bool unchanged = game.observation && moves == before.moves;
        const bool disputed = std::ranges::any_of(
            reports, [&](const Report& report) { return disputes(report, game.id, game.line); });
        const Duration patience = disputed ? before.patience - elapsed : usual_patience;
        game.observation = Observation{moves, unchanged ? before.idle + elapsed : 0h,
                                       std::max(patience, least_patience)};

        std::optional<Seal> seal;
        if (!disputed || game.observation->patience == 0h) {
            const Ply settled = std::max(common_plies(moves, before.moves), game.line.sealed_plies);
            seal = settled_part(game, settled, rules);
        }
        if (!seal || !seal->end) {
            low = std::min(low, game.id);
        }
        if (seal) {
            seals.push_back(*std::move(seal));
        }
    }
    for (auto& seal : seals) {
        seal.low = low;
    }
    return {std::move(seals), low};
}

}  // namespace chesshive::hive
