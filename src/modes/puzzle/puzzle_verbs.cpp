// PUZZLE, PUZZLES and SOLVE.

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "hive/score.hpp"
#include "modes/puzzle/puzzles.hpp"
#include "modes/puzzle/solves.hpp"
#include "node/games/entries.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

// For a solution that was in the mail when the next puzzle came.
constexpr Duration grace = std::chrono::hours{6};

constexpr Reason no_puzzle{"puzzle.none", Obstacle::Unknown};
constexpr Reason not_it{"puzzle.wrong"};

// Which puzzle is meant: "PIECE 2026-02-05", either of the two, or neither.
struct Wanted {
    // Takes them from the start of the text, in either order.
    static Wanted take(std::string_view& text) {
        Wanted wanted;
        for (auto word = cut(text, ' ').first; wanted.adopt(word); word = cut(text, ' ').first) {
            text = cut(text, ' ').second;
        }
        return wanted;
    }

    static Wanted from(const commands::Fields& fields) {
        Wanted wanted{{}, fields.optional_text("day")};
        const std::string kind = fields.optional_text("kind");
        if (!wanted.adopt(kind.empty() ? "mate" : kind) || !wanted.puzzle_kind) {
            throw commands::BadField{"kind", "mate or piece"};
        }
        return wanted;
    }

    bool adopt(std::string_view word) {
        if (day.empty() && is_day(word)) {
            day = word;
            return true;
        }
        const auto* const named = std::ranges::find_if(
            puzzle_kinds, [&](PuzzleKind each) { return equal_ignoring_case(word, name(each)); });
        return named != puzzle_kinds.end() && !std::exchange(puzzle_kind, *named);
    }

    // That puzzle, or with no day the latest, and then the one before it.
    Result<std::vector<Puzzle>, Refusal> find(const ReadTransaction& state) const {
        auto found = Puzzle::latest(state, puzzle_kind.value_or(PuzzleKind::Mate), 2, day);
        if (found.empty() || (!day.empty() && found.front().day != day)) {
            return Refusal{no_puzzle, facts(day)};
        }
        return found;
    }

    Facts facts(const std::string& its_day) const {
        Facts all{{"day", its_day}};
        if (puzzle_kind == PuzzleKind::Piece) {
            all.push_back({"piece", 1});
        }
        return all;
    }

    std::optional<PuzzleKind> puzzle_kind{};
    std::string day{};
};

// With the command that plays its next move, which a bare move in answer then stands for.
void show_puzzle(commands::Reply& reply, const std::string& template_name, const Puzzle& puzzle,
                 const chess::Game& game, Json view) {
    const std::string command =
        (puzzle.puzzle_kind == PuzzleKind::Piece ? "SOLVE PIECE " : "SOLVE ") + puzzle.day;
    reply.shown.prompt = store::PuzzlePrompt{command, game.position().fen()};
    view["solve"] = command;
    reply.say_template(
        template_name,
        render::merged(text_board_view(reply.templates, game, std::nullopt), std::move(view)));
}

struct ShowPuzzle {
    static std::optional<ShowPuzzle> read(commands::Sentence sentence) {
        ShowPuzzle asked{Wanted::take(sentence.arguments)};
        return sentence.arguments.empty() ? std::optional{std::move(asked)} : std::nullopt;
    }

    static ShowPuzzle from(const commands::Fields& fields) { return {Wanted::from(fields)}; }

    commands::Report report(const commands::Reply& reply) const {
        const auto found = wanted.find(reply.state);
        if (!found) {
            return found.error();
        }
        return puzzle_json(reply.state.masks(), *found, found->front().is_past(reply.state));
    }

    void tell(commands::Reply& reply) const {
        const auto found = wanted.find(reply.state);
        if (!found) {
            return reply.tell(found.error());
        }
        const Puzzle& puzzle = found->front();
        Json view = puzzle_json(reply.state.masks(), *found, puzzle.is_past(reply.state));
        view["has_pieces"] = has_puzzles(reply.state, PuzzleKind::Piece);
        show_puzzle(reply, "text/puzzle.txt", puzzle, chess::Game{puzzle.position},
                    std::move(view));
    }

