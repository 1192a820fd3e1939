// What a node keeps of puzzles for itself: attempts, proofs, and the games that it has searched.
#include "base/text.hpp"
#include "modes/puzzle/puzzles.hpp"

namespace chesshive::modes {
namespace {

// A kind is `mate` or `piece`. An attempt's moves are in UCI.
constexpr const char* first_puzzle_tables = R"(
CREATE TABLE puzzle_attempts (
    kind TEXT, person TEXT, puzzle TEXT NOT NULL, moves TEXT NOT NULL,
    PRIMARY KEY (kind, person)) WITHOUT ROWID;
CREATE TABLE puzzle_proofs (
    kind TEXT, fen TEXT, moves INTEGER NOT NULL, answer TEXT NOT NULL,
    PRIMARY KEY (kind, fen)) WITHOUT ROWID;
CREATE TABLE puzzle_searches (kind TEXT, game INTEGER, PRIMARY KEY (kind, game)) WITHOUT ROWID;
)";

void create_puzzle_tables(Database& database) {
    database.run_script(first_puzzle_tables);
    for (const auto& [kind, memo] : {std::pair{"mate", "solving"}, {"piece", "piece-solving"}}) {
        for (const auto& [person, text] : take_memos(database, memo)) {
            const auto [puzzle, moves] = cut(text, ' ');
            database.run("INSERT INTO puzzle_attempts VALUES (?, ?, ?, ?)", kind, person, puzzle,
                         moves);
        }
    }
    for (const auto& [key, nothing] : take_memos(database, "mined")) {
        const bool is_piece = key.starts_with("piece-");
        database.run("INSERT INTO puzzle_searches VALUES (?, ?)", is_piece ? "piece" : "mate",
                     GameId::parse(is_piece ? cut(key, '-').second : key));
    }
}

}  // namespace

std::vector<store::LocalTables> DailyPuzzles::local_tables() const {
    return {store::LocalTables{"puzzles", {create_puzzle_tables}}};
}

}  // namespace chesshive::modes
