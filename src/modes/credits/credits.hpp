// Credits: play money that is earned by playing, and spent on moves, entry fees and bets.
#pragma once

#include "commands/administered.hpp"
#include "commands/verb.hpp"
#include "modes/credits/bank.hpp"
#include "site/pages.hpp"

namespace chesshive::modes::credits {

class Credits : public node::Mode,
                public render::Annotator,
                public site::Section,
                public commands::Vocabulary,
                public commands::Administered {
public:
    std::string_view name() const override { return mode; }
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

    void annotate(const render::GameContext& context, render::Json& notes) const override;
    void write_overview(const site::Pages& pages) const override;

    commands::Verbs verbs() const override;
    commands::Verbs sysops_verbs() const override;
    std::vector<commands::Setting> settings(node::RuleSettings& rules) override;
};

// Each rule's amount, by its name.
render::Json tariff_json(const node::ReadTransaction& state);

}  // namespace chesshive::modes::credits
