#include "modes/puzzle/puzzles.hpp"

#include <nlohmann/json.hpp>

#include "modes/puzzle/mining.hpp"
#include "modes/puzzle/solves.hpp"
#include "node/mail/post.hpp"

namespace chesshive::modes {

Json puzzle_json(const Masks& masks, std::span<const Puzzle> latest, bool is_past) {
    const Puzzle& puzzle = latest.front();
    Json solvers = Json::array();
    for (const auto& each : puzzle.solvers) {
        solvers.emplace_back(render::player_json(masks, each.player))["timestamp"] =
            format_time(each.time);
    }
    Json previous;
    if (latest.size() > 1) {
        previous = {{"day", latest[1].day},
                    {"name", latest[1].name},
                    {"fen", latest[1].position.fen()},
                    {"answer", latest[1].answer()}};
    }
    return {{"day", puzzle.day},
            {"kind", name(puzzle.puzzle_kind)},
            {"name", puzzle.name},
            {"fen", puzzle.position.fen()},
            {"moves", puzzle.moves},
            {"mate_in", puzzle.puzzle_kind == PuzzleKind::Mate ? Json(puzzle.moves) : Json()},
            {"source", puzzle.source.empty() ? Json() : Json(puzzle.source)},
            {"solved_by", puzzle.solved_by},
            {"solvers", std::move(solvers)},
            {"answer", is_past ? Json(puzzle.answer()) : Json()},
            {"previous", std::move(previous)}};
}

std::string puzzle_month(const ReadTransaction& state) {
    return month_before(state, last_puzzle_day(state));
}

// As text, a month comes before all its days.
std::string month_before(const ReadTransaction& state, const std::string& month) {
    const auto days = state.store.entries.topics(puzzles_id, month, 1);
    return days.empty() || !is_day(days.front()) ? "" : days.front().substr(0, 7);
}

Json month_json(const ReadTransaction& state, const std::string& month) {
    const auto& entries = state.store.entries;
    Json listed = Json::array();
    for (const auto& day :
         entries.topics(puzzles_id, std::min(month + "-99", last_puzzle_day(state)), 31)) {
        for (const auto puzzle_kind : puzzle_kinds) {
            const auto posted = entries.arbiters_on(mode_of(puzzle_kind), day);
            const auto first = std::ranges::find(posted, "puzzle", &StoredEntry::type);
            if (day.starts_with(month) && first != posted.end() &&
                has_puzzles(state, puzzle_kind)) {
                const int moves = (first->ply + 1) / 2;
                listed.push_back(
                    {{"day", day},
                     {"kind", name(puzzle_kind)},
                     {"name", puzzle_name(puzzle_kind, day)},
                     {"moves", moves},
                     {"mate_in", puzzle_kind == PuzzleKind::Mate ? Json(moves) : Json()},
                     {"solved_by", count_solvers(state, puzzle_name(puzzle_kind, day))}});
            }
        }
    }
    const std::string earlier = month_before(state, month);
    return {{"month", month},
            {"puzzles", std::move(listed)},
            {"earlier", earlier.empty() ? Json() : Json(earlier)}};
}

void Puzzles::post_what_is_due(WriteTransaction& update) const {
    const std::string today = format_day(utc_day(update.now));
    for (const auto puzzle_kind : puzzle_kinds) {
        const std::string mode{mode_of(puzzle_kind)};
        if (has_puzzles(update, puzzle_kind) &&
            update.store.entries.topics(mode, today, 1) != std::vector{today}) {
            const Puzzle puzzle = find_puzzle(update, puzzle_kind, file_);
            post(update, hive::Entry{mode, "puzzle", today, std::nullopt, 2 * puzzle.moves - 1,
                                     puzzle.position.fen(), puzzle.source});
            update.node.log.info("posted the puzzle of " + today +
                                 (puzzle_kind == PuzzleKind::Piece ? " that wins a piece" : ""));
        }
    }
}

std::vector<node::Setting> Puzzles::settings(node::RuleSettings& /*rules*/) {
    return {{"puzzle_file", [this](const node::SettingValue& value) { file_ = value.path(); }}};
}

std::vector<node::Finding> Puzzles::check_settings() const {
    if (!file_ || is_regular_file(*file_)) {
        return {};
    }
    return {
        {"There is no file " + file_->string() + '.', "Correct puzzle_file in chesshive.conf."}};
}

void add_puzzle(node::Modes& all) {
    all.push_back(std::make_shared<Puzzles>());
    all.push_back(std::make_shared<DailyPuzzles>(PuzzleKind::Piece));
}

}  // namespace chesshive::modes
