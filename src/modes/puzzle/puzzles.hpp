// The daily puzzle: the arbiter posts it, and each node proves it and judges its own solvers.
#pragma once

#include "commands/administered.hpp"
#include "commands/verb.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "site/pages.hpp"

namespace chesshive::modes {

class Puzzles : public node::Mode,
                public site::Section,
                public commands::Vocabulary,
                public commands::Administered {
public:
    explicit Puzzles(std::optional<Path> file = std::nullopt) : file_(std::move(file)) {}

    std::string_view name() const override { return puzzles_id; }

    std::string_view tables() const override;
    void file(store::Database& tables, const store::Filed& entry) const override;
    void post_what_is_due(node::Update& update) const override;
    void rank(const node::State& state, int places, store::Leaderboards& to) const override;

    void write_topic(const site::Pages& pages, const std::string& topic) const override;
    void write_overview(const site::Pages& pages) const override;

    commands::Verbs verbs() const override;
    std::vector<commands::Setting> settings(node::RuleSettings& rules) override;
    std::vector<commands::Finding> examine() const override;

private:
    std::optional<Path> file_;
};

// The first of these, with the answer to the second. Its own is given once it has a successor.
render::Json puzzle_json(std::span<const Puzzle> latest, bool is_past);

}  // namespace chesshive::modes
