// Team games, T1 and on: vote games in which each player keeps to one side, and talks with it.
#pragma once

#include "modes/vote/vote_games.hpp"

namespace chesshive::modes {

constexpr hive::Reason no_team{"refusal.no_team", hive::Obstacle::Rule};

class TeamGames : public VoteGames {
public:
    static constexpr std::string_view id = "team_games";
    static constexpr char letter = 'T';

    std::string_view name() const override { return id; }
    std::string_view tables() const override;
    void file(store::Database& tables, const store::Filed& entry) const override;
    void conclude(node::Update& update, std::span<const hive::GameId> refolded) const override;
    void keep_up(node::Update& update) const override;

    Traits traits() const override { return {{"team"}, letter, true}; }
    std::optional<hive::Refusal> bar(const node::State& state, const node::Game& game,
                                     const hive::Player& player,
                                     const hive::Allowance& allowance) const override;

    void annotate(const render::Sight& sight, render::Json& notes) const override;
    void illustrate(const render::Sight& sight, render::View& view) const override;
    void remark(const render::Sight& sight, std::vector<hive::Remark>& remarks) const override;
    void herald(const render::Sight& sight, render::Seen seen,
                render::Tidings& tidings) const override;

    commands::Verbs verbs() const override;
    std::vector<commands::Setting> settings(node::RuleSettings& /*rules*/) override { return {}; }

protected:
    std::vector<CastVote> valid_among(const node::State& state, const node::Game& game,
                                      std::vector<CastVote> votes) const override;
    hive::Player voter(const node::State& state, const node::Game& game,
                       const hive::Player& player) const override;
    bool is_concerned(const render::Sight& sight) const override;
    void seal_plies(node::Update& update) const override;
};

}  // namespace chesshive::modes
