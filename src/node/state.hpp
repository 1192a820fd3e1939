// The hive as this node holds it, seen within one transaction.
#pragma once

#include "hive/invite.hpp"
#include "node/node.hpp"

namespace chesshive::node {

class State {
public:
    // A reader sees one moment throughout, and never waits.
    explicit State(Node& of) : State(of, store::Transaction::Kind::Read) {}

    Node& node;
    store::Store& store;
    const Time now;

    const hive::Invite& pin() const { return pin_; }
    const store::Walk& walk() const { return walk_; }

    // Null until the first one comes.
    const hive::Charter* charter() const { return charter_.get(); }
    hive::Rules rules() const { return charter_ ? charter_->rules : hive::Rules{}; }

    bool is_arbiter() const;

    // Whether this node's moves count.
    bool is_member() const;
    const hive::SigningKey& signing_key() const;

    bool is_from_arbiter(const hive::Event& event) const { return event.key == pin_.arbiter_key; }
    bool counts(const hive::Event& event) const;

    std::vector<hive::GameId> active() const { return store.games.active(walk_.low); }

    // Nothing for a game that has not begun, or that is closed with its end not yet known here.
    std::optional<store::GameSummary> summary(hive::GameId game) const;
    std::optional<hive::Line> line(hive::GameId game) const;

    hive::Event event_at(store::Seq seq) const;

protected:
    State(Node& of, store::Transaction::Kind kind);

    store::Transaction transaction_;
    hive::Invite pin_;
    store::Walk walk_;
    std::shared_ptr<const hive::Charter> charter_;
};

}  // namespace chesshive::node
