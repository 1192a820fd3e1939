// A real node that lives in memory: the code of `chesshive run`, with no files and no clock.
#pragma once

#include <map>
#include <memory>
#include <random>

#include "node/run.hpp"

namespace chesshive::sim {

using Random = std::mt19937_64;

constexpr Address hub_address{999, 1, 1000};

// Thrown in a run, it loses what a kill would: all that is not committed.
struct Killed {};

// Counts a station's dealings with its world, and kills it at one of them.
struct Fuse {
    void burn() {
        if (steps_left > 0 && --steps_left == 0) {
            throw Killed{};
        }
    }

    int steps_left = 0;
};

class MemoryMailbox : public ftn::Mailbox {
public:
    struct Outgoing {
        Address link;
        std::uint32_t serial = 0;
        std::string packet;
    };

    void deliver(std::string packet);

    std::vector<std::string> waiting() override;
    Result<std::string> read(const std::string& file) override { return inbound.at(file); }
    void remove(const std::string& file) override;
    std::string reject(const std::string& file) override;
    bool send(Address link, std::uint32_t serial, std::string_view packet) override;
    bool is_unsent(Address link, std::uint32_t serial) override;
    void set_aside(std::uint32_t serial, std::string_view packet) override;

    std::map<std::string, std::string> inbound;
    std::vector<Outgoing> outbox;
    std::vector<std::string> bad;
    std::vector<std::string> aside;
    Fuse fuse;

private:
    int delivered_ = 0;
};

class MemoryLog : public node::Log {
public:
    void info(std::string_view text) override { notes.append(text) += '\n'; }
    void warn(std::string_view text) override { warnings.append(text) += '\n'; }

    std::string notes;
    std::string warnings;
};

struct Station {
    // `now` is the true time, which the station reads through its own wrong clock.
    Station(Address address, Random& random, const Time& now);

    Address address() const { return node.address(); }
    hive::Invite invite() { return node::ReadTransaction{node}.pin(); }

    // Does what a sysop's command would, in one transaction.
    template <class Work>
    auto change(Work work) {
        return transact(node, work);
    }

    // Whether a run now would find any work. Idle runs are most of a node's life.
    bool has_work();

    // The active games' positions.
    std::string boards();
    // Every game with its credits, and the leaderboards of this day.
    std::string history(Day today);

    node::Settings settings;
    node::Keyring keys;
    store::Store store{":memory:", store::Database::Open::Create};
    MemoryMailbox mailbox;
    MemoryLog log;
    node::Node node;

    Time last_run;
    Duration skew{0};
    bool is_down = false;         // it does not run, and nobody plays there
    bool runs_when_idle = false;  // as a real node does, at a cost to the simulator
    bool can_send = true;
    bool can_receive = true;
    bool is_mailer_dead = false;  // no mail moves, and its polls say so
    int side = 0;                 // mail between sides of a partition is lost
    bool is_healthy = true;       // nothing but the network's usual faults has befallen it
};

}  // namespace chesshive::sim
