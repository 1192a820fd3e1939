#include "node/sync/sync.hpp"

#include "hive/wire.hpp"
#include "node/sync/repair.hpp"

namespace chesshive::node {
namespace {

// What is left of a body beside a sync's own fields and its line breaks.
constexpr std::size_t payload_bytes = 13'500;
constexpr int most_messages = 3;

std::size_t size_of(const hive::Record& event) {
    constexpr std::size_t signature_bytes = 107;
    return event.text.size() + signature_bytes;
}

Audience links_without_a_waiting_sync(const WriteTransaction& update) {
    Audience audience{update.settings.links, store::Purpose::Sync};
    std::erase_if(audience.links.all, [&](const ftn::Link& link) {
        const auto packet = update.store.mail.sync_packet(link.address);
        return update.store.mail.has_queued_sync(link.address) ||
               (packet && update.node.mailbox.is_unsent(link.address, *packet));
    });
    return audience;
}

}  // namespace

Relay::Relay(WriteTransaction& update, Audience audience, std::optional<hive::Report> report)
    : update_(update),
      audience_(std::move(audience)),
      sync_{std::move(report)},
      bytes_(sync_.report ? write_report(*sync_.report).size() : 0) {}

bool Relay::has_room_for(const hive::Record& event) const {
    return bytes_ + size_of(event) <= payload_bytes;
}

void Relay::add(const hive::Record& event) {
    if (size_of(event) > payload_bytes) {
        sent_ += send(update_, event, hive::subject(hive::Sync{}, update_.address()), audience_);
        return;
    }
    if (!has_room_for(event)) {
        finish();
    }
    sync_.events.push_back(compact_form(event));
    bytes_ += size_of(event);
}

void Relay::finish() {
    if (bytes_ > 0) {
        const hive::Statement statement{std::exchange(sync_, {})};
        sent_ += send(update_, sign(update_, statement, update_.signing_key()),
                      subject(statement, update_.address()), audience_);
        bytes_ = 0;
    }
}

void send_sync(WriteTransaction& update) {
    auto audience = links_without_a_waiting_sync(update);
    if (audience.links.all.empty()) {
        return;
    }
    update.settle();
    const Repairs repairs = plan_repairs(update);
    Relay relay{update, std::move(audience), own_report(update)};
    for (const auto seq : repairs.needed) {
        const auto event = update.store.events.at(seq);
        if (relay.messages() < most_messages || relay.has_room_for(event)) {
            relay.add(event);
        }
    }
    for (const auto seq : repairs.spare) {
        if (const auto event = update.store.events.at(seq); relay.has_room_for(event)) {
            relay.add(event);
        }
    }
    relay.finish();
    update.store.peers.mark_reports_answered();
    update.store.slots.set(store::slot::sync_due, false);
}

}  // namespace chesshive::node
