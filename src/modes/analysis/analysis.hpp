// Analysis of finished games, by this node's own engine. None of it goes on the wire.
#pragma once

#include "commands/administered.hpp"
#include "commands/verb.hpp"
#include "modes/analysis/uci.hpp"

namespace chesshive::modes {

class Analysis : public node::Mode,
                 public render::Annotator,
                 public commands::Vocabulary,
                 public commands::Administered {
public:
    static constexpr std::string_view id = "analysis";

    std::string_view name() const override { return id; }

    // Goes on from where the last run stopped, the latest games first, until the time is up.
    bool after_run(node::Node& node) const override;

    void annotate(const render::GameContext& context, render::Json& notes) const override;
    void illustrate(const render::GameContext& context, render::View& view) const override;
    void remark(const render::GameContext& context,
                std::vector<hive::Remark>& remarks) const override;

    commands::Verbs verbs() const override;
    std::vector<commands::Setting> settings(node::RuleSettings& rules) override;
    std::vector<commands::Finding> examine() const override;

private:
    std::optional<Invocation> engine_;
    Duration time_{10};  // in one run
};

// One for each position of the game, once all are done.
std::optional<std::vector<Evaluation>> evaluations_of(const render::GameContext& context);

}  // namespace chesshive::modes
