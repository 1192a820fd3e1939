#include "node/intake.hpp"

#include <fmt/core.h>

#include "hive/wire.hpp"

namespace chesshive::node {
namespace {

namespace note = store::note;

Error false_signature() {
    return {"the signature is false"};
}

bool is_trusted(const State& state, const hive::Event& event) {
    return state.is_from_arbiter(event) || state.counts(event);
}

bool is_kept(const State& state, const hive::Event& event) {
    const auto* const entry = event.as<hive::Entry>();
    return entry != nullptr ? state.node.settings.knows(entry->mode) : event.is_logged();
}

// A member's charter or seal waits, in case that member becomes the arbiter.
Result<Novelty> keep(Ledger& ledger, const hive::Event& event) {
    if (ledger.store.events.contains(event.id)) {
        return Novelty::Known;
    }
    if (!event.is_a_players() && !is_trusted(ledger, event)) {
        return Error{"a charter or seal is not signed by the arbiter"};
    }
    if (!ledger.record(event)) {
        return Error{fmt::format("too many events that do not count are waiting; this is from {}",
                                 event.node.text())};
    }
    return Novelty::New;
}

void note_sender(Ledger& ledger, const hive::Event& event) {
    auto& notes = ledger.store.notes;
    if (!is_trusted(ledger, event) || event.node == ledger.node.address()) {
        return;
    }
    ledger.store.peers.note_heard(event.node, event.time, ledger.now);
    if (event.nonce && ledger.is_from_arbiter(event)) {
        notes.set(note::nonce, *event.nonce);
    } else if (event.nonce && ledger.is_arbiter() && event.nonce == notes.get(note::nonce)) {
        notes.set(note::nonce_echoed, true);
    }
}

void take_join(Ledger& ledger, const hive::Event& event) {
    const auto* const member = ledger.charter() ? ledger.charter()->member(event.node) : nullptr;
    if (member != nullptr && member->key == event.key) {
        return;
    }
    const bool is_new =
        ledger.store.peers.add_applicant({event.node, event.key.value(), ledger.now});
    const bool is_enrolled =
        ledger.node.settings.open_enrolment && !ledger.store.events.was_chartered(event.node);
    if (is_new && ledger.is_arbiter() && !is_enrolled) {
        ledger.node.log.warn(fmt::format(
            "{0} asks to {1} with the key {2}. Compare that with its sysop, then: chesshive admit "
            "{0}",
            event.node.text(), member != nullptr ? "CHANGE ITS KEY, and to sign" : "join",
            fingerprint(*event.key)));
    }
}

void take_sync(Ledger& ledger, const hive::Event& event, const hive::Sync& sync) {
    for (const auto& relayed : sync.events) {
        if (const auto taken = receive_relayed(ledger, relayed); !taken) {
            ledger.node.log.note(fmt::format("ignored an event relayed by {}: {}",
                                             event.node.text(), taken.error().message));
        }
    }
    if (sync.report && is_trusted(ledger, event) && event.node != ledger.node.address()) {
        ledger.store.peers.note_report(event.node, *sync.report, ledger.now);
    }
}

Body judge(Result<hive::Event> event) {
    const bool is_true = event && is_authentic(*event);
    return {std::move(event), is_true};
}

enum class Parts { Allowed, Refused };

Result<Novelty> receive(Ledger& ledger, const Body& body, Parts parts) {
    const auto& event = body.event;
    if (!event) {
        return event.error();
    }
    if (!body.is_authentic) {
        return false_signature();
    }
    if (is_kept(ledger, *event)) {
        auto kept = keep(ledger, *event);
        if (kept && *kept == Novelty::New && parts == Parts::Allowed) {
            note_sender(ledger, *event);
        }
        return kept;
    }
    const auto* const part = event->as<hive::Part>();
    if (part != nullptr && (parts == Parts::Refused || !is_trusted(ledger, *event))) {
        return Error{"a part is not from a member, or holds another part"};
    }
    if (!ledger.store.mail.mark_seen(event->id)) {
        return Novelty::Known;
    }
    if (const auto* const sync = event->as<hive::Sync>()) {
        take_sync(ledger, *event, *sync);
    } else if (event->as<hive::Join>() != nullptr) {
        take_join(ledger, *event);
    }
    note_sender(ledger, *event);
    const auto whole = part ? ledger.store.peers.add_part(event->node, *part) : std::nullopt;
    if (whole && hive::hash(*whole) != part->whole) {
        return Error{"the parts do not make the event that they name"};
    }
    return whole
               ? receive(ledger, judge(hive::read_event(*whole, ledger.pin().hive)), Parts::Refused)
               : Novelty::New;
}

}  // namespace

Body read_body(std::string_view text, const hive::HiveId& hive, std::optional<Address> origin) {
    if (text.size() > longest_body) {
        return {Error{fmt::format("the body is longer than {} bytes", longest_body)}};
    }
    return judge(hive::read_event(text, hive, origin));
}

Result<Novelty> receive_body(Ledger& ledger, const Body& body) {
    return receive(ledger, body, Parts::Allowed);
}

Result<Novelty> receive_relayed(Ledger& ledger, std::string_view text) {
    const auto event = hive::read_event(text, ledger.pin().hive);
    if (!event) {
        return event.error();
    }
    // Most are known, and a signature costs more than all the rest.
    if (!is_kept(ledger, *event) || ledger.store.events.contains(event->id)) {
        return Novelty::Known;
    }
    return is_authentic(*event) ? keep(ledger, *event) : false_signature();
}

}  // namespace chesshive::node
