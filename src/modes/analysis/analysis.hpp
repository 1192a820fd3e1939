// Analysis of finished games, by this node's own engine. None of it goes on the wire.
#pragma once

#include "commands/verb.hpp"
#include "modes/analysis/uci.hpp"

namespace chesshive::modes {

class Analysis : public node::Mode, public render::Presentation {
public:
    static constexpr std::string_view id = "analysis";

    std::string_view name() const override { return id; }
    const render::Presentation* presentation() const override { return this; }
    std::vector<store::LocalTables> local_tables() const override;

    // Goes on from where the last run stopped, the latest games first, until the time is up.
    bool after_run(node::Node& node) const override;

    void add_to_json(const GameContext& context, Json& notes) const override;
    void add_to_templates(const GameContext& context, Json& view) const override;
    void add_remarks(const GameContext& context, std::vector<hive::Remark>& remarks) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_actions(const GameContext& context, render::Actions& actions) const override;
    bool has_panel() const override { return true; }
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;
    std::vector<node::Finding> check_settings() const override;

private:
    std::optional<Invocation> engine_;
    Duration time_{10};  // in one run
};

// One for each position of the game, once all are done.
std::optional<std::vector<Evaluation>> evaluations_of(const GameContext& context);

}  // namespace chesshive::modes
