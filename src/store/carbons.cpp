#include "store/carbons.hpp"

namespace chesshive::store {
namespace {

// Far more than are sent in the life of a move. The words take room, and so go sooner.
constexpr int carbons_kept = 20'000;
constexpr int carbons_with_words = 5'000;

std::vector<Carbon> read_carbons(Rows rows) {
    std::vector<Carbon> found;
    std::string boards;
    std::optional<std::string> command;
    std::optional<std::string> fen;
    for (Carbon each; rows.next(each.subject, each.words, boards, command, fen);) {
        each.showing = {read_boards(boards),
                        command && fen ? std::optional{Riddle{*command, *fen}} : std::nullopt};
        found.push_back(each);
    }
    return found;
}

}  // namespace

void Carbons::add(std::string_view msgid, std::string_view person, const Carbon& carbon) {
    const auto& riddle = carbon.showing.riddle;
    database_.run("REPLACE INTO carbons VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", msgid, person,
                  carbon.subject, carbon.words, spell(carbon.showing.boards),
                  riddle ? std::optional{riddle->command} : std::nullopt,
                  riddle ? std::optional{riddle->fen} : std::nullopt);
    const auto seq = database_.last_row();
    database_.run("UPDATE carbons SET words = '' WHERE seq = ?", seq - carbons_with_words);
    database_.run("DELETE FROM carbons WHERE seq <= ?", seq - carbons_kept);
}

void Carbons::hand_over(const std::string& person, const std::string& to) {
    database_.run("UPDATE carbons SET person = ? WHERE person = ?", to, person);
}

std::optional<Carbon> Carbons::find(std::string_view msgid) const {
    const auto found = read_carbons(database_.query(
        "SELECT subject, words, boards, command, fen FROM carbons WHERE msgid = ?", msgid));
    return found.empty() ? std::nullopt : std::optional{found.front()};
}

std::vector<Carbon> Carbons::latest(std::string_view person, int most) const {
    return read_carbons(
        database_.query("SELECT subject, words, boards, command, fen FROM carbons WHERE person = ? "
                        "ORDER BY seq DESC LIMIT ?",
                        person, most));
}

}  // namespace chesshive::store