    Wanted wanted;
};

struct ListPuzzles {
    static std::optional<ListPuzzles> of(std::string_view month) {
        const bool fits = month.empty() || is_day(std::string{month} + "-01");
        return fits ? std::optional{ListPuzzles{std::string{month}}} : std::nullopt;
    }

    static std::optional<ListPuzzles> read(commands::Sentence sentence) {
        return of(sentence.arguments);
    }

    static ListPuzzles from(const commands::Fields& fields) {
        return fields.if_given("month", of, "a month such as 2026-02").value_or(ListPuzzles{});
    }

    commands::Report report(const commands::Reply& reply) const {
        const std::string meant = month.empty() ? puzzle_month(reply.state) : month;
        auto listed = month_json(reply.state, meant);
        if (listed["puzzles"].empty() || meant.empty()) {
            return Refusal{no_puzzle, {{"day", month}}};
        }
        if (!reply.player.name.empty()) {
            listed["solved"] = solved_by(reply.state, reply.player.key());
        }
        return listed;
    }

    void tell(commands::Reply& reply) const {
        const auto found = report(reply);
        found ? reply.say_template("text/puzzles.txt", *found) : reply.tell(found.error());
    }

    std::string month;
};

chess::Game stored_attempt(const ReadTransaction& state, const Player& player,
                           const Puzzle& puzzle) {
    const std::string moves =
        state.store.database
            .first<std::string>(
                "SELECT moves FROM puzzle_attempts WHERE kind = ? AND person = ? AND puzzle = ?",
                name(puzzle.puzzle_kind), player.key(), puzzle.name)
            .value_or("");
    chess::Game game{puzzle.position};
    for (const auto word : words(moves)) {
        const auto move = chess::from_uci(game.position(), word);
        if (!move) {
            return chess::Game{puzzle.position};
        }
        game.play(*move);
    }
    return game;
}

void save_attempt(WriteTransaction& update, const Player& player, const Puzzle& puzzle,
                  const chess::Game& game) {
    std::vector<std::string> moves;
    for (const auto move : game.moves()) {
        moves.push_back(to_uci(move));
    }
    update.store.database.run("REPLACE INTO puzzle_attempts VALUES (?, ?, ?, ?)",
                              name(puzzle.puzzle_kind), player.key(), puzzle.name,
                              join(moves, " "));
}

// Returns the phrase that says what the solution earns.
std::string_view credit_solver(WriteTransaction& update, const Player& player,
                               const Puzzle& puzzle) {
    update.store.database.run("DELETE FROM puzzle_attempts WHERE kind = ? AND person = ?",
                              name(puzzle.puzzle_kind), player.key());
    if (has_solved(update.store.database, puzzle.name, player.key())) {
        return "puzzle.solved_again";
    }
    const auto latest = Puzzle::latest(update, puzzle.puzzle_kind, 2);
    const bool is_current = !latest.empty() && latest[0].name == puzzle.name;
    if (!is_current && (latest.size() < 2 || latest[1].name != puzzle.name ||
                        update.now > latest[0].posted + grace)) {
        return "puzzle.solved_late";
    }
    post_entry(update, {std::string{mode_of(puzzle.puzzle_kind)}, "solve", puzzle.day, player});
    return puzzle.solvers.empty() ? "puzzle.solved_first" : "puzzle.solved";
}

struct Solve {
    static constexpr auto proof = commands::Proof::Never;

    // With a day and no move, it asks for the board without the answer.
    static std::optional<Solve> read(commands::Sentence sentence) {
        Wanted wanted = Wanted::take(sentence.arguments);
        const auto moves = moves_in(sentence.arguments);
        if (moves.empty() ? wanted.day.empty() : !chess::looks_like_move(moves.front())) {
            return std::nullopt;
        }
        return Solve{std::move(wanted), std::string{sentence.arguments}};
    }

