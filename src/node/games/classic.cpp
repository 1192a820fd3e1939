#include "node/games/classic.hpp"

#include <fmt/core.h>

#include "engine/notation.hpp"
#include "hive/arbiter.hpp"
#include "node/games/pace.hpp"
#include "node/mail/post.hpp"

namespace chesshive::node {
namespace {

// It reads a game's moves only as far as they are asked for.
hive::CandidatesFor candidates_in(const ReadTransaction& state, GameId game) {
    return [&state, moves = state.store.moves.of(game, *state.charter())](Ply ply) {
        std::vector<hive::Candidate> found;
        for (auto move = std::ranges::lower_bound(moves, ply, {}, &store::LoggedMove::ply);
             move != moves.end() && move->ply == ply; ++move) {
            found.push_back(state.move_at(move->seq));
        }
        return found;
    };
}

class Classic : public Kind {
public:
    Traits traits() const override { return {{.name = "classic", .is_ranked = true}}; }

    std::optional<hive::Line> fold(const ReadTransaction& state, GameId game) const override {
        std::optional<hive::Seal> seal;
        std::optional<Time> sealed_at;
        if (const auto seq = state.store.events.seal(game)) {
            auto event = state.event_at(*seq);
            sealed_at = event.time;
            seal = std::get<hive::Seal>(std::move(event.content));
        }
        auto line = hive::fold_game(seal, candidates_in(state, game));
        line.ended_at = time_of_ending(line, line.final ? sealed_at : std::nullopt);
        return line;
    }

    GameId lowest_open(const ReadTransaction& state) const override {
        return state.active_range().low;
    }

    std::optional<Refusal> refusal(const ReadTransaction& state, const Game& game,
                                   const Player& player,
                                   const hive::Allowance& allowance) const override {
        const auto is_theirs = [&](const Byline& byline) {
            return state.person_of(byline) == player.key();
        };
        auto found = is_free(state, game)
                         ? std::nullopt
                         : refusal_to_play(game, is_theirs, state.rules(), allowance);
        if (!found || (allowance.left() > 0 && is_left_alone(state, game, player))) {
            return std::nullopt;
        }
        if (const auto time = free_from(state, game)) {
            found->facts.push_back({"free_from", *time});
        }
        return found;
    }

    std::vector<GameId> take_move(WriteTransaction& update, const Game& game, const Actor& actor,
                                  chess::Move move) const override {
        const auto& player = actor.player;
        const auto position = game.replay().position();
        const Ply ply = game.length() + 1;
        const std::string san = to_san(position, move);
        const auto before = update.active();
        post(update, hive::MoveMade{game.id, ply, player, san, position.after(move)});
        update.settle();
        update.store.own_moves.add({game.id, ply, san, player, update.now, actor.contact});
        update.node.log.info(fmt::format("game {}: {} by {} at {}", game.id.number,
                                         hive::numbered(ply, san), player.name,
                                         player.address.text()));
        announce_end(update, game.id);
        return announce_new_games(update, before);
    }

    void seal_ending(WriteTransaction& update, const Game& game, const hive::Ending& end,
                     std::span<const hive::Report> reports) const override {
        const bool is_disputed = std::ranges::any_of(
            reports, [&](const hive::Report& report) { return disputes(report, game.id, game); });
        const auto seen = update.store.observations.of(game.id).value_or(hive::Observation{});
        if (is_disputed && seen.patience.count() > 0) {
            return;
        }
        auto unended =
            update.store.games.not_final({update.active_range().low, update.active_range().top});
        std::erase(unended, game.id);
        unended.push_back(update.active_range().top.next());

        const auto before = update.active();
        post(update, hive::Seal{game.id, unended.front(), game.plies, end});
        announce_end(update, game.id);
        announce_new_games(update, before);
    }
};

}  // namespace

const Kind& classic_kind() {
    static const Classic classic;
    return classic;
}

}  // namespace chesshive::node
