#include "modes/puzzle/puzzles.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/puzzle/mining.hpp"
#include "node/entries.hpp"
#include "node/post.hpp"

namespace chesshive::modes {
namespace {

using render::Json;
using render::View;

constexpr std::size_t solvers_named = 20;
// For a solution that was in the mail when the next puzzle came.
constexpr Duration grace = std::chrono::hours{6};

// Takes "2026-02-05" from the start of the text.
std::string take_day(std::string_view& text) {
    const auto [word, rest] = cut(text, ' ');
    if (!parse_time(std::string{word} + "T00:00:00Z")) {
        return "";
    }
    text = rest;
    return std::string{word};
}

// The puzzle of that day, or with no day the latest, and then the one before it.
Result<std::vector<Puzzle>> puzzles_from(const node::State& state, render::Templates& templates,
                                         const std::string& day) {
    auto found = state.is_on(puzzles_id) ? Puzzle::latest(state, 2, day) : std::vector<Puzzle>{};
    if (found.empty() || (!day.empty() && found.front().name != day)) {
        return Error{templates.phrase("puzzle.none", View{}.set("day", day))};
    }
    return found;
}

Result<Json> report_puzzle(const Question& question) {
    const auto found = puzzles_from(question.state, question.templates, question.arguments);
    if (!found) {
        return found.error();
    }
    const auto current = Puzzle::latest(question.state, 1);
    return puzzle_json(*found, !current.empty() && found->front().name < current.front().name);
}

void show_puzzle(robot::Conversation& talk, std::string_view arguments) {
    const auto report = report_puzzle({talk.update, talk.templates, std::string{arguments}});
    if (!report) {
        return talk.refuse(report.error().message);
    }
    const chess::Game game{*chess::Position::from_fen(report->at("fen").get<std::string>())};
    talk.say_template(
        "text/puzzle.txt",
        render::view_of(*report, text_board_view(talk.templates, game, std::nullopt)));
}

// How far a player has got is remembered as the puzzle's day, then the moves.
chess::Game recall(const robot::Conversation& talk, const Puzzle& puzzle) {
    const std::string memo =
        talk.update.store.memos.get("solving", talk.player().key()).value_or("");
    const auto [day, moves] = cut(memo, ' ');
    chess::Game game{puzzle.position};
    for (const auto word : words(day == puzzle.name ? moves : "")) {
        const auto move = chess::from_uci(game.position(), word);
        if (!move) {
            return chess::Game{puzzle.position};
        }
        game.play(*move);
    }
    return game;
}

void remember(robot::Conversation& talk, const Puzzle& puzzle, const chess::Game& game) {
    std::string memo = puzzle.name;
    for (const auto move : game.moves()) {
        memo += ' ' + to_uci(move);
    }
    talk.update.store.memos.set("solving", talk.player().key(), memo);
}

// Returns the phrase that says what the solution earns.
std::string credit_solver(robot::Conversation& talk, const Puzzle& puzzle) {
    talk.update.store.memos.remove("solving", talk.player().key());
    if (std::ranges::any_of(puzzle.solvers, [&](const hive::Byline& each) {
            return each.player.key() == talk.player().key();
        })) {
        return "puzzle.solved_again";
    }
    const auto latest = Puzzle::latest(talk.update, 2);
    const bool is_current = !latest.empty() && latest[0].name == puzzle.name;
    if (!is_current && (latest.size() < 2 || latest[1].name != puzzle.name ||
                        talk.update.now > latest[0].posted + grace)) {
        return "puzzle.solved_late";
    }
    post_entry(talk.update, {std::string{puzzles_id}, "solve", puzzle.name, talk.player()});
    return puzzle.solvers.empty() ? "puzzle.solved_first" : "puzzle.solved";
}

void solve(robot::Conversation& talk, std::string_view arguments) {
    const auto found = puzzles_from(talk.update, talk.templates, take_day(arguments));
    if (!found) {
        return talk.refuse(found.error().message);
    }
    if (!talk.may_act()) {
        return;
    }
    const Puzzle& puzzle = found->front();
    const auto [verdict, game, wrong, refusal] = try_moves(puzzle, recall(talk, puzzle), arguments);
    auto view = text_board_view(talk.templates, game, std::nullopt)
                    .set("day", puzzle.name)
                    .set("line", spell_moves(game));
    if (verdict == Progress::Verdict::Solved) {
        return talk.say_phrase(credit_solver(talk, puzzle), view);
    }
    remember(talk, puzzle, game);
    if (refusal) {
        talk.refuse(
            explain(talk.templates, *refusal, game.position(), talk.may_quote ? wrong : ""));
    } else if (verdict == Progress::Verdict::Wrong) {
        talk.refuse_with("puzzle.wrong", view.set("move", wrong));
    } else {
        talk.say_phrase("puzzle.right", view);
    }
    talk.say_template("text/solving.txt", view);
}

bool fits_puzzle(std::string_view arguments) {
    take_day(arguments);
    return arguments.empty();
}

bool fits_solve(std::string_view arguments) {
    take_day(arguments);
    const auto moves = moves_in(arguments);
    return !moves.empty() && chess::looks_like_move(moves.front());
}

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

void Puzzles::rank(const node::State& state, int places, store::Leaderboards& to) const {
    using enum store::Entries::Rank;
    to.of_modes["puzzles"] = state.store.entries.standings(name(), "solve", Any, places);
    to.of_modes["puzzles_first"] = state.store.entries.standings(name(), "solve", First, places);
}

Actions puzzle_actions() {
    return {{{.name = "PUZZLE",
              .fits = fits_puzzle,
              .obey = show_puzzle,
              .kind = robot::Verb::Kind::Tells,
              .mode = puzzles_id},
             "puzzle",
             "[DAY]",
             "Show the daily puzzle, and the last one's answer",
             {"day?"},
             report_puzzle},
            {{.name = "SOLVE", .fits = fits_solve, .obey = solve, .mode = puzzles_id},
             "solve",
             "[DAY] MOVE...",
             "Give the puzzle's next move, or its whole line",
             {"day?", "moves"}}};
}

}  // namespace chesshive::modes
