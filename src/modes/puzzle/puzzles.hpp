// The daily puzzle: the arbiter posts it, and each node proves it and judges its own solvers.
#pragma once

#include "modes/action.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "site/pages.hpp"

namespace chesshive::modes {

class Puzzles : public node::Mode, public site::Section {
public:
    explicit Puzzles(std::optional<Path> file) : file_(std::move(file)) {}

    std::string_view name() const override { return puzzles_id; }

    void post_what_is_due(node::Update& update) const override;
    void rank(const node::State& state, int places, store::Leaderboards& to) const override;

    void write_topic(const site::Pages& pages, const std::string& topic) const override;
    void write_overview(const site::Pages& pages) const override;

private:
    std::optional<Path> file_;
};

// The first of these, with the answer to the second. Its own is given once it has a successor.
render::Json puzzle_json(std::span<const Puzzle> latest, bool is_past);

Actions puzzle_actions();

}  // namespace chesshive::modes
