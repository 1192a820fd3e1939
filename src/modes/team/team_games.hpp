// Team games, T1 and on: vote games in which each player keeps to one side, and talks with it.
#pragma once

#include "modes/chat/chat.hpp"
#include "modes/chat/comments.hpp"
#include "modes/vote/vote_games.hpp"

namespace chesshive::modes {

constexpr Reason no_team{"refusal.no_team", Obstacle::Rule};

class TeamGames : public VoteGames, public TalksInTeams {
public:
    static constexpr std::string_view id = "team_games";
    static constexpr char letter = 'T';

    std::string_view name() const override { return id; }
    std::vector<store::LocalTables> local_tables() const override { return {chat_tables()}; }
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void after_fold(WriteTransaction& update, std::span<const GameId> refolded) const override;
    void on_run(WriteTransaction& update) const override;
    void add_news(const node::Follower& follower,
                  std::vector<store::Notification>& news) const override;

    Traits traits() const override { return {{"team"}, letter, true}; }
    std::optional<Refusal> refusal(const ReadTransaction& state, const node::Game& game,
                                   const Player& player,
                                   const hive::Allowance& allowance) const override;

    bool is_in_a_team(const ReadTransaction& state, GameId game,
                      const Player& player) const override;
    Outcome tell_team(WriteTransaction& update, const Player& player, const node::Game& game,
                      const std::string& move, const std::string& text) const override;

    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;
    void add_remarks(const GameContext& context, std::vector<hive::Remark>& remarks) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;
    void add_board_keys(door::Caller& caller, const GameContext& context,
                        std::vector<door::Choice>& keys) const override;
    std::vector<node::Setting> settings(node::RuleSettings& /*rules*/) override { return {}; }

protected:
    std::vector<CastVote> valid_among(const ReadTransaction& state, const node::Game& game,
                                      std::vector<CastVote> votes) const override;
    Player voter(const ReadTransaction& state, const node::Game& game,
                 const Player& player) const override;
    bool is_concerned(const node::Follower& follower) const override;
    void seal_plies(WriteTransaction& update) const override;
};

}  // namespace chesshive::modes
