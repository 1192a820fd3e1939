// PUZZLE and SOLVE.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "modes/puzzle/solves.hpp"
#include "node/entries.hpp"

namespace chesshive::modes {
namespace {

// For a solution that was in the mail when the next puzzle came.
constexpr Duration grace = std::chrono::hours{6};

constexpr hive::Reason no_puzzle{"puzzle.none", hive::Obstacle::Unknown};
constexpr hive::Reason no_mate{"puzzle.wrong"};

// Takes "2026-02-05" from the start of the text.
std::string take_day(std::string_view& text) {
    const auto [word, rest] = cut(text, ' ');
    if (!parse_time(std::string{word} + "T00:00:00Z")) {
        return "";
    }
    text = rest;
    return std::string{word};
}

// Empty if none is given.
std::string day_in(const commands::Fields& fields) {
    const std::string value = fields.optional_text("day");
    std::string_view rest = value;
    std::string day = take_day(rest);
    if (!rest.empty()) {
        throw commands::BadField{"day", "a date such as 2026-02-05"};
    }
    return day;
}

// The puzzle of that day, or with no day the latest, and then the one before it.
Result<std::vector<Puzzle>, hive::Refusal> puzzles_from(const node::State& state,
                                                        const std::string& day) {
    auto found = state.is_on(puzzles_id) ? Puzzle::latest(state, 2, day) : std::vector<Puzzle>{};
    if (found.empty() || (!day.empty() && found.front().name != day)) {
        return hive::Refusal{no_puzzle, {{"day", day}}};
    }
    return found;
}

store::Riddle riddle_of(const std::string& day, const chess::Game& game) {
    return {"SOLVE " + day, game.position().fen()};
}

struct ShowPuzzle {
    static std::optional<ShowPuzzle> read(commands::Sentence sentence) {
        ShowPuzzle asked{take_day(sentence.arguments)};
        return sentence.arguments.empty() ? std::optional{std::move(asked)} : std::nullopt;
    }

    static ShowPuzzle from(const commands::Fields& fields) { return {fields.optional_text("day")}; }

    commands::Report report(const commands::Reply& reply) const {
        const auto found = puzzles_from(reply.state, day);
        if (!found) {
            return found.error();
        }
        const auto current = Puzzle::latest(reply.state, 1);
        return puzzle_json(*found, !current.empty() && found->front().name < current.front().name);
    }

    void tell(commands::Reply& reply) const {
        const auto found = report(reply);
        if (!found) {
            return reply.tell(found.error());
        }
        const chess::Game game{*chess::Position::from_fen(found->at("fen").get<std::string>())};
        reply.say_template(
            "text/puzzle.txt",
            render::view_of(*found, text_board_view(reply.templates, game, std::nullopt)));
        reply.shown.riddle = riddle_of(found->at("day").get<std::string>(), game);
    }

    std::string day;
};

// How far a player has got is remembered as the puzzle's day, then the moves.
chess::Game recall(const node::State& state, const hive::Player& player, const Puzzle& puzzle) {
    const std::string memo = state.store.memos.get("solving", player.key()).value_or("");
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

void remember(node::Update& update, const hive::Player& player, const Puzzle& puzzle,
              const chess::Game& game) {
    std::string memo = puzzle.name;
    for (const auto move : game.moves()) {
        memo += ' ' + to_uci(move);
    }
    update.store.memos.set("solving", player.key(), memo);
}

// Returns the phrase that says what the solution earns.
std::string_view credit_solver(node::Update& update, const hive::Player& player,
                               const Puzzle& puzzle) {
    update.store.memos.remove("solving", player.key());
    if (has_solved(update, puzzle.name, player)) {
        return "puzzle.solved_again";
    }
    const auto latest = Puzzle::latest(update, 2);
    const bool is_current = !latest.empty() && latest[0].name == puzzle.name;
    if (!is_current && (latest.size() < 2 || latest[1].name != puzzle.name ||
                        update.now > latest[0].posted + grace)) {
        return "puzzle.solved_late";
    }
    post_entry(update, {std::string{puzzles_id}, "solve", puzzle.name, player});
    return puzzle.solvers.empty() ? "puzzle.solved_first" : "puzzle.solved";
}

struct Solve {
    static std::optional<Solve> read(commands::Sentence sentence) {
        std::string day = take_day(sentence.arguments);
        const auto moves = moves_in(sentence.arguments);
        if (moves.empty() || !chess::looks_like_move(moves.front())) {
            return std::nullopt;
        }
        return Solve{std::move(day), std::string{sentence.arguments}};
    }

    static Solve from(const commands::Fields& fields) {
        const auto as_moves = [](const std::string& text) {
            return moves_in(text).empty() ? std::nullopt : std::optional{text};
        };
        return {day_in(fields), fields.parsed("moves", as_moves, "one move or more")};
    }

    hive::Outcome carry_out(node::Update& update, const node::Actor& actor) const {
        const auto found = puzzles_from(update, day);
        if (!found) {
            return found.error();
        }
        if (auto bar = bar_to_acting(update, actor.player)) {
            return *std::move(bar);
        }
        const Puzzle& puzzle = found->front();
        const auto [verdict, game, wrong, refusal] =
            try_moves(puzzle, recall(update, actor.player, puzzle), moves);
        hive::Facts facts{{"day", puzzle.name}, {"line", spell_moves(game)}};
        if (verdict == Progress::Verdict::Solved) {
            return hive::Deed{credit_solver(update, actor.player, puzzle), facts};
        }
        remember(update, actor.player, puzzle, game);
        if (refusal) {
            return hive::Refusal::of({*refusal, game.position(), wrong}, facts);
        }
        if (verdict == Progress::Verdict::Wrong) {
            facts.push_back({"move", wrong});
            return hive::Refusal{no_mate, facts};
        }
        return hive::Deed{"puzzle.right", facts};
    }

    // The board, while there is more to find.
    void show(commands::Reply& reply, const hive::Outcome& outcome) const {
        if (outcome ? outcome->name == "puzzle.right"
                    : outcome.error().misreading || outcome.error().reason == no_mate) {
            const Puzzle puzzle = puzzles_from(reply.state, day)->front();
            const auto game = recall(reply.state, reply.player, puzzle);
            reply.say_template("text/solving.txt",
                               text_board_view(reply.templates, game, std::nullopt)
                                   .set("day", puzzle.name)
                                   .set("line", spell_moves(game)));
            reply.shown.riddle = riddle_of(puzzle.name, game);
        }
    }

    std::string day;
    std::string moves;
};

}  // namespace

commands::Verbs Puzzles::verbs() const {
    using commands::verb_for;
    return {verb_for<ShowPuzzle>({"PUZZLE",
                                  "puzzle",
                                  "[DAY]",
                                  "Show the daily puzzle, and the last one's answer",
                                  {"day"}}),
            verb_for<Solve>({"SOLVE",
                             "solve",
                             "[DAY] MOVE...",
                             "Give the puzzle's next move, or its whole line",
                             {"day", "moves"}})};
}

}  // namespace chesshive::modes
