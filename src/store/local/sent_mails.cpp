#include "store/local/sent_mails.hpp"

namespace chesshive::store {
namespace {

// Far more than are sent in the life of a move. The words take room, and so go sooner.
constexpr int sent_mails_kept = 20'000;
constexpr int sent_mails_with_words = 5'000;

std::vector<SentMail> read_sent_mails(Rows rows) {
    std::vector<SentMail> found;
    std::string boards;
    std::optional<std::string> command;
    std::optional<std::string> fen;
    for (SentMail each; rows.next(each.subject, each.words, boards, command, fen);) {
        each.showing = {read_boards(boards), command && fen
                                                 ? std::optional{PuzzlePrompt{*command, *fen}}
                                                 : std::nullopt};
        found.push_back(each);
    }
    return found;
}

}  // namespace

void SentMails::add(std::string_view msgid, std::string_view person, const SentMail& sent_mail) {
    const auto& prompt = sent_mail.showing.prompt;
    database_.run("REPLACE INTO sent_mails VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", msgid, person,
                  sent_mail.subject, sent_mail.words, spell(sent_mail.showing.boards),
                  prompt ? std::optional{prompt->command} : std::nullopt,
                  prompt ? std::optional{prompt->fen} : std::nullopt);
    const auto seq = database_.last_row();
    database_.run("UPDATE sent_mails SET words = '' WHERE seq = ?", seq - sent_mails_with_words);
    database_.run("DELETE FROM sent_mails WHERE seq <= ?", seq - sent_mails_kept);
}

void SentMails::hand_over(const std::string& person, const std::string& to) {
    database_.run("UPDATE sent_mails SET person = ? WHERE person = ?", to, person);
}

std::optional<SentMail> SentMails::find(std::string_view msgid) const {
    const auto found = read_sent_mails(database_.query(
        "SELECT subject, words, boards, command, fen FROM sent_mails WHERE msgid = ?", msgid));
    return found.empty() ? std::nullopt : std::optional{found.front()};
}

std::vector<SentMail> SentMails::latest(std::string_view person, int most) const {
    return read_sent_mails(database_.query(
        "SELECT subject, words, boards, command, fen FROM sent_mails WHERE person = ? "
        "ORDER BY seq DESC LIMIT ?",
        person, most));
}

}  // namespace chesshive::store
