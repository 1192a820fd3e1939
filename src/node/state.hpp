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
    const hive::Rules& rules() const;

    // Whether this node knows the mode, and has a charter that leaves it on.
    bool is_on(std::string_view mode) const;

    // The modes that are on, or those of them that have a certain side as well.
    template <class Side = Mode>
    std::vector<const Side*> modes() const {
        std::vector<const Side*> found;
        for (const auto& mode : node.settings.modes) {
            if (const auto* const side = dynamic_cast<const Side*>(mode.get());
                side != nullptr && is_on(mode->name())) {
                found.push_back(side);
            }
        }
        return found;
    }

    // Null for a classic game, and for a letter that no mode here answers to.
    const Series* series_of(hive::GameId game) const;

    bool is_arbiter() const;

    // Whether this node's moves count.
    bool is_member() const;
    const hive::SigningKey& signing_key() const;

    bool is_from_arbiter(const hive::Event& event) const { return event.key == pin_.arbiter_key; }
    bool counts(const hive::Event& event) const;

    std::vector<hive::GameId> active() const { return store.games.active(walk_.low); }
    // The game in play of each series.
    std::vector<hive::GameId> active_in_series() const;
    // The classic games, then those.
    std::vector<hive::GameId> in_play() const;
    // The games of every series that have ended, the latest of each first.
    std::vector<hive::GameId> ended_in_series(int most_of_each) const;

    // Nothing for a game that has not begun, or that is closed with its end not yet known here.
    std::optional<store::GameSummary> summary(hive::GameId game) const;
    std::optional<hive::Line> line(hive::GameId game) const;

    store::Leaderboards leaderboards(int places) const;

    hive::Event event_at(store::Seq seq) const;

protected:
    State(Node& of, store::Transaction::Kind kind);

    store::Transaction transaction_;
    hive::Invite pin_;
    store::Walk walk_;
    std::shared_ptr<const hive::Charter> charter_;
};

}  // namespace chesshive::node
