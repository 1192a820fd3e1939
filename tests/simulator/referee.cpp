#include "simulator/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "node/games/notices.hpp"

namespace chesshive::sim {
namespace {

using hive::GameId;
using hive::Line;

void require(bool holds, std::string_view promise, GameId game, Address node) {
    if (!holds) {
        throw std::runtime_error{
            fmt::format("{}, in game {} at {}", promise, game.text(), node.text())};
    }
}

hive::Ply shared_moves(const Line& a, const Line& b) {
    const auto move = &hive::PlayedMove::move;
    return static_cast<hive::Ply>(std::ranges::mismatch(a.plies, b.plies, {}, move, move).in1 -
                                  a.plies.begin());
}

bool keeps_sealed_part(const Line& before, const Line& after) {
    const bool is_annulled = !after.seats.empty() && after.final && after.end == hive::Ending{};
    return shared_moves(before, after) >= before.sealed_plies &&
           (!before.final ||
            ((after.end == before.end || is_annulled) && after.length() == before.length()));
}

bool goes_on_past_its_end(const Line& line) {
    chess::Game game;
    return std::ranges::any_of(line.plies, [&](const hive::PlayedMove& ply) {
        const bool is_over = game.status() != chess::Status::Active;
        game.play(ply.move);
        return is_over;
    });
}

}  // namespace

bool Referee::Admitted::stands_at(Station& station) const {
    const auto plies = station.store.games.plies(game, ply);
    return !plies.empty() && plies.front().byline == byline;
}

void Referee::record_admitted(GameId game, hive::Ply ply, const hive::Byline& byline) {
    admitted_.push_back({game, ply, byline});
}

void Referee::record_told(const Station& station, const store::StoredNotification& notice) {
    for (auto& each : admitted_) {
        const auto& [player, node, time] = each.byline;
        if (each.game == notice.game && node == station.address() &&
            player.key() == notice.player.key() &&
            node::subject_of_move(each.game, each.ply, time) == notice.subject) {
            each.believed_to_stand = notice.what.name == "notice.restored";
        }
    }
}

void Referee::inspect(Station& station) {
    for (const GameId game : station.store.games.stale(INT_MAX)) {
        station.store.games.mark_fresh(game);
        auto found = station.store.games.line(game);
        if (!found && !game.is_classic()) {
            continue;
        }
        Line line = std::move(found).value_or(Line{});
        Line& before = held_[{station.address(), game}];
        require(keeps_sealed_part(before, line), "a sealed ply is undone", game, station.address());
        if (station.is_healthy) {
            deepest_rollback_ =
                std::max(deepest_rollback_, before.length() - shared_moves(before, line));
        }
        record_sealed(game, line);
        before = std::move(line);
    }
}

void Referee::record_sealed(GameId game, const Line& line) {
    Line& best = sealed_[game];
    if (std::pair{line.sealed_plies, line.final} > std::pair{best.sealed_plies, best.final}) {
        require(keeps_sealed_part(best, line), "two seals conflict", game, hub_address);
        best = line;
    }
}

void Referee::record_restored(Station& station, Time backed_up) {
    std::erase_if(held_, [&](const auto& each) { return each.first.first == station.address(); });
    for (auto& each : admitted_) {
        if (each.byline.node == station.address()) {
            each.is_forgotten = each.is_forgotten || each.byline.time >= backed_up;
            each.believed_to_stand = each.stands_at(station);
        }
    }
}

bool Referee::lacks_a_ballot(Station& station) const {
    return std::ranges::any_of(sealed_, [&](const auto& each) {
        const auto& [game, sealed] = each;
        return !game.is_classic() && node::ReadTransaction{station.node}.kind_of(game) != nullptr &&
               !keeps_sealed_part(sealed, station.store.games.line(game).value_or(Line{}));
    });
}

void Referee::check_outcome(Station& station) const {
    const Address node = station.address();
    for (const auto& [game, sealed] : sealed_) {
        if (node::ReadTransaction{station.node}.kind_of(game) == nullptr) {
            continue;
        }
        const Line line = station.store.games.line(game).value_or(Line{});
        require(keeps_sealed_part(sealed, line), "a sealed ply is missing", game, node);
        require(!goes_on_past_its_end(line), "a line goes on past its end", game, node);
    }
    for (const auto& each : admitted_) {
        require(each.byline.node != node || each.is_forgotten ||
                    each.stands_at(station) == each.believed_to_stand,
                fmt::format("the player of ply {} is not told", each.ply), each.game, node);
    }
}

int Referee::displaced(Station& station) const {
    return static_cast<int>(std::ranges::count_if(
        admitted_, [&](const Admitted& each) { return !each.stands_at(station); }));
}

}  // namespace chesshive::sim
