#include "store/local/bookmarks.hpp"

namespace chesshive::store {

std::optional<Bookmark> Bookmarks::find(const std::string& person, Channel channel) const {
    Bookmark found;
    std::string boards;
    auto row = database_.query(
        "SELECT event, ending, boards FROM bookmarks WHERE person = ? AND channel = ?", person,
        channel);
    if (!row.next(found.event, found.ending, boards)) {
        return std::nullopt;
    }
    found.boards = read_boards(boards);
    return found;
}

void Bookmarks::set(const std::string& person, Channel channel, const Bookmark& bookmark) {
    database_.run("REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?)", person, channel, bookmark.event,
                  bookmark.ending, spell(bookmark.boards));
}

void Bookmarks::remove(const std::string& person, Channel channel) {
    database_.run("DELETE FROM bookmarks WHERE person = ? AND channel = ?", person, channel);
}

void Bookmarks::hand_over(const std::string& person, const std::string& to) {
    database_.run("UPDATE OR IGNORE bookmarks SET person = ? WHERE person = ?", to, person);
    database_.run("DELETE FROM bookmarks WHERE person = ?", person);
}

std::vector<std::string> Bookmarks::behind(Channel channel, Seq event) const {
    return database_.column<std::string>(
        "SELECT person FROM bookmarks WHERE channel = ? AND event < ?", channel, event);
}

void Bookmarks::note_call(const std::string& person, Time time, std::optional<GameId> game) {
    database_.run(
        "INSERT INTO calls VALUES (?1, ?2, ?3) "
        "ON CONFLICT DO UPDATE SET time = ?2, game = coalesce(?3, game)",
        person, time, game);
}

std::optional<Time> Bookmarks::last_call(const std::string& person) const {
    return database_.first<Time>("SELECT time FROM calls WHERE person = ?", person);
}

std::optional<GameId> Bookmarks::last_game(const std::string& person) const {
    return database_.first<GameId>("SELECT game FROM calls WHERE person = ? AND game NOTNULL",
                                   person);
}

}  // namespace chesshive::store
