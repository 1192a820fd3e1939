#include "simulator/hub.hpp"

#include <algorithm>

#include "hive/limits.hpp"

namespace chesshive::sim {

void Hub::upload(Station& from) {
    if (!from.can_send || from.is_mailer_dead) {
        return;
    }
    for (const auto& sent : std::exchange(from.mailbox.outbox, {})) {
        const auto packet = *ftn::read_packet(sent.packet);
        for (const auto& packed : packet.messages) {
            auto message = read_message(packed, packet.header, ftn::Charset::cp437());
            if (!message.area) {
                netmail.push_back(std::move(message));
                continue;
            }
            if (message.text.size() > hive::limits::body_bytes || !is_ascii(message.text)) {
                throw std::runtime_error{"a body is too long, or not ASCII: " + message.subject};
            }
            ++echo_messages;
            if (reader) {
                reader(message);
            }
            spread(from, pack_message(packed));
        }
    }
}

void Hub::spread(const Station& from, const std::string& packed) {
    if (happens(faults.loss_at_source)) {
        return;
    }
    for (const auto& to : stations_) {
        if (&to == &from || to.side != from.side || happens(faults.loss)) {
            continue;
        }
        held_[to.address()].emplace(within(faults.delay), packed);
        if (happens(faults.duplicates)) {
            held_[to.address()].emplace(within(std::chrono::days{1}), packed);
        }
    }
}

void Hub::download(Station& to) {
    auto& held = held_[to.address()];
    const auto due = to.can_receive && !to.is_mailer_dead ? held.upper_bound(now_) : held.begin();
    std::string messages;
    for (auto each = held.begin(); each != due; each = held.erase(each)) {
        messages += each->second;
    }
    if (!messages.empty()) {
        to.mailbox.deliver(ftn::write_packet({hub_address, to.address()}, now_, messages));
    }
}

void Hub::hold(const Station& to, const ftn::PackedMessage& message) {
    held_[to.address()].emplace(now_, pack_message(message));
}

bool Hub::is_empty() const {
    return std::ranges::all_of(held_, [](const auto& each) { return each.second.empty(); });
}

}  // namespace chesshive::sim
