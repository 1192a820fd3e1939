// Vote games, V1 and on: everyone votes on each move, and the arbiter seals the winner.
#pragma once

#include "commands/verb.hpp"
#include "modes/vote/ballot.hpp"

namespace chesshive::modes {

// One game is in play at a time, and its line is the arbiter's seal.
class VoteGames : public node::Mode, public node::Kind, public render::Presentation {
public:
    static constexpr char letter = 'V';

    std::string_view name() const override { return "vote_games"; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void after_fold(WriteTransaction& update, std::span<const GameId> refolded) const override;
    void post_what_is_due(WriteTransaction& update) const override;
    void as_arbiter(WriteTransaction& update, std::span<const hive::Report> reports) const override;
    void add_to_inbox(const ReadTransaction& state, const Player& player,
                      node::Inbox& inbox) const override;
    void add_news(const node::Follower& follower,
                  std::vector<store::Notification>& news) const override;

    Traits traits() const override { return {{"vote"}, letter, true}; }
    std::optional<hive::Line> fold(const ReadTransaction& state, GameId game) const override;
    std::vector<GameId> standing_games(const ReadTransaction& state) const override;
    std::vector<GameId> changed_by(const ReadTransaction& state,
                                   const StoredEntry& entry) const override;
    GameId lowest_open(const ReadTransaction& state) const override;
    std::optional<Refusal> refusal(const ReadTransaction& state, const node::Game& game,
                                   const Player& player,
                                   const hive::Allowance& allowance) const override;
    bool needs_proof(const ReadTransaction& state, const node::Game& game,
                     const Player& player) const override;
    std::vector<GameId> take_move(WriteTransaction& update, const node::Game& game,
                                  const Actor& actor, chess::Move move) const override;
    std::vector<node::Participant> participants(const ReadTransaction& state,
                                                const node::Game& game, Ply first) const override;
    std::vector<node::Participant> participations_of(const ReadTransaction& state,
                                                     const node::Game& game,
                                                     const std::string& person,
                                                     Ply first) const override;
    void seal_ending(WriteTransaction& update, const node::Game& game, const hive::Ending& end,
                     std::span<const hive::Report> reports) const override;

    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;
    std::optional<Player> add_to_player_page(const site::Pages& pages,
                                             std::span<const std::string> keys,
                                             Json& view) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;

protected:
    // Nothing unless the entry is a player's, on one of this kind's games.
    std::optional<GameId> game_of(const StoredEntry& entry) const;

    // Those of the votes that may count.
    virtual std::vector<CastVote> valid_among(const ReadTransaction& state, const node::Game& game,
                                              std::vector<CastVote> votes) const;
    // The name under which other nodes must see the player's vote.
    virtual Player voter(const ReadTransaction& state, const node::Game& game,
                         const Player& player) const;
    // Whether they would want to hear at once that a ballot has closed.
    virtual bool is_concerned(const node::Follower& follower) const;
    // At the arbiter: those that are due.
    virtual void seal_plies(WriteTransaction& update) const;

    void seal_ply(WriteTransaction& update, node::Game game, hive::PlayedMove ply) const;

private:
    void seal(WriteTransaction& update, const node::Game& game) const;
};

}  // namespace chesshive::modes
