// VOTE, which serves every kind of game that is played by vote.
#include "commands/own_verbs.hpp"
#include "modes/vote/vote_games.hpp"

namespace chesshive::modes {
namespace {

constexpr Reason not_by_vote{"vote.classic"};

struct Vote {
    static constexpr auto proof = commands::Proof::ByCase;

    static std::optional<Vote> read(commands::Sentence sentence) {
        std::string_view rest = sentence.arguments;
        const bool names_game = commands::take_game(rest).has_value();
        const auto move =
            names_game && rest.empty() ? std::nullopt : commands::Move::read(sentence);
        return move ? std::optional{Vote{*move, !names_game}} : std::nullopt;
    }

    static Vote from(const commands::Fields& fields) {
        return {{{fields.game(), std::string{commands::move_in(fields.text("move_notation"))},
                  fields.ply}}};
    }

    // Without a game it is for the board that the message answers, or else for the vote game.
    commands::Move meant(const ReadTransaction& state) const {
        const auto in_play = state.store.entries.low(VoteGames::letter);
        if (!move.game) {
            return {{in_play, move.typed, move.ply}};
        }
        return is_answer && is_played_otherwise(state) ? commands::Move{{in_play, move.typed}}
                                                       : move;
    }

    bool is_played_otherwise(const ReadTransaction& state) const {
        const auto* const kind = move.game ? state.kind_of(*move.game) : nullptr;
        return kind != nullptr && !kind->traits().is_by_vote;
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (!is_answer && is_played_otherwise(update)) {
            auto voting = update.in_play();
            std::erase_if(voting,
                          [&](GameId id) { return !update.kind_of(id)->traits().is_by_vote; });
            return Refusal{not_by_vote, {{"game", *move.game}, {"voting", voting}}};
        }
        return meant(update).carry_out(update, actor);
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        if (outcome || outcome.error().reason != not_by_vote) {
            meant(reply.state).show(reply, outcome);
        }
    }

    commands::Move move;
    bool is_answer = false;  // its game, if it has one, is that of the board that it answers
};

}  // namespace

void VoteGames::add_verbs(commands::Verbs& verbs) const {
    add_verb<Vote>(verbs, {.word = "VOTE",
                           .name = "vote",
                           .operands = "[GAME] MOVE...",
                           .summary = "Vote on the next move of a vote or team game",
                           .fields = {"game_id", "move_notation"},
                           .works_when_off = true,
                           .finds_its_game = true});
}

}  // namespace chesshive::modes
