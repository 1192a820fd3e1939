// Having the engine evaluate games, and keeping what it says.
#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "modes/analysis/analysis.hpp"
#include "modes/analysis/review.hpp"
#include "node/games/entries.hpp"

namespace chesshive::modes {
namespace {

constexpr int games_looked_at = 200;

// None if the game's line has changed since.
std::vector<Evaluation> stored_evaluations(const ReadTransaction& state, GameId game) {
    auto rows = state.store.database.query(
        "SELECT centipawns, best, mate, is_scored, sequel FROM analyses "
        "JOIN evaluations USING (game) WHERE game = ? AND fen = ? ORDER BY plies",
        game, state.summary(game).value().fen);
    std::vector<Evaluation> evaluations;
    Evaluation each;
    for (std::string sequel;
         rows.next(each.centipawns, each.best, each.mate, each.is_scored, sequel);) {
        const auto moves = words(sequel);
        each.sequel.assign(moves.begin(), moves.end());
        evaluations.push_back(each);
    }
    return evaluations;
}

struct Job {
    bool is_done() const { return evaluations.size() > played.moves().size(); }

    GameId game;
    chess::Game played;
    std::vector<Evaluation> evaluations;
};

// The latest game among those that have failed least, so that none holds up the others.
std::optional<Job> next_job(node::Node& node) {
    const ReadTransaction state{node};
    if (!state.is_on(Analysis::id)) {
        return std::nullopt;
    }
    for (const auto game : state.store.database.column<GameId>(
             "SELECT game FROM (SELECT game, ended_at FROM games INDEXED BY latest_games "
             "WHERE ended_on IS NOT NULL AND NOT EXISTS (SELECT 1 FROM analyses WHERE game = "
             "games.game AND is_done) "
             "ORDER BY ended_at DESC, game DESC LIMIT ?) LEFT JOIN analysis_setbacks USING (game) "
             "ORDER BY count, ended_at DESC, game DESC",
             games_looked_at)) {
        if (is_past_changing(state, game)) {
            return Job{game, state.game(game)->replay(), stored_evaluations(state, game)};
        }
    }
    return std::nullopt;
}

// Adds one evaluation. Scores so few that a side has no verdict are dropped, to be asked again.
Result<Done> advance(Job& job, Engine& engine) {
    const auto evaluation = engine.evaluate(job.played, job.evaluations.size());
    if (!evaluation) {
        return evaluation.error();
    }
    job.evaluations.push_back(*evaluation);
    if (job.is_done()) {
        fill_in_scores(job.played, job.evaluations);
        std::set<Ply> sides;
        for (const auto& verdict : review(job.played, job.evaluations)) {
            sides.insert(verdict.ply % 2);
        }
        if (sides.size() < std::min<std::size_t>(job.played.moves().size(), 2)) {
            job.evaluations.clear();
            return Error{"it gave too few scores"};
        }
    }
    return Done{};
}

void count_failure(node::Node& node, GameId game) {
    WriteTransaction update{node};
    update.store.database.run(
        "INSERT INTO analysis_setbacks VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
        game);
    update.commit();
}

void save_job(node::Node& node, const Job& job) {
    WriteTransaction update{node};
    auto& tables = update.store.database;
    tables.run("REPLACE INTO analyses VALUES (?, ?, ?)", job.game, job.played.position().fen(),
               job.is_done());
    tables.run("DELETE FROM evaluations WHERE game = ?", job.game);
    for (int plies = 0; const auto& [centipawns, best, mate, is_scored, sequel] : job.evaluations) {
        tables.run("INSERT INTO evaluations VALUES (?, ?, ?, ?, ?, ?, ?)", job.game, plies++,
                   centipawns, best, mate, is_scored, join(sequel, " "));
    }
    if (job.is_done()) {
        tables.run("DELETE FROM analysis_setbacks WHERE game = ?", job.game);
        update.store.games.mark_stale(job.game);
        node.log.info(fmt::format("game {} is analysed", job.game.text()));
    }
    update.commit();
}

void warn_daily(node::Node& node, const std::string& text) {
    WriteTransaction update{node};
    constexpr store::Slot<Day> warned_on{"analysis.warned"};
    if (update.store.slots.get(warned_on) != utc_day(update.now)) {
        update.store.slots.set(warned_on, utc_day(update.now));
        node.log.warn(text);
        update.commit();
    }
}

}  // namespace

std::vector<node::Setting> Analysis::settings(node::RuleSettings& /*rules*/) {
    using Value = const node::SettingValue&;
    return {
        {"engine",
         [this](Value value) { engine_ = {.arguments = value.command(), .folder = value.home}; }},
        {"analysis_seconds", [this](Value value) { time_ = Duration{value.number(1, 3600)}; }}};
}

std::vector<node::Finding> Analysis::check_settings() const {
    if (!engine_ || find_program(engine_->arguments.front(), engine_->folder)) {
        return {};
    }
    return {{fmt::format("The engine, {}, is not installed.", engine_->arguments.front()),
             "Install it (apt install stockfish), and set engine = /usr/games/stockfish."}};
}

// No transaction is open while the engine thinks.
bool Analysis::after_run(node::Node& node) const {
    auto job = engine_ ? next_job(node) : std::nullopt;
    if (!job) {
        return false;
    }
    Invocation command = *engine_;
    command.time_limit = time_;
    Engine engine{command};
    bool has_finished_one = false;
    for (bool has_answered = false; job; has_answered = true) {
        if (const auto step = advance(*job, engine); !step) {
            if (!has_answered || !engine.is_out_of_time()) {
                const bool is_this_game = engine.has_greeted();
                warn_daily(node, fmt::format("engine: {} {}: {}", command.arguments.front(),
                                             is_this_game ? "failed on game " + job->game.text()
                                                          : "is analysing no games",
                                             step.error().message));
                if (is_this_game) {
                    count_failure(node, job->game);
                }
            }
            if (engine.has_greeted()) {
                save_job(node, *job);
            }
            break;
        }
        if (job->is_done()) {
            save_job(node, *job);
            engine.end_game();
            has_finished_one = true;
            job = next_job(node);
        }
    }
    return has_finished_one;
}

std::optional<std::vector<Evaluation>> evaluations_of(const GameContext& context) {
    auto found = context.game.end ? stored_evaluations(context.state, context.game.id)
                                  : std::vector<Evaluation>{};
    return std::ssize(found) == context.game.length() + 1 && !context.game.plies.empty()
               ? std::optional{std::move(found)}
               : std::nullopt;
}

}  // namespace chesshive::modes
