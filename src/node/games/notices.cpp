#include "node/games/notices.hpp"

#include <array>

namespace chesshive::node {
namespace {

using enum Notice::Kind;

bool is_own(const hive::ScoredPly& ply, const store::OwnMove& move) {
    return ply.san == move.san && ply.byline.time == move.time &&
           ply.byline.player.key() == move.player.key();
}

Notice explain(const ReadTransaction& state, const store::OwnMove& move,
               const store::GameSummary& game, const std::vector<hive::ScoredPly>& plies) {
    const hive::Ply fork = std::min(move.fork.value_or(move.ply), move.ply);
    if (fork > game.plies) {
        return {game.end ? GameEnded : state.is_member() ? Undermined : Withdrawn, move};
    }
    const auto& winner = plies.at(fork - 1);
    if (fork < move.ply) {
        return {Undermined, move, winner};
    }
    if (winner.san == move.san) {
        return {CreditLost, move, winner};
    }
    if (winner.byline.time <= move.time) {
        return {Earlier, move, winner};
    }
    return {fork <= game.sealed_plies ? Sealed : Longer, move, winner};
}

}  // namespace

std::string_view name(Notice::Kind kind) {
    constexpr std::array names{"restored", "credit_lost", "earlier",    "longer",
                               "sealed",   "undermined",  "game_ended", "withdrawn"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Notice> review_own_moves(WriteTransaction& update) {
    update.settle();
    std::vector<Notice> notices;
    if (update.charter() == nullptr) {
        return notices;
    }
    for (const auto& move : update.store.own_moves.to_review()) {
        const auto game = update.store.games.summary(move.game);
        const auto plies = update.store.games.plies(move.game);
        const bool stands = move.ply <= std::ssize(plies) && is_own(plies[move.ply - 1], move);
        if (stands && !move.standing) {
            notices.push_back({Restored, move});
        } else if (!stands && move.standing) {
            notices.push_back(game ? explain(update, move, *game, plies) : Notice{Withdrawn, move});
        }
        if (game && (game->final || move.ply <= game->sealed_plies)) {
            update.store.own_moves.remove(move);
        } else {
            update.store.own_moves.reviewed(move, stands);
        }
    }
    return notices;
}

}  // namespace chesshive::node
