#include "modes/puzzle/puzzle.hpp"

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "hive/score.hpp"
#include "modes/puzzle/solves.hpp"

namespace chesshive::modes {
namespace {

using Verdict = Progress::Verdict;

chess::Position without_counters(const chess::Position& position) {
    const std::string fen = position.fen();
    return *chess::Position::from_fen(fen.substr(0, fen.rfind(' ', fen.rfind(' ') - 1)));
}

int moves_left(const Puzzle& puzzle, const chess::Game& game) {
    return puzzle.moves - static_cast<int>((game.moves().size() + 1) / 2);
}

Progress follow(const Puzzle& puzzle, chess::Game game, std::span<const std::string_view> typed,
                bool has_defences) {
    for (std::size_t next = 0; next < typed.size();) {
        const std::string word{typed[next++]};
        const auto move = read_move(game.position(), word);
        if (!move ||
            !puzzle.goal().is_forced_by(game.position(), *move, moves_left(puzzle, game))) {
            return {Verdict::Wrong, game, move ? to_san(game.position(), *move) : word,
                    move ? std::nullopt : std::optional{move.error()}};
        }
        game.play(*move);
        auto defence = puzzle.goal().best_defence(game.position(), moves_left(puzzle, game));
        if (!defence) {
            return {Verdict::Solved, game};
        }
        if (has_defences && next < typed.size()) {
            if (const auto own = read_move(game.position(), typed[next])) {
                defence = *own;
                ++next;
            }
        }
        game.play(*defence);
    }
    return {Verdict::Right, game};
}

}  // namespace

bool has_puzzles(const ReadTransaction& state, PuzzleKind puzzle_kind) {
    return state.is_on(puzzles_id) && state.is_on(mode_of(puzzle_kind));
}

bool is_day(std::string_view text) {
    return parse_time(std::string{text} + "T00:00:00Z").has_value();
}

std::string puzzle_name(PuzzleKind puzzle_kind, const std::string& day) {
    return puzzle_kind == PuzzleKind::Mate ? day : std::string{name(puzzle_kind)} + '-' + day;
}

// The arbiter's clock may be a little ahead. If it was far ahead, its puzzle waits for its day.
std::string last_puzzle_day(const ReadTransaction& state) {
    return format_day(utc_day(state.now + std::chrono::minutes{10}));
}

std::optional<Puzzle> Puzzle::of_day(const ReadTransaction& state, PuzzleKind puzzle_kind,
                                     const std::string& day) {
    for (const auto& entry : state.store.entries.arbiters_on(mode_of(puzzle_kind), day)) {
        const auto position = chess::Position::from_fen(entry.value);
        const bool is_sound = position && entry.type == "puzzle" && is_day(day);
        if (auto found = is_sound ? recall(state, *position, puzzle_kind) : std::nullopt) {
            found->source = entry.text;
            found->day = day;
            found->name = puzzle_name(puzzle_kind, day);
            found->posted = entry.time;
            found->solved_by = count_solvers(state, found->name);
            found->solvers = first_solvers(state, found->name);
            return found;
        }
    }
    return std::nullopt;
}

std::vector<Puzzle> Puzzle::latest(const ReadTransaction& state, PuzzleKind puzzle_kind, int most,
                                   const std::string& day) {
    const std::string today = last_puzzle_day(state);
    const std::string last = day.empty() ? today : std::min(day, today);
    std::vector<Puzzle> found;
    for (const auto& topic : state.store.entries.topics(
             mode_of(puzzle_kind), last, has_puzzles(state, puzzle_kind) ? most : 0)) {
        if (auto puzzle = of_day(state, puzzle_kind, topic)) {
            found.push_back(*std::move(puzzle));
        }
    }
    return found;
}

std::optional<Puzzle> Puzzle::recall(const ReadTransaction& state, const chess::Position& position,
                                     PuzzleKind puzzle_kind) {
    const auto start = without_counters(position);
    Puzzle proved{start, puzzle_kind};
    auto row = state.store.database.query(
        "SELECT moves, answer FROM puzzle_proofs WHERE kind = ? AND fen = ?",
        modes::name(puzzle_kind), start.fen());
    return row.next(proved.moves, proved.remembered_answer) ? proved
                                                            : puzzle_at(start, puzzle_kind);
}

void Puzzle::remember(store::Store& store) const {
    if (remembered_answer.empty()) {
        store.database.run("REPLACE INTO puzzle_proofs VALUES (?, ?, ?, ?)",
                           modes::name(puzzle_kind), position.fen(), moves, answer());
    }
}

bool Puzzle::is_past(const ReadTransaction& state) const {
    return state.store.entries.topics(mode_of(puzzle_kind), last_puzzle_day(state), 1) !=
           std::vector{day};
}

chess::Game Puzzle::solution() const {
    chess::Game game{position};
    while (const auto left = goal().fewest_moves(game.position(), moves_left(*this, game))) {
        const auto from = game.position();
        const auto legal = from.legal_moves();
        game.play(*std::ranges::find_if(
            legal, [&](chess::Move move) { return goal().is_forced_by(from, move, *left); }));
        const auto defence = goal().best_defence(game.position(), *left - 1);
        if (!defence) {
            break;
        }
        game.play(*defence);
    }
    return game;
}

std::string Puzzle::answer() const {
    return remembered_answer.empty() ? hive::spell_moves(solution()) : remembered_answer;
}

std::optional<Puzzle> puzzle_at(const chess::Position& position, PuzzleKind puzzle_kind, int most) {
    const auto moves = Goal{puzzle_kind, position}.fewest_moves(position, most);
    return moves ? std::optional{Puzzle{without_counters(position), puzzle_kind, *moves}}
                 : std::nullopt;
}

std::vector<std::string_view> moves_in(std::string_view typed) {
    std::vector<std::string_view> found;
    for (auto word : words(typed)) {
        word = word.substr(0, word.find_last_not_of(",;") + 1);
        const auto after_number = std::min(word.find_first_not_of("123456789"), word.size());
        word.remove_prefix(std::min(word.find_first_not_of(".…", after_number), word.size()));
        if (!word.empty()) {
            found.push_back(word);
        }
    }
    return found;
}

// A move that is legal but wrong is not taken for a fresh start, unless that solves the puzzle.
Progress try_moves(const Puzzle& puzzle, const chess::Game& so_far, std::string_view typed) {
    const auto moves = moves_in(typed);
    const auto merit = [](const Progress& each) {
        return std::tuple{each.verdict, each.game.moves().size(), !each.refusal};
    };
    const auto best_from = [&](const chess::Game& start) -> Progress {
        const auto own = follow(puzzle, start, moves, false);
        const auto both = follow(puzzle, start, moves, true);
        return merit(both) > merit(own) ? both : own;
    };
    const Progress going_on = best_from(so_far);
    const Progress afresh = best_from(chess::Game{puzzle.position});
    const bool may_start_again =
        (going_on.refusal && going_on.refusal->kind == chess::MoveRefusal::Kind::Illegal) ||
        afresh.verdict == Verdict::Solved;
    return may_start_again && afresh.verdict > going_on.verdict ? afresh : going_on;
}

}  // namespace chesshive::modes
