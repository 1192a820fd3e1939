#include "robot/letters.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/opponents.hpp"
#include "node/mail/addressing.hpp"
#include "node/mail/codes.hpp"
#include "robot/recall.hpp"

namespace chesshive::robot {

// A subject has 71 bytes, for its code, a move and the game too.
std::string name_in_a_subject(const commands::Reply& reply, GameId game) {
    constexpr std::size_t most_bytes = 18;
    return std::string{
        clamp_bytes(commands::Opponents{reply.state, reply.player}.name_in(game), most_bytes)};
}

std::string subject_of(const commands::Reply& reply, const std::string& otherwise) {
    const auto board = only_board(reply.shown);
    if (!board) {
        return reply.templates.phrase(otherwise);
    }
    const std::string label =
        render::move_label(reply.state.game(board->game).value().nominal(board->ply));
    return reply.templates.phrase("subject.board",
                                  {{"game", board->game.text()},
                                   {"label", label},
                                   {"opponent", name_in_a_subject(reply, board->game)}});
}

std::string send_letter(WriteTransaction& update, const ftn::Recipient& recipient,
                        const commands::Reply& reply, node::Letter letter) {
    letter.text = wrap(letter.text, render::columns);
    letter.has_ansi = letter.text.find('\x1B') != std::string::npos;
    const std::string label = reply.templates.phrase("robot.code");
    std::string msgid = send_with_code(update, recipient, letter, label);
    update.store.sent_mails.add(
        msgid, reply.player.key(),
        sent_mail_of(letter.subject, letter.text + '\n' + label, reply.shown));
    return msgid;
}

void send_unasked(WriteTransaction& update, const commands::Reply& reply, std::string subject) {
    send_letter(update, recipient_for(update, reply.player), reply,
                {std::move(subject), join(reply.paragraphs, "\n\n")});
}

}  // namespace chesshive::robot
