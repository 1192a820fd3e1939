#include "node/sync/intake.hpp"

#include <fmt/core.h>

#include "hive/wire.hpp"
#include "node/sync/catching_up.hpp"
#include "node/sync/quota.hpp"
#include "store/limits.hpp"

namespace chesshive::node {
namespace {

namespace slot = store::slot;

constexpr const char* false_signature = "the signature is false";

bool is_trusted(const ReadTransaction& state, const hive::Event& event) {
    return state.is_from_arbiter(event) || state.counts(event);
}

bool is_kept(const ReadTransaction& state, const hive::Event& event) {
    const auto* const entry = event.as<hive::Entry>();
    return entry != nullptr ? state.settings.knows(entry->mode) : event.is_logged();
}

// A member's charter or seal waits, in case that member becomes the arbiter.
Result<Novelty> keep(WriteTransaction& update, const hive::Event& event) {
    if (update.store.events.contains(event.id)) {
        return Novelty::Known;
    }
    if (!event.is_a_players() && !is_trusted(update, event)) {
        return Error{"a charter or seal is not signed by the arbiter"};
    }
    if (const auto quota = check_quota(update, event); !quota) {
        return quota.error();
    }
    if (!update.record(event)) {
        return Error{fmt::format("too many events that do not count are waiting; this is from {}",
                                 event.node.text())};
    }
    if (event.key && update.keys.find(*event.key) != nullptr && !is_catching_up(update)) {
        begin_catching_up(update);
    }
    return Novelty::New;
}

void record_sender(WriteTransaction& update, const hive::Event& event) {
    auto& slots = update.store.slots;
    if (!is_trusted(update, event) || event.node == update.address()) {
        return;
    }
    update.hear(event);
    if (event.nonce && update.is_from_arbiter(event)) {
        slots.set(slot::nonce, *event.nonce);
    } else if (event.nonce && update.is_arbiter() && event.nonce == slots.get(slot::nonce)) {
        slots.set(slot::nonce_echoed, true);
    }
}

void take_join(WriteTransaction& update, const hive::Event& event) {
    const auto* const member = update.charter() ? update.charter()->member(event.node) : nullptr;
    if (member != nullptr && member->key == event.key) {
        return;
    }
    const bool is_new =
        update.store.peers.add_applicant({event.node, event.key.value(), update.now});
    const bool is_enrolled =
        update.settings.open_enrolment && !update.store.events.was_chartered(event.node);
    if (is_new && update.is_arbiter() && !is_enrolled) {
        update.node.log.warn(fmt::format(
            "{0} asks to {1} with the key {2}. Compare that with its sysop, then: chesshive admit "
            "{0}",
            event.node.text(), member != nullptr ? "CHANGE ITS KEY, and to sign" : "join",
            fingerprint(*event.key)));
    }
}

void take_sync(WriteTransaction& update, const hive::Event& event, const hive::Sync& sync) {
    for (const auto& relayed : sync.events) {
        if (const auto taken = receive_relayed(update, relayed); !taken) {
            update.node.log.info(fmt::format("ignored an event relayed by {}: {}",
                                             event.node.text(), taken.error().message));
        }
    }
    if (sync.report && is_trusted(update, event) && event.node != update.address() &&
        !update.store.peers.record_report(event.node, *sync.report, update.now)) {
        update.node.log.info(fmt::format("ignored a report from {}: it is longer than {} bytes",
                                         event.node.text(), store::limits::report_bytes));
    }
}

Body with_authenticity(Result<hive::Event> event) {
    const bool is_true = event && is_authentic(*event);
    return {std::move(event), is_true};
}

enum class Parts { Allowed, Refused };

Result<Novelty> receive(WriteTransaction& update, const Body& body, Parts parts) {
    const auto& event = body.event;
    if (!event) {
        return event.error();
    }
    if (!body.is_authentic) {
        return Error{false_signature};
    }
    if (is_kept(update, *event)) {
        auto kept = keep(update, *event);
        if (kept && *kept == Novelty::New && parts == Parts::Allowed) {
            record_sender(update, *event);
        }
        return kept;
    }
    const auto* const part = event->as<hive::Part>();
    if (part != nullptr && (parts == Parts::Refused || !is_trusted(update, *event))) {
        return Error{"a part is not from a member, or holds another part"};
    }
    if (!update.store.mail.mark_seen(event->id)) {
        return Novelty::Known;
    }
    if (const auto* const sync = event->as<hive::Sync>()) {
        take_sync(update, *event, *sync);
    } else if (event->as<hive::Join>() != nullptr) {
        take_join(update, *event);
    }
    record_sender(update, *event);
    const auto whole = part ? update.store.peers.add_part(event->node, *part) : std::nullopt;
    if (whole && hive::hash(*whole) != part->whole) {
        return Error{"the parts do not make the event that they name"};
    }
    return whole ? receive(update, with_authenticity(hive::read_event(*whole, update.pin().hive)),
                           Parts::Refused)
                 : Novelty::New;
}

}  // namespace

bool is_meant_for_a_hive(std::string_view text) {
    const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
    return has("\"hive\"") || has("\"board_fen\"");
}

Body read_body(std::string_view text, const hive::HiveId& hive, std::optional<Address> origin) {
    if (text.size() > longest_body) {
        return {Error{fmt::format("the body is longer than {} bytes", longest_body)}};
    }
    return with_authenticity(hive::read_event(text, hive, origin));
}

Result<Novelty> receive_body(WriteTransaction& update, const Body& body) {
    return receive(update, body, Parts::Allowed);
}

Result<Novelty> receive_relayed(WriteTransaction& update, std::string_view text) {
    const auto event = hive::read_event(text, update.pin().hive);
    if (!event) {
        return event.error();
    }
    // Most are known, and a signature costs more than all the rest.
    if (!is_kept(update, *event) || update.store.events.contains(event->id)) {
        return Novelty::Known;
    }
    return is_authentic(*event) ? keep(update, *event) : Error{false_signature};
}

}  // namespace chesshive::node
