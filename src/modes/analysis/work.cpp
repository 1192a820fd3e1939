// Having the engine evaluate games, and keeping what it says.
#include <fmt/core.h>

#include "base/text.hpp"
#include "modes/analysis/analysis.hpp"
#include "node/entries.hpp"

namespace chesshive::modes {
namespace {

// A game's memo is its last position, then a line for each evaluation. It is of the first kind
// until it is whole.
constexpr std::string_view analysing = "analysing";
constexpr std::string_view analysed = "analysed";

constexpr int games_looked_at = 200;

std::vector<Evaluation> recall(const node::State& state, std::string_view kind, hive::GameId game) {
    const std::string memo = state.store.memos.get(kind, game.text()).value_or("");
    const auto [fen, rest] = cut(memo, '\n');
    std::vector<Evaluation> evaluations;
    if (!memo.empty() && fen == state.summary(game).value().fen) {
        for (const auto line : split(rest, '\n')) {
            const auto [score, best] = cut(line, ' ');
            evaluations.push_back({parse_number<int>(score).value_or(0), std::string{best}});
        }
    }
    return evaluations;
}

struct Job {
    bool is_done() const { return evaluations.size() > played.moves().size(); }

    hive::GameId game;
    chess::Game played;
    std::vector<Evaluation> evaluations;
};

std::optional<Job> next_job(node::Node& node) {
    const node::State state{node};
    if (!state.is_on(Analysis::id)) {
        return std::nullopt;
    }
    for (const auto game : state.store.games.latest_ended_without_memo(analysed, games_looked_at)) {
        if (is_past_changing(state, game)) {
            return Job{game, state.game(game)->replay(), recall(state, analysing, game)};
        }
    }
    return std::nullopt;
}

void keep(node::Node& node, const Job& job) {
    std::string memo = job.played.position().fen();
    for (const auto& [centipawns, best] : job.evaluations) {
        memo += fmt::format("\n{} {}", centipawns, best);
    }
    node::Update update{node};
    update.store.memos.remove(analysing, job.game.text());
    update.store.memos.set(job.is_done() ? analysed : analysing, job.game.text(), memo);
    if (job.is_done()) {
        update.store.games.mark_stale(job.game);
        node.log.info(fmt::format("game {} is analysed", job.game.text()));
    }
    update.commit();
}

void warn_daily(node::Node& node, const std::string& text) {
    node::Update update{node};
    const std::string today = format_day(utc_day(update.now));
    if (update.store.memos.get("warned", Analysis::id) != today) {
        update.store.memos.set("warned", Analysis::id, today);
        node.log.warn(text);
        update.commit();
    }
}

}  // namespace

std::vector<commands::Setting> Analysis::settings(node::RuleSettings& /*rules*/) {
    using Value = const commands::Value&;
    return {
        {"engine",
         [this](Value value) { engine_ = {.arguments = value.command(), .folder = value.home}; }},
        {"analysis_seconds", [this](Value value) { time_ = Duration{value.number(1, 3600)}; }}};
}

std::vector<commands::Finding> Analysis::examine() const {
    if (!engine_ || find_program(engine_->arguments.front(), engine_->folder)) {
        return {};
    }
    return {{fmt::format("The engine, {}, is not installed.", engine_->arguments.front()),
             "Install it (apt install stockfish), and set engine = /usr/games/stockfish."}};
}

// No transaction is open while the engine thinks.
bool Analysis::work_at_leisure(node::Node& node) const {
    auto job = engine_ ? next_job(node) : std::nullopt;
    if (!job) {
        return false;
    }
    Invocation command = *engine_;
    command.time_limit = time_;
    Engine engine{command};
    bool has_finished_one = false;
    for (bool has_answered = false; job; has_answered = true) {
        const auto evaluation = engine.evaluate(job->played, job->evaluations.size());
        if (!evaluation) {
            if (!has_answered || !engine.is_out_of_time()) {
                warn_daily(node,
                           fmt::format("engine: {} is analysing no games: {}",
                                       command.arguments.front(), evaluation.error().message));
            }
            if (has_answered && !job->evaluations.empty()) {
                keep(node, *job);
            }
            break;
        }
        job->evaluations.push_back(*evaluation);
        if (job->is_done()) {
            keep(node, *job);
            has_finished_one = true;
            job = next_job(node);
        }
    }
    return has_finished_one;
}

std::optional<std::vector<Evaluation>> evaluations_of(const render::Sight& sight) {
    auto found =
        sight.game.end ? recall(sight.state, analysed, sight.game.id) : std::vector<Evaluation>{};
    return std::ssize(found) == sight.game.length() + 1 && !sight.game.plies.empty()
               ? std::optional{std::move(found)}
               : std::nullopt;
}

}  // namespace chesshive::modes
