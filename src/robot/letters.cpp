#include "robot/letters.hpp"

#include "base/text.hpp"
#include "robot/recall.hpp"

namespace chesshive::robot {

std::string subject_of(const commands::Reply& reply, const std::string& otherwise) {
    const auto board = only_board(reply.shown);
    if (!board) {
        return reply.templates.phrase(otherwise);
    }
    const std::string label =
        render::move_label(reply.state.game(board->game).value().nominal(board->ply));
    return reply.templates.phrase(
        "subject.board", render::View{}.set("game", board->game.text()).set("label", label));
}

void send_letter(node::Update& update, const ftn::Recipient& recipient,
                 const commands::Reply& reply, node::Letter letter) {
    letter.text = wrap(letter.text, render::columns);
    letter.has_ansi = letter.text.find('\x1B') != std::string::npos;
    update.store.carbons.add(send_netmail(update, recipient, letter), reply.player.key(),
                             carbon_of(letter.subject, letter.text, reply.shown));
}

// Whatever a header once said, it goes to the player's own address.
void send_unasked(node::Update& update, const hive::Player& addressee,
                  const store::Contact& contact, const commands::Reply& reply,
                  std::string subject) {
    const Address address = present_address(update.settings, addressee.address);
    ftn::Recipient recipient{
        addressee.name, address,
        ftn::Charset::parse(contact.charset.value_or("")).value_or(ftn::Charset::utf8())};
    if (contact.gateway) {
        recipient.gateway = {address, *contact.gateway, contact.gated_address.value_or("")};
    }
    send_letter(update, recipient, reply, {std::move(subject), join(reply.paragraphs, "\n\n")});
}

}  // namespace chesshive::robot
