#include "modes/puzzle/mining.hpp"

#include <fmt/core.h>

#include <fstream>

#include "base/text.hpp"
#include "engine/pgn.hpp"
#include "node/games/entries.hpp"
#include "render/templates.hpp"

namespace chesshive::modes {
namespace {

// These bound a day's search to a fraction of a second.
constexpr int recent_games = 20;
constexpr int hive_games_a_day = 3;
constexpr int file_games_a_day = 150;
constexpr std::size_t last_positions = 6;
constexpr std::size_t first_positions = 120;
constexpr std::size_t file_bytes_a_day = 256 * std::size_t{1024};

constexpr std::size_t for_practice = 6;
constexpr std::size_t source_bytes = 120;

bool was_posted(const ReadTransaction& state, const Puzzle& puzzle) {
    return state.store.entries.has_value(mode_of(puzzle.puzzle_kind), puzzle.position.fen());
}

// Whether a puzzle is a good one of winning a piece: it takes more than a capture, has one first
// move, and is no mate or promotion in disguise.
bool is_worth_posing(const Puzzle& piece_puzzle) {
    const auto& position = piece_puzzle.position;
    const auto is_right = [&](chess::Move move) {
        return piece_puzzle.goal().is_forced_by(position, move, piece_puzzle.moves);
    };
    if (piece_puzzle.moves < 2 || position.in_check() ||
        std::ranges::count_if(position.legal_moves(), is_right) != 1) {
        return false;
    }
    const auto solution = piece_puzzle.solution();
    return solution.status() == chess::Status::Active &&
           std::ranges::none_of(solution.moves(),
                                [](chess::Move move) { return move.promotion().has_value(); }) &&
           !puzzle_at(position, PuzzleKind::Mate);
}

// The longest near the game's end.
std::optional<Puzzle> mate_in(const chess::Game& game) {
    std::optional<Puzzle> best;
    const std::size_t plies = game.moves().size();
    for (std::size_t ply = plies - std::min(plies, last_positions); ply <= plies; ++ply) {
        if (auto found = puzzle_at(game.position_before(ply));
            found && (!best || found->moves > best->moves)) {
            best = std::move(found);
        }
    }
    return best;
}

// The first that is not in the middle of an exchange. A whole game can be searched only two deep.
std::optional<Puzzle> piece_in(const chess::Game& game) {
    for (std::size_t ply = 1; ply <= std::min(game.moves().size(), first_positions); ++ply) {
        if (!game.position_before(ply - 1).is_capture(game.moves()[ply - 1])) {
            if (auto found = puzzle_at(game.position_before(ply), PuzzleKind::Piece, 2);
                found && is_worth_posing(*found)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

// A game that starts from a set position is taken for a puzzle as it stands.
std::optional<Puzzle> puzzle_in(const chess::Game& game, PuzzleKind puzzle_kind) {
    const auto& start = game.position_before(0);
    if (auto set =
            start == chess::Position::initial() ? std::nullopt : puzzle_at(start, puzzle_kind);
        set && (puzzle_kind == PuzzleKind::Mate || is_worth_posing(*set))) {
        return set;
    }
    return puzzle_kind == PuzzleKind::Mate ? mate_in(game) : piece_in(game);
}

std::optional<Puzzle> from_the_hive(WriteTransaction& update, PuzzleKind puzzle_kind) {
    int searched = 0;
    for (const auto game : update.store.games.latest_ended(recent_games)) {
        if (!is_past_changing(update, game) ||
            update.store.database.run("INSERT OR IGNORE INTO puzzle_searches VALUES (?, ?)",
                                      name(puzzle_kind), game) == 0) {
            continue;
        }
        if (auto found = puzzle_in(update.game(game)->replay(), puzzle_kind);
            found && !was_posted(update, *found)) {
            found->source = "game " + game.text();
            return found;
        }
        if (++searched == hive_games_a_day) {
            break;
        }
    }
    return std::nullopt;
}

// Of a large file, a part from anywhere in it that begins with a game.
std::string excerpt_of(node::Node& node, const Path& file) {
    std::error_code error;
    const auto size = file_size(file, error);
    std::ifstream stream{file, std::ios::binary};
    if (error || !stream) {
        node.log.warn(fmt::format("puzzle_file: {} cannot be read, so today's puzzle is built in",
                                  file.string()));
        return "";
    }
    const auto offset = size > file_bytes_a_day ? node.random() % (size - file_bytes_a_day / 4) : 0;
    std::string text(file_bytes_a_day, ' ');
    stream.seekg(static_cast<std::streamoff>(offset)).read(text.data(), std::ssize(text));
    return text.substr(offset == 0 ? 0 : std::min(text.find("[Event "), text.size()));
}

std::optional<Puzzle> from_a_file(WriteTransaction& update, PuzzleKind puzzle_kind,
                                  const Path& file) {
    const std::string text = excerpt_of(update.node, file);
    std::vector<chess::PgnGame> games;
    for (chess::PgnReader reader{text}; auto record = reader.next();) {
        if (*record) {
            games.push_back(std::move(**record));
        }
    }
    const std::size_t first = games.size() > file_games_a_day ? update.random() : 0;
    for (std::size_t count = 0; count < std::min<std::size_t>(games.size(), file_games_a_day);
         ++count) {
        const auto& record = games[(first + count) % games.size()];
        chess::Game game{record.start};
        for (const auto& each : record.moves) {
            game.play(each.move);
        }
        if (auto found = puzzle_in(game, puzzle_kind); found && !was_posted(update, *found)) {
            const bool has_players =
                record.tag("White").size() > 1 && record.tag("Black").size() > 1;
            const auto players =
                fmt::format("{} against {}", record.tag("White"), record.tag("Black"));
            found->source = has_players ? tidy(clamp_bytes(tidy(players), source_bytes)) : "";
            return found;
        }
    }
    return std::nullopt;
}

// They are not proved here, so they have no number of moves yet.
std::vector<Puzzle> own_positions(PuzzleKind puzzle_kind) {
    const std::string text = Templates{}.file(std::string{mode_of(puzzle_kind)} + ".txt");
    std::vector<Puzzle> positions;
    for (const auto line : split(trim(text), '\n')) {
        if (!line.starts_with('#')) {
            positions.push_back({*chess::Position::from_fen(line), puzzle_kind});
        }
    }
    return positions;
}

// When all have been posted, they come round again.
Puzzle from_our_own(const ReadTransaction& state, PuzzleKind puzzle_kind) {
    const auto all = own_positions(puzzle_kind);
    const auto daily = std::span{all}.subspan(for_practice);
    const auto fresh =
        std::ranges::find_if(daily, [&](const auto& each) { return !was_posted(state, each); });
    const auto today = utc_day(state.now).time_since_epoch().count();
    const auto& chosen = fresh != daily.end() ? *fresh : daily[today % daily.size()];
    return puzzle_at(chosen.position, puzzle_kind).value();
}

}  // namespace

Puzzle find_puzzle(WriteTransaction& update, PuzzleKind puzzle_kind,
                   const std::optional<Path>& file) {
    auto found = from_the_hive(update, puzzle_kind);
    if (!found && file) {
        found = from_a_file(update, puzzle_kind, *file);
    }
    return found ? *std::move(found) : from_our_own(update, puzzle_kind);
}

std::vector<Puzzle> practice_puzzles(const ReadTransaction& state) {
    std::vector<Puzzle> puzzles;
    for (const auto puzzle_kind : puzzle_kinds) {
        const auto all = own_positions(puzzle_kind);
        for (const auto& each : std::span{all}.first(for_practice)) {
            auto& puzzle =
                puzzles.emplace_back(Puzzle::recall(state, each.position, puzzle_kind).value());
            puzzle.day = puzzle.name = fmt::format("practice-{}", puzzles.size());
        }
    }
    return puzzles;
}

}  // namespace chesshive::modes
