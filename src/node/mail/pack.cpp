#include "node/mail/pack.hpp"

#include <fmt/core.h>

#include "node/usable_time.hpp"

namespace chesshive::node {
namespace {

// Mail that is set aside is left as it came, from its link to us.
void set_aside(Node& node, const store::OutgoingPacket& outgoing, const ftn::Link* link) {
    const ftn::PacketHeader header{outgoing.link, node.settings.links.facing(outgoing.link),
                                   link ? link->password : ""};
    node.mailbox.set_aside(outgoing.serial,
                           write_packet(header, outgoing.packed_at, outgoing.messages));
    if (!outgoing.set_aside) {
        node.log.warn(fmt::format("{} is no longer a link, so the mail for it is set aside",
                                  outgoing.link.text()));
    }
}

// False if the link's outbound is busy.
bool hand_over(Node& node, const store::OutgoingPacket& outgoing, const ftn::Link& link) {
    return node.mailbox.send(
        link.address, outgoing.serial,
        ftn::write_packet({node.settings.links.facing(link.address), link.address, link.password},
                          outgoing.packed_at, outgoing.messages));
}

}  // namespace

void make_outgoing_packets(WriteTransaction& update) {
    while (update.store.mail.has_loose_messages()) {
        update.store.mail.make_outgoing_packet(update.next_serial(), update.now);
    }
}

int send_outgoing_packets(Node& node) {
    auto& mail = node.store.mail;
    if (mail.queued() == 0) {
        return 0;
    }
    // The write lock keeps a live player's process from writing the same packets at once.
    store::Transaction transaction{node.store.database, store::Transaction::Kind::Write};
    int sent = 0;
    for (auto outgoing = mail.next_outgoing_packet({}); outgoing;
         outgoing = mail.next_outgoing_packet(outgoing->serial)) {
        const auto* const link = node.settings.links.find(outgoing->link);
        bool is_written = false;
        if (outgoing->set_aside || link == nullptr) {
            is_written = node.problems.attempt("aside", [&] { set_aside(node, *outgoing, link); });
        } else {
            node.problems.attempt(link->address.text(),
                                  [&] { is_written = hand_over(node, *outgoing, *link); });
            if (is_written) {
                node.log.info(fmt::format("packed {:08x}.pkt for {}", outgoing->serial,
                                          link->address.text()));
                ++sent;
                if (link == node.settings.links.all.data()) {
                    watch_packet(node.store.slots, outgoing->serial);
                }
            }
        }
        if (is_written) {
            mail.forget_sent_packet(outgoing->serial);
        }
    }
    transaction.commit();
    return sent;
}

int pack(Node& node) {
    WriteTransaction update{node};
    make_outgoing_packets(update);
    update.commit();
    return send_outgoing_packets(node);
}

}  // namespace chesshive::node
