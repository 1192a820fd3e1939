// Draws by agreement and resignations, in games of every kind. The arbiter seals them.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::modes {

class Draws : public node::Mode, public render::Annotator, public commands::Vocabulary {
public:
    static constexpr std::string_view id = "draws";

    std::string_view name() const override { return id; }
    std::string_view tables() const override;
    void file(store::Database& tables, const store::Filed& entry) const override;
    void conclude(node::Update& update, std::span<const hive::GameId> refolded) const override;

    std::optional<hive::Refusal> hold(const node::State& state, hive::GameId game) const override;
    void decide(node::Update& update, std::span<const hive::Report> reports) const override;
    void annotate(const render::Sight& sight, render::Json& notes) const override;
    void illustrate(const render::Sight& sight, render::View& view) const override;
    void herald(const render::Sight& sight, render::Seen seen,
                render::Tidings& tidings) const override;
    commands::Verbs verbs() const override;
};

}  // namespace chesshive::modes
