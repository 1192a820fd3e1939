// Credits: play money that is earned by playing, and spent on moves, entry fees and bets.
#pragma once

#include "commands/verb.hpp"
#include "modes/credits/bank.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::credits {

class Credits : public node::Mode, public render::Presentation {
public:
    std::string_view name() const override { return mode; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override;
    void take_from_replaced(Database& restored) const override;
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;
    void after_fold(WriteTransaction& update, std::span<const GameId> refolded) const override;
    std::optional<Refusal> refusal_for_side(const ReadTransaction& state, const node::Game& game,
                                            const Player& player, Color side) const override;
    bool has_stakes(const ReadTransaction& state, GameId game) const override;
    int extra_moves(const ReadTransaction& state, const Player& player) const override;
    void on_run(WriteTransaction& update) const override;
    void post_what_is_due(WriteTransaction& update) const override;
    void as_arbiter(WriteTransaction& update, std::span<const hive::Report> reports) const override;
    void add_to_inbox(const ReadTransaction& state, const Player& player,
                      node::Inbox& inbox) const override;
    void rank(const ReadTransaction& state, int places, store::Leaderboards& to) const override;

    void add_to_json(const GameContext& context, Json& notes) const override;
    void write_overview(const site::Pages& pages) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;
    bool has_panel() const override { return true; }
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"credits", 50});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;
};

// Each rule's amount, by its name.
Json tariff_json(const ReadTransaction& state);

}  // namespace chesshive::modes::credits
