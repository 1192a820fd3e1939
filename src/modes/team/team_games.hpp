// Team games, T1 and on: vote games in which each player keeps to one side, and talks with it.
#pragma once

#include "modes/vote/vote_games.hpp"

namespace chesshive::modes {

class TeamGames : public VoteGames {
public:
    static constexpr std::string_view id = "team_games";

    std::string_view name() const override { return id; }
    char letter() const override { return 'T'; }

    std::optional<hive::Refusal> bar(const node::State& state, hive::GameId game,
                                     const hive::Line& line,
                                     const hive::Player& player) const override;
    void annotate(const render::Sight& sight, render::Json& notes) const override;
    void illustrate(const render::Sight& sight, render::View& view) const override;
    void remark(const render::Sight& sight, std::vector<hive::Remark>& remarks) const override;

protected:
    std::vector<store::Filed> votes_among(std::vector<store::Filed> entries) const override;
};

Actions team_actions();

}  // namespace chesshive::modes
