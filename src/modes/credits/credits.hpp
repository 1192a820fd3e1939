// Credits: play money that is earned by playing, and spent on moves, entry fees and bets.
#pragma once

#include "commands/verb.hpp"
#include "modes/credits/bank.hpp"
#include "modes/credits/migrations.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::credits {

class Credits : public node::Mode, public render::Presentation {
public:
    std::string_view name() const override { return mode; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override { return {credit_tables()}; }
    void after_restore(store::Database& restored) const override;
    std::string_view tables() const override { return book_tables(); }
    void file(store::Database& tables, const store::StoredEntry& entry) const override;
    void after_fold(node::WriteTransaction& update,
                    std::span<const hive::GameId> refolded) const override;
    std::optional<hive::Refusal> restrain(const node::ReadTransaction& state,
                                          const node::Game& game, const hive::Player& player,
                                          chess::Color side) const override;
    bool has_stakes(const node::ReadTransaction& state, hive::GameId game) const override;
    int extra_moves(const node::ReadTransaction& state, const hive::Player& player) const override;
    void on_run(node::WriteTransaction& update) const override;
    void post_what_is_due(node::WriteTransaction& update) const override;
    void as_arbiter(node::WriteTransaction& update,
                    std::span<const hive::Report> reports) const override;
    void rank(const node::ReadTransaction& state, int places,
              store::Leaderboards& to) const override;

    void add_to_json(const render::GameContext& context, render::Json& notes) const override;
    void write_overview(const site::Pages& pages) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const render::GameContext& context, render::Actions& actions) const override;
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"credits", 50});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;
};

// Each rule's amount, by its name.
render::Json tariff_json(const node::ReadTransaction& state);

}  // namespace chesshive::modes::credits
