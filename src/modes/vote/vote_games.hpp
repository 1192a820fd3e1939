// Vote games, V1 and on: everyone votes on each move, and the arbiter seals the winner.
#pragma once

#include "modes/action.hpp"
#include "modes/vote/ballot.hpp"

namespace chesshive::modes {

class VoteGames : public node::Series, public render::Annotator {
public:
    std::string_view name() const override { return "vote_games"; }
    char letter() const override { return 'V'; }

    std::optional<hive::Refusal> bar(const node::State& state, hive::GameId game,
                                     const hive::Line& line,
                                     const hive::Player& player) const override;
    void take_move(node::Update& update, hive::GameId game, const hive::Line& line,
                   const hive::Player& player, chess::Move move) const override;
    std::vector<node::Participant> participants(const node::State& state,
                                                hive::GameId game) const override;
    void decide(node::Update& update, std::span<const hive::Report> reports) const override;

    void annotate(const render::Sight& sight, render::Json& notes) const override;
    void illustrate(const render::Sight& sight, render::View& view) const override;

protected:
    // Those of a game's entries that are votes and may count.
    virtual std::vector<store::Filed> votes_among(std::vector<store::Filed> entries) const;

private:
    Ballot ballot(const node::State& state, hive::GameId game, const hive::Line& line) const;
};

Actions vote_actions();

}  // namespace chesshive::modes
