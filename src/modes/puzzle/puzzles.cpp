#include "modes/puzzle/puzzles.hpp"

#include <nlohmann/json.hpp>

#include "modes/puzzle/mining.hpp"
#include "modes/puzzle/solves.hpp"
#include "node/post.hpp"

namespace chesshive::modes {
namespace {

using render::Json;

constexpr std::size_t solvers_named = 20;

}  // namespace

Json puzzle_json(std::span<const Puzzle> latest, bool is_past) {
    const Puzzle& puzzle = latest.front();
    Json solvers = Json::array();
    for (const auto& each :
         std::span{puzzle.solvers}.first(std::min(solvers_named, puzzle.solvers.size()))) {
        solvers.emplace_back(render::player_json(each.player))["timestamp"] =
            format_time(each.time);
    }
    Json previous;
    if (latest.size() > 1) {
        previous = {{"day", latest[1].name},
                    {"fen", latest[1].position.fen()},
                    {"answer", latest[1].answer()}};
    }
    return {{"day", puzzle.name},
            {"fen", puzzle.position.fen()},
            {"mate_in", puzzle.moves},
            {"source", puzzle.source.empty() ? Json() : Json(puzzle.source)},
            {"solved_by", puzzle.solvers.size()},
            {"solvers", std::move(solvers)},
            {"answer", is_past ? Json(puzzle.answer()) : Json()},
            {"previous", std::move(previous)}};
}

void Puzzles::post_what_is_due(node::Update& update) const {
    const std::string today = format_day(utc_day(update.now));
    if (update.store.entries.topics(name(), today, 1) != std::vector{today}) {
        const Puzzle puzzle = find_puzzle(update, file_);
        post(update, hive::Entry{std::string{name()}, "puzzle", today, std::nullopt,
                                 2 * puzzle.moves - 1, puzzle.position.fen(), puzzle.source});
        update.node.log.info("posted the puzzle of " + today);
    }
}

std::string_view Puzzles::tables() const {
    return solves_tables();
}

void Puzzles::file(store::Database& tables, const store::Filed& entry) const {
    if (entry.player && entry.type == "solve") {
        file_solve(tables, entry);
    }
}

void Puzzles::rank(const node::State& state, int places, store::Leaderboards& to) const {
    rank_solvers(state, places, to);
}

std::vector<commands::Setting> Puzzles::settings(node::RuleSettings& /*rules*/) {
    return {{"puzzle_file", [this](const commands::Value& value) { file_ = value.path(); }}};
}

std::vector<commands::Finding> Puzzles::examine() const {
    if (!file_ || is_regular_file(*file_)) {
        return {};
    }
    return {
        {"There is no file " + file_->string() + '.', "Correct puzzle_file in chesshive.conf."}};
}

}  // namespace chesshive::modes
