// Duels: correspondence games between two people anywhere in the hive, with a rating.
#pragma once

#include "commands/verb.hpp"
#include "modes/duels/duel.hpp"
#include "modes/duels/open_challenges.hpp"
#include "modes/duels/rights.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::duels {

class Duels : public node::Mode, public node::Kind, public render::Presentation {
public:
    std::string_view name() const override { return mode; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override;
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void after_fold(WriteTransaction& update, std::span<const GameId> refolded) const override;
    void on_run(WriteTransaction& update) const override;
    void after_ban(WriteTransaction& update) const override;
    void on_advance(WriteTransaction& update, std::span<const hive::Report> reports) const override;
    void before_expelling(WriteTransaction& update, Address member) const override;
    void before_mail(WriteTransaction& update) const override;
    void add_to_inbox(const ReadTransaction& state, const Player& player,
                      node::Inbox& inbox) const override;

    Traits traits() const override { return {{"duel"}, GameId::hashed_series, false, false, true}; }
    std::optional<hive::Line> fold(const ReadTransaction& state, GameId game) const override;
    std::vector<GameId> changed_by(const ReadTransaction& state,
                                   const StoredEntry& entry) const override;
    std::optional<Refusal> refusal(const ReadTransaction& state, const node::Game& game,
                                   const Player& player,
                                   const hive::Allowance& allowance) const override;
    std::vector<GameId> take_move(WriteTransaction& update, const node::Game& game,
                                  const Actor& actor, chess::Move move) const override;

    std::vector<GameId> in_play_for(const ReadTransaction& state,
                                    const Player& player) const override;
    std::vector<GameId> lately_ended_for(const ReadTransaction& state,
                                         const Player& player) const override;
    bool is_draw_offered_to(const ReadTransaction& state, GameId game,
                            const Player& player) const override;
    Outcome take_wish(WriteTransaction& update, const node::Game& game, const Player& player,
                      node::Wish wish) const override;
    Outcome annul(WriteTransaction& update, const node::Game& game) const override;

    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;

    void write_topic(const site::Pages& pages, const std::string& topic) const override;
    void write_overview(const site::Pages& pages) const override;
    void add_tags(const GameContext& context, hive::Tags& tags) const override;
    std::optional<Player> add_to_player_page(const site::Pages& pages,
                                             std::span<const std::string> keys,
                                             Json& view) const override;

    void add_to_statistics(const ReadTransaction& state, const Player& player,
                           Json& view) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;
    bool has_panel() const override { return true; }
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"duels", 10});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;
    void add_rules(hive::Rules& rules, Address arbiter) const override;
};

// A longer one, after CHALLENGE or BLOCK, is taken for a sentence.
constexpr std::size_t words_in_a_name = 4;

// The hive's limit for one person, which counts their challenges too.
int duels_at_once(const ReadTransaction& state);

// At the arbiter, makes a duel final as it stands, with this end. It is not rated unless each
// side has moved, nor if the end is the arbiter's own doing.
void seal(WriteTransaction& update, const Duel& duel, const hive::Ending& end);

// The challenges that name or invite a person, and the duels that they have a seat in.
std::vector<GameId> unended_duels_of(const ReadTransaction& state, const Player& player);

// Those that have ended, and will change their rating once the arbiter has sealed them.
std::vector<GameId> unrated_duels_of(const ReadTransaction& state, const Player& player);

// CHALLENGE, ACCEPT, DECLINE and REMATCH.
void add_challenge_verbs(commands::Verbs& verbs);

// The door's key for a new challenge.
door::Choice challenge_key(door::Caller& caller);

// A duel in a list. `viewer` adds what is theirs.
Json listed_json(const ReadTransaction& state, GameId game,
                 const std::optional<Player>& viewer = std::nullopt);

}  // namespace chesshive::modes::duels
