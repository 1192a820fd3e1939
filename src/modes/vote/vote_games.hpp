// Vote games, V1 and on: everyone votes on each move, and the arbiter seals the winner.
#pragma once

#include "commands/verb.hpp"
#include "modes/common/catching_up.hpp"
#include "modes/vote/ballot.hpp"

namespace chesshive::modes {

// One game is in play at a time, and its line is the arbiter's seal.
class VoteGames : public node::Mode, public node::Kind, public render::Presentation {
public:
    static constexpr char letter = 'V';

    std::string_view name() const override { return "vote_games"; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override { return {catching_up_tables()}; }
    std::string_view tables() const override;
    void file(store::Database& tables, const store::StoredEntry& entry) const override;
    void after_fold(node::WriteTransaction& update,
                    std::span<const hive::GameId> refolded) const override;
    void as_arbiter(node::WriteTransaction& update,
                    std::span<const hive::Report> reports) const override;
    void add_news(const node::Follower& follower,
                  std::vector<store::Notification>& news) const override;

    Traits traits() const override { return {{"vote"}, letter, true}; }
    std::optional<hive::Line> fold(const node::ReadTransaction& state,
                                   hive::GameId game) const override;
    std::vector<hive::GameId> standing_games(const node::ReadTransaction& state) const override;
    std::vector<hive::GameId> changed_by(const node::ReadTransaction& state,
                                         const store::StoredEntry& entry) const override;
    hive::GameId lowest_open(const node::ReadTransaction& state) const override;
    std::optional<hive::Refusal> refusal(const node::ReadTransaction& state, const node::Game& game,
                                         const hive::Player& player,
                                         const hive::Allowance& allowance) const override;
    bool needs_proof(const node::ReadTransaction& state, const node::Game& game,
                     const hive::Player& player) const override;
    std::vector<hive::GameId> take_move(node::WriteTransaction& update, const node::Game& game,
                                        const node::Actor& actor, chess::Move move) const override;
    std::vector<node::Participant> participants(const node::ReadTransaction& state,
                                                const node::Game& game,
                                                hive::Ply first) const override;
    std::vector<node::Participant> participations_of(const node::ReadTransaction& state,
                                                     const node::Game& game,
                                                     const std::string& person,
                                                     hive::Ply first) const override;
    void seal_ending(node::WriteTransaction& update, const node::Game& game,
                     const hive::Ending& end, std::span<const hive::Report> reports) const override;

    void add_to_json(const render::GameContext& context, render::Json& notes) const override;
    void add_to_templates(const render::GameContext& context, render::Json& view) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;

protected:
    // Nothing unless the entry is a player's, on one of this kind's games.
    std::optional<hive::GameId> game_of(const store::StoredEntry& entry) const;

    // Those of the votes that may count.
    virtual std::vector<CastVote> valid_among(const node::ReadTransaction& state,
                                              const node::Game& game,
                                              std::vector<CastVote> votes) const;
    // The name under which other nodes must see the player's vote.
    virtual hive::Player voter(const node::ReadTransaction& state, const node::Game& game,
                               const hive::Player& player) const;
    // Whether they would want to hear at once that a ballot has closed.
    virtual bool is_concerned(const node::Follower& follower) const;
    // At the arbiter: those that are due.
    virtual void seal_plies(node::WriteTransaction& update) const;

    static Duration window_of(const node::ReadTransaction& state);
    static Ballot ballot(const node::ReadTransaction& state, const node::Game& game);
    void seal_ply(node::WriteTransaction& update, node::Game game, hive::PlayedMove ply) const;

private:
    static Time closing_time(const node::ReadTransaction& state, Time opened);
    void seal(node::WriteTransaction& update, const node::Game& game) const;
};

}  // namespace chesshive::modes
