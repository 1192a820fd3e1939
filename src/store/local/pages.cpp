#include "store/local/pages.hpp"

namespace chesshive::store {

bool Pages::record_game(GameId game, std::string_view opening, bool has_ended) {
    return database_.run(
               "INSERT INTO game_pages VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE "
               "SET opening = ?2, has_ended = ?3 WHERE opening != ?2 OR has_ended OR ?3",
               game, opening, has_ended) > 0;
}

void Pages::forget_game(GameId game) {
    database_.run("DELETE FROM game_pages WHERE game = ?", game);
}

std::string Pages::opening(GameId game) const {
    return database_.first<std::string>("SELECT opening FROM game_pages WHERE game = ?", game)
        .value_or("");
}

std::optional<std::string> Pages::openings(std::string_view edition) const {
    return database_.first<std::string>("SELECT list FROM openings WHERE edition = ?", edition);
}

void Pages::keep_openings(std::string_view edition, std::string_view list) {
    database_.run("REPLACE INTO openings (rowid, edition, list) VALUES (1, ?, ?)", edition, list);
}

bool Pages::is_published(std::string_view name, std::string_view contents) const {
    return database_
        .query("SELECT 1 FROM published WHERE name = ? AND contents = ?", name, contents)
        .next();
}

void Pages::record_published(std::string_view name, std::string_view contents) {
    database_.run("REPLACE INTO published VALUES (?, ?)", name, contents);
}

void Pages::forget_published(std::string_view name) {
    database_.run("DELETE FROM published WHERE name = ?", name);
}

void Pages::forget_all_published() {
    database_.run("DELETE FROM published");
}

void Pages::mark_archive_stale(GameId page) {
    database_.run("INSERT OR IGNORE INTO stale_archive VALUES (?)", page);
}

std::vector<GameId> Pages::take_stale_archive(int most) {
    return database_.column<GameId>(
        "DELETE FROM stale_archive WHERE page IN (SELECT page FROM stale_archive LIMIT ?) "
        "RETURNING page",
        most);
}

}  // namespace chesshive::store
