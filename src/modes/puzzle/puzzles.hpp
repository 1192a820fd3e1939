// The daily puzzles: the arbiter posts them, and each node proves them and judges its own solvers.
#pragma once

#include "commands/verb.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "site/pages.hpp"

namespace chesshive::modes {

// What each kind has of its own: its entries, its solvers and its pages.
class DailyPuzzles : public node::Mode, public render::Presentation {
public:
    explicit DailyPuzzles(PuzzleKind puzzle_kind) : puzzle_kind_(puzzle_kind) {}

    std::string_view name() const override { return mode_of(puzzle_kind_); }
    const render::Presentation* presentation() const override { return this; }

    std::vector<store::LocalTables> local_tables() const override;
    std::string_view tables() const override;
    void index_entry(Database& tables, const StoredEntry& entry) const override;

    void write_topic(const site::Pages& pages, const std::string& topic) const override;
    void write_overview(const site::Pages& pages) const override;

private:
    PuzzleKind puzzle_kind_;
};

// The mates, with all that serves both kinds.
class Puzzles : public DailyPuzzles {
public:
    explicit Puzzles(std::optional<Path> file = std::nullopt)
        : DailyPuzzles(PuzzleKind::Mate), file_(std::move(file)) {}

    void post_what_is_due(WriteTransaction& update) const override;
    void rank(const ReadTransaction& state, int places, store::Leaderboards& to) const override;

    void write_overview(const site::Pages& pages) const override;
    std::optional<Player> add_to_player_page(const site::Pages& pages,
                                             std::span<const std::string> keys,
                                             Json& view) const override;

    void add_verbs(commands::Verbs& verbs) const override;
    void add_links(std::vector<render::Link>& links) const override {
        links.push_back({"puzzle", 40});
    }
    void add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const override;
    std::vector<node::Setting> settings(node::RuleSettings& rules) override;
    std::vector<node::Finding> check_settings() const override;

private:
    std::optional<Path> file_;
};

// The first of these, with the answer to the second. Its own is given once it has a successor.
Json puzzle_json(const Masks& masks, std::span<const Puzzle> latest, bool is_past);

// The latest month that has a puzzle, such as "2026-02", and the one before any. Empty if there is
// none.
std::string puzzle_month(const ReadTransaction& state);
std::string month_before(const ReadTransaction& state, const std::string& month);

// A month's puzzles as the arbiter described them, the latest first, and the month before it.
Json month_json(const ReadTransaction& state, const std::string& month);

}  // namespace chesshive::modes