    static Solve from(const commands::Fields& fields) {
        const auto as_moves = [](const std::string& text) {
            return moves_in(text).empty() ? std::nullopt : std::optional{text};
        };
        Wanted wanted = Wanted::from(fields);
        if (!wanted.day.empty() && !is_day(wanted.day)) {
            throw commands::BadField{"day", "a date such as 2026-02-05"};
        }
        return {std::move(wanted), fields.parsed("moves", as_moves, "one move or more")};
    }

    // Moves that name no kind are for the mate, unless they are right only for the piece.
    Wanted meant(const ReadTransaction& state, const Player& player) const {
        const auto is_right_for = [&](const Wanted& each) {
            const auto found = each.find(state);
            return found &&
                   try_moves(found->front(), stored_attempt(state, player, found->front()), moves)
                           .verdict != Progress::Verdict::Wrong;
        };
        const Wanted piece{PuzzleKind::Piece, wanted.day};
        return !wanted.puzzle_kind && !is_right_for(wanted) && is_right_for(piece) ? piece : wanted;
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const Wanted which = meant(update, actor.player);
        const auto found = which.find(update);
        if (!found) {
            return found.error();
        }
        if (auto refusal = refusal_to_act(update, actor.player)) {
            return *std::move(refusal);
        }
        const Puzzle& puzzle = found->front();
        const auto [verdict, game, wrong, refusal] =
            try_moves(puzzle, stored_attempt(update, actor.player, puzzle), moves);
        Facts facts = which.facts(puzzle.day);
        facts.push_back({"line", hive::spell_moves(game)});
        if (verdict == Progress::Verdict::Solved) {
            return Success{credit_solver(update, actor.player, puzzle), facts};
        }
        save_attempt(update, actor.player, puzzle, game);
        if (refusal) {
            return Refusal::of({*refusal, game.position(), wrong}, facts);
        }
        if (verdict == Progress::Verdict::Wrong) {
            facts.push_back({"move", wrong});
            return Refusal{not_it, facts};
        }
        facts.push_back({"moves", puzzle.moves});
        return Success{game.moves().empty() ? "puzzle.posed" : "puzzle.right", facts};
    }

    // The board, while there is more to find.
    void show(commands::Reply& reply, const Outcome& outcome) const {
        if (outcome ? outcome->name.starts_with("puzzle.solved")
                    : !outcome.error().misreading && outcome.error().reason != not_it) {
            return;
        }
        const bool is_piece = std::ranges::count(outcome ? outcome->facts : outcome.error().facts,
                                                 "piece", &hive::Fact::name) > 0;
        const Puzzle puzzle = Wanted{is_piece ? PuzzleKind::Piece : PuzzleKind::Mate, wanted.day}
                                  .find(reply.state)
                                  ->front();
        const auto game = stored_attempt(reply.state, reply.player, puzzle);
        show_puzzle(reply, "text/solving.txt", puzzle, game,
                    {{"day", puzzle.day}, {"line", hive::spell_moves(game)}});
    }

    Wanted wanted;
    std::string moves;
};

}  // namespace

void Puzzles::add_verbs(commands::Verbs& verbs) const {
    add_verb<ShowPuzzle>(verbs, {"PUZZLE",
                                 "puzzle",
                                 "[piece] [DAY]",
                                 "Show the daily puzzle, and the last one's answer",
                                 {"kind", "day"}});
    add_verb<ListPuzzles>(verbs,
                          {"PUZZLES", "puzzles", "[MONTH]", "List a month's puzzles", {"month"}});
    add_verb<Solve>(verbs, {"SOLVE",
                            "solve",
                            "[piece] [DAY] MOVE...",
                            "Give the puzzle's next move, or its whole line",
                            {"kind", "day", "moves"}});
}

}  // namespace chesshive::modes
