// What the engine has said of games, and how often it has failed on them.
#include "base/text.hpp"
#include "modes/analysis/analysis.hpp"

namespace chesshive::modes {
namespace {

// `fen` is a game's last position, by which its evaluations are known to be of the line as it is.
constexpr const char* first_analysis_tables = R"(
CREATE TABLE analyses (game INTEGER PRIMARY KEY, fen TEXT NOT NULL, is_done INTEGER NOT NULL);
CREATE TABLE evaluations (
    game INTEGER, plies INTEGER, centipawns INTEGER NOT NULL, best TEXT NOT NULL, mate INTEGER,
    is_scored INTEGER NOT NULL, sequel TEXT NOT NULL, PRIMARY KEY (game, plies)) WITHOUT ROWID;
CREATE TABLE analysis_setbacks (game INTEGER PRIMARY KEY, count INTEGER NOT NULL);
)";

// A memo is the last position, then a line for each evaluation: centipawns, the best move, who
// mates or "?" for no score, and the sequel.
void carry_analyses_over(Database& database, std::string_view kind) {
    for (const auto& [key, memo] : take_memos(database, kind)) {
        const auto game = GameId::parse(key);
        const auto [fen, lines] = cut(memo, '\n');
        database.run("REPLACE INTO analyses VALUES (?, ?, ?)", game, fen, kind == "analysed");
        for (int plies = 0; const auto line : split(lines, '\n')) {
            auto fields = split(line, ' ');
            fields.resize(std::max<std::size_t>(fields.size(), 3));
            database.run("REPLACE INTO evaluations VALUES (?, ?, ?, ?, ?, ?, ?)", game, plies++,
                         parse_number<int>(fields[0]).value_or(0), fields[1],
                         parse_number<int>(fields[2]), fields[2] != "?",
                         join({fields.begin() + 3, fields.end()}, " "));
        }
    }
}

void create_analysis_tables(Database& database) {
    database.run_script(first_analysis_tables);
    carry_analyses_over(database, "analysing");
    carry_analyses_over(database, "analysed");
    for (const auto& [game, count] : take_memos(database, "analysis-setbacks")) {
        database.run("INSERT INTO analysis_setbacks VALUES (?, ?)", GameId::parse(game), count);
    }
    for (const auto& [mode, day] : take_memos(database, "warned")) {
        database.run("REPLACE INTO notes VALUES ('analysis.warned', ?)",
                     utc_day(parse_time(day + "T00:00:00Z").value()));
    }
}

}  // namespace

std::vector<store::LocalTables> Analysis::local_tables() const {
    return {store::LocalTables{"analysis", {create_analysis_tables}}};
}

}  // namespace chesshive::modes
