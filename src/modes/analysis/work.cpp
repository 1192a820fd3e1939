// Having the engine evaluate games, and keeping what it says.
#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "modes/analysis/analysis.hpp"
#include "modes/analysis/review.hpp"
#include "node/games/entries.hpp"

namespace chesshive::modes {
namespace {

// A game's memo is its last position, then a line for each evaluation: centipawns, the best move,
// who mates or "?" for no score, and the sequel. It is of the first kind until it is whole.
constexpr std::string_view analysing = "analysing";
constexpr std::string_view analysed = "analysed";
// How often the engine has failed on a game.
constexpr std::string_view setbacks = "analysis-setbacks";

constexpr int games_looked_at = 200;

std::vector<Evaluation> recall(const node::ReadTransaction& state, std::string_view kind,
                               hive::GameId game) {
    const std::string memo = state.store.memos.get(kind, game.text()).value_or("");
    const auto [fen, rest] = cut(memo, '\n');
    std::vector<Evaluation> evaluations;
    if (!memo.empty() && fen == state.summary(game).value().fen) {
        for (const auto line : split(rest, '\n')) {
            auto fields = split(line, ' ');
            fields.resize(std::max<std::size_t>(fields.size(), 3));
            evaluations.push_back({parse_number<int>(fields[0]).value_or(0),
                                   std::string{fields[1]},
                                   parse_number<int>(fields[2]),
                                   fields[2] != "?",
                                   {fields.begin() + 3, fields.end()}});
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

int setbacks_of(const node::ReadTransaction& state, hive::GameId game) {
    return parse_number<int>(state.store.memos.get(setbacks, game.text()).value_or("")).value_or(0);
}

// The latest game among those that have failed least, so that none holds up the others.
std::optional<Job> next_job(node::Node& node) {
    const node::ReadTransaction state{node};
    if (!state.is_on(Analysis::id)) {
        return std::nullopt;
    }
    std::optional<hive::GameId> next;
    int fewest = 0;
    for (const auto game : state.store.games.latest_ended_without_memo(analysed, games_looked_at)) {
        const int count = setbacks_of(state, game);
        if ((!next || count < fewest) && is_past_changing(state, game)) {
            next = game;
            fewest = count;
        }
    }
    if (!next) {
        return std::nullopt;
    }
    return Job{*next, state.game(*next)->replay(), recall(state, analysing, *next)};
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
        std::set<hive::Ply> sides;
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

void set_back(node::Node& node, hive::GameId game) {
    node::WriteTransaction update{node};
    update.store.memos.set(setbacks, game.text(), std::to_string(setbacks_of(update, game) + 1));
    update.commit();
}

void keep(node::Node& node, const Job& job) {
    std::string memo = job.played.position().fen();
    for (const auto& [centipawns, best, mate, is_scored, sequel] : job.evaluations) {
        const std::string mating = mate ? std::to_string(*mate) : "";
        memo += fmt::format("\n{} {} {}", centipawns, best, is_scored ? mating : "?");
        memo += sequel.empty() ? "" : ' ' + join(sequel, " ");
    }
    node::WriteTransaction update{node};
    update.store.memos.remove(analysing, job.game.text());
    if (!job.evaluations.empty()) {
        update.store.memos.set(job.is_done() ? analysed : analysing, job.game.text(), memo);
    }
    if (job.is_done()) {
        update.store.memos.remove(setbacks, job.game.text());
        update.store.games.mark_stale(job.game);
        node.log.info(fmt::format("game {} is analysed", job.game.text()));
    }
    update.commit();
}

void warn_daily(node::Node& node, const std::string& text) {
    node::WriteTransaction update{node};
    const std::string today = format_day(utc_day(update.now));
    if (update.store.memos.get("warned", Analysis::id) != today) {
        update.store.memos.set("warned", Analysis::id, today);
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
                    set_back(node, job->game);
                }
            }
            if (engine.has_greeted()) {
                keep(node, *job);
            }
            break;
        }
        if (job->is_done()) {
            keep(node, *job);
            has_finished_one = true;
            job = next_job(node);
        }
    }
    return has_finished_one;
}

std::optional<std::vector<Evaluation>> evaluations_of(const render::GameContext& context) {
    auto found = context.game.end ? recall(context.state, analysed, context.game.id)
                                  : std::vector<Evaluation>{};
    return std::ssize(found) == context.game.length() + 1 && !context.game.plies.empty()
               ? std::optional{std::move(found)}
               : std::nullopt;
}

}  // namespace chesshive::modes
