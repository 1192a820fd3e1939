#include "node/pack.hpp"

#include <fmt/core.h>

namespace chesshive::node {
namespace {

// Mail that is set aside is left as it came, from its link to us.
void set_aside(Node& node, const store::Parcel& parcel, const ftn::Link* link) {
    const ftn::PacketHeader header{parcel.link, node.settings.links.facing(parcel.link),
                                   link ? link->password : ""};
    node.mailbox.set_aside(parcel.serial, write_packet(header, parcel.packed_at, parcel.messages));
    if (!parcel.set_aside) {
        node.log.warn(fmt::format("{} is no longer a link, so the mail for it is set aside",
                                  parcel.link.text()));
    }
}

// False if the link's outbound is busy.
bool hand_over(Node& node, const store::Parcel& parcel, const ftn::Link& link) {
    return node.mailbox.send(
        link.address, parcel.serial,
        ftn::write_packet({node.settings.links.facing(link.address), link.address, link.password},
                          parcel.packed_at, parcel.messages));
}

}  // namespace

void make_parcels(Update& update) {
    while (update.store.mail.has_loose_messages()) {
        update.store.mail.make_parcel(update.next_serial(), update.now);
    }
}

int send_parcels(Node& node) {
    auto& mail = node.store.mail;
    if (mail.queued() == 0) {
        return 0;
    }
    // The write lock keeps a live player's process from writing the same packets at once.
    store::Transaction transaction{node.store.database, store::Transaction::Kind::Write};
    std::vector<std::uint32_t> written;
    int sent = 0;
    for (auto parcel = mail.next_parcel({}); parcel; parcel = mail.next_parcel(parcel->serial)) {
        const auto* const link = node.settings.links.find(parcel->link);
        bool is_written = false;
        if (parcel->set_aside || link == nullptr) {
            is_written = node.problems.attempt("aside", [&] { set_aside(node, *parcel, link); });
        } else {
            node.problems.attempt(link->address.text(),
                                  [&] { is_written = hand_over(node, *parcel, *link); });
            if (is_written) {
                node.log.info(
                    fmt::format("packed {:08x}.pkt for {}", parcel->serial, link->address.text()));
                ++sent;
            }
        }
        if (is_written) {
            written.push_back(parcel->serial);
        }
    }
    mail.strike_off_parcels(written);
    transaction.commit();
    return sent;
}

void pack(Node& node) {
    Update update{node};
    make_parcels(update);
    update.commit();
    send_parcels(node);
}

}  // namespace chesshive::node
