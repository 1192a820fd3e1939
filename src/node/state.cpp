#include "node/state.hpp"

#include "hive/wire.hpp"

namespace chesshive::node {

State::State(Node& of, store::Transaction::Kind kind)
    : node(of), store(of.store), now(of.clock()), transaction_(of.store.database, kind) {
    const auto invite = hive::Invite::parse(store.notes.get(store::note::invite).value_or(""));
    if (!invite) {
        store.database.fail_as_damaged("it names no hive");
    }
    pin_ = *invite;
    walk_ = store.events.walk();
    if (walk_.charter) {
        const auto id = store.events.id_at(*walk_.charter);
        if (node.last_charter.first != id) {
            node.last_charter = {id, std::make_shared<hive::Charter>(std::get<hive::Charter>(
                                         event_at(*walk_.charter).content))};
        }
        charter_ = node.last_charter.second;
    }
}

bool State::is_arbiter() const {
    return node.keys.find(pin_.arbiter_key) != nullptr;
}

bool State::is_member() const {
    return charter_ && charter_->counts(node.address(), signing_key().public_key());
}

// After a rotation the old key signs until the charter lists the new one.
const hive::SigningKey& State::signing_key() const {
    const auto* key = node.keys.find(pin_.arbiter_key);
    const auto* const listed = charter_ ? charter_->member(node.address()) : nullptr;
    if (key == nullptr && listed != nullptr && listed->key) {
        key = node.keys.find(*listed->key);
    }
    return key != nullptr ? *key : node.keys.newest();
}

bool State::counts(const hive::Event& event) const {
    return charter_ && charter_->counts(event.node, event.key);
}

std::optional<store::GameSummary> State::summary(hive::GameId game) const {
    auto found = store.games.summary(game);
    return found && (found->end || game >= walk_.low) ? found : std::nullopt;
}

std::optional<hive::Line> State::line(hive::GameId game) const {
    return summary(game) ? store.games.line(game) : std::nullopt;
}

hive::Event State::event_at(store::Seq seq) const {
    auto event = hive::read_event(store.events.at(seq), pin_.hive);
    if (!event) {
        store.database.fail_as_damaged("a stored event cannot be read: " + event.error().message);
    }
    return *std::move(event);
}

}  // namespace chesshive::node
