// Duels: correspondence games between two people anywhere in the hive, with a rating.
#pragma once

#include "commands/verb.hpp"
#include "modes/common/catching_up.hpp"
#include "modes/duels/duel.hpp"
#include "modes/duels/migrations.hpp"
#include "modes/duels/open_challenges.hpp"
#include "modes/duels/rights.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::duels {

class Duels : public node::Mode, public node::Kind, public render::Presentation {
public:
    std::string_view name() const override { return mode; }
    const node::Kind* kind() const override { return this; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override {
        return {catching_up_tables(), duel_tables()};
    }
    std::string_view tables() const override;
    void file(store::Database& tables, const store::StoredEntry& entry) const override;
    void after_fold(node::WriteTransaction& update,
                    std::span<const hive::GameId> refolded) const override;
    void on_run(node::WriteTransaction& update) const override;
    void on_advance(node::WriteTransaction& update,
                    std::span<const hive::Report> reports) const override;
    void before_expelling(node::WriteTransaction& update, Address member) const override;
    void before_mail(node::WriteTransaction& update) const override;
    void add_news(const node::Follower& follower,
                  std::vector<store::Notification>& news) const override;

    Traits traits() const override {
        return {{"duel"}, hive::GameId::hashed_series, false, false, true};
    }
    std::optional<hive::Line> fold(const node::ReadTransaction& state,
                                   hive::GameId game) const override;
    std::vector<hive::GameId> changed_by(const node::ReadTransaction& state,
                                         const store::StoredEntry& entry) const override;
    std::optional<hive::Refusal> refusal(const node::ReadTransaction& state, const node::Game& game,
                                         const hive::Player& player,
                                         const hive::Allowance& allowance) const override;
    std::vector<hive::GameId> take_move(node::WriteTransaction& update, const node::Game& game,
                                        const node::Actor& actor, chess::Move move) const override;

    std::vector<hive::GameId> in_play_for(const node::ReadTransaction& state,
                                          const hive::Player& player) const override;
    hive::Outcome take_wish(node::WriteTransaction& update, const node::Game& game,
                            const hive::Player& player, node::Wish wish) const override;

    void add_to_json(const render::GameContext& context, render::Json& notes) const override;
    void add_to_templates(const render::GameContext& context, render::Json& view) const override;

    void write_topic(const site::Pages& pages, const std::string& topic) const override;
    void write_overview(const site::Pages& pages) const override;
    bool add_to_player_page(const site::Pages& pages, std::span<const std::string> keys,
                            render::Json& view) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const render::GameContext& context, render::Actions& actions) const override;
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"duels", 10});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;
};

// The hive's limit for one person, which counts their challenges too.
int duels_at_once(const node::ReadTransaction& state);

// CHALLENGE, ACCEPT, DECLINE and REMATCH.
void add_challenge_verbs(commands::Verbs& verbs);

// A duel in a list. `viewer` adds what is theirs.
render::Json listed_json(const node::ReadTransaction& state, hive::GameId game,
                         const std::optional<hive::Player>& viewer = std::nullopt);

}  // namespace chesshive::modes::duels
