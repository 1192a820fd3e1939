// Analysis of finished games, by this node's own engine. None of it goes on the wire.
#pragma once

#include "modes/action.hpp"
#include "modes/analysis/uci.hpp"

namespace chesshive::modes {

class Analysis : public node::Mode, public render::Annotator {
public:
    static constexpr std::string_view id = "analysis";

    Analysis(std::optional<Invocation> engine, Duration time)
        : engine_(std::move(engine)), time_(time) {}

    std::string_view name() const override { return id; }

    // Goes on from where the last run stopped, the latest games first, until the time is up.
    bool work_at_leisure(node::Node& node) const override;

    void annotate(const render::Sight& sight, render::Json& notes) const override;
    void illustrate(const render::Sight& sight, render::View& view) const override;
    void remark(const render::Sight& sight, std::vector<hive::Remark>& remarks) const override;

private:
    std::optional<Invocation> engine_;
    Duration time_;
};

// One for each position of the game, once all are done.
std::optional<std::vector<Evaluation>> evaluations_of(const render::Sight& sight);

Actions analysis_actions();

}  // namespace chesshive::modes
