#include "node/games/notices.hpp"

#include <fmt/core.h>

#include "node/notifications.hpp"

namespace chesshive::node {
namespace {

bool is_own(const hive::ScoredPly& ply, const store::OwnMove& move) {
    return ply.san == move.san && ply.byline.time == move.time &&
           ply.byline.player.key() == move.player.key();
}

Success explain(const ReadTransaction& state, const store::OwnMove& move,
                const store::GameSummary& game, const std::vector<hive::ScoredPly>& plies) {
    const Ply fork = std::min(move.fork.value_or(move.ply), move.ply);
    if (fork > game.plies) {
        return {game.end            ? "notice.game_ended"
                : state.is_member() ? "notice.undermined"
                                    : "notice.withdrawn"};
    }
    const auto& winner = plies.at(fork - 1);
    const Facts facts{{"winner", winner}};
    if (fork < move.ply) {
        return {"notice.undermined", facts};
    }
    if (winner.san == move.san) {
        return {"notice.credit_lost", facts};
    }
    if (winner.byline.time <= move.time) {
        return {"notice.earlier", facts};
    }
    return {fork <= game.sealed_plies ? "notice.sealed" : "notice.longer", facts};
}

// It takes the place of any word of the change before, which is no longer true.
void tell_of_change(WriteTransaction& update, const store::OwnMove& move, Success what) {
    what.facts.insert(what.facts.end(),
                      {{"game", move.game}, {"yours", hive::numbered(move.ply, move.san)}});
    const bool came_by_mail = move.contact.charset.has_value();
    notify(update, move.player, subject_of_move(move.game, move.ply, move.time),
           {came_by_mail ? Urgency::Correction : Urgency::Notice, std::move(what), move.game});
}

}  // namespace

std::string subject_of_move(GameId game, Ply ply, Time time) {
    return fmt::format("move {} {} {}", game.text(), ply, format_time(time));
}

void review_own_moves(WriteTransaction& update) {
    update.settle();
    if (update.charter() == nullptr) {
        return;
    }
    for (const auto& move : update.store.own_moves.to_review()) {
        const auto game = update.store.games.summary(move.game);
        const auto plies = update.store.games.plies(move.game);
        const bool stands = move.ply <= std::ssize(plies) && is_own(plies[move.ply - 1], move);
        if (stands && !move.standing) {
            tell_of_change(update, move, {"notice.restored"});
        } else if (!stands && move.standing) {
            tell_of_change(
                update, move,
                game ? explain(update, move, *game, plies) : Success{"notice.withdrawn"});
        }
        if (game && (game->final || move.ply <= game->sealed_plies)) {
            update.store.own_moves.remove(move);
        } else {
            update.store.own_moves.reviewed(move, stands);
        }
    }
}

}  // namespace chesshive::node
