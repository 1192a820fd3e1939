#include "simulator/station.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "node/games/classic.hpp"
#include "node/sync/upkeep.hpp"

namespace chesshive::sim {
namespace {

hive::Seed seed_from(Random& random) {
    return hive::Seed{hive::hash(std::to_string(random())).data};
}

}  // namespace

void MemoryMailbox::deliver(std::string packet) {
    inbound.emplace(fmt::format("{:08x}.pkt", ++delivered_), std::move(packet));
}

std::vector<std::string> MemoryMailbox::waiting() {
    std::vector<std::string> names;
    names.reserve(inbound.size());
    for (const auto& each : inbound) {
        names.push_back(each.first);
    }
    return names;
}

void MemoryMailbox::remove(const std::string& file) {
    fuse.burn();
    inbound.erase(file);
}

std::string MemoryMailbox::reject(const std::string& file) {
    bad.push_back(inbound.extract(file).mapped());
    return file;
}

bool MemoryMailbox::send(Address link, std::uint32_t serial, std::string_view packet) {
    outbox.push_back({link, serial, std::string{packet}});
    fuse.burn();
    return true;
}

bool MemoryMailbox::is_unsent(Address link, std::uint32_t serial) {
    return std::ranges::any_of(
        outbox, [&](const Outgoing& each) { return each.link == link && each.serial == serial; });
}

void MemoryMailbox::set_aside(std::uint32_t /*serial*/, std::string_view packet) {
    aside.emplace_back(packet);
}

Station::Station(Address address, Random& random, const Time& now)
    : settings{{address, {{hub_address}}}},
      keys(seed_from(random)),
      node{settings,
           keys,
           store,
           mailbox,
           log,
           [this, &now] {
               mailbox.fuse.burn();
               return now + skew;
           },
           [this, &random] {
               mailbox.fuse.burn();
               return random();
           }} {}

bool Station::has_work() {
    const auto tick = store.slots.get(store::slot::last_tick);
    // The modes' deadlines go by the runs.
    const bool is_overdue =
        !settings.modes.empty() && std::chrono::abs(node.now() - last_run) >= std::chrono::hours{1};
    return runs_when_idle || is_overdue || !mailbox.inbound.empty() || !tick ||
           std::chrono::abs(node.now() - *tick) >= node::tick_interval ||
           store.mail.has_loose_messages() || store.slots.get(store::slot::sync_due) == true;
}

std::string Station::boards() {
    const node::ReadTransaction state{node};
    std::string text;
    for (const auto game : state.active()) {
        text += fmt::format("{} {}\n", game.number, state.summary(game)->fen);
    }
    return text;
}

std::string Station::history(Day today) {
    const node::ReadTransaction state{node};
    std::string text;
    for (const auto game : state.listed(node::classic_kind())) {
        text += to_pgn(game, state.game(game).value());
    }
    const auto top = store.statistics.leaderboards(today, 1'000);
    for (const auto& [name, standings] : store::player_boards(top)) {
        for (const auto& [player, score, person] : *standings) {
            text += fmt::format("{} {} {} {}\n", name, player.name, player.address.text(), score);
        }
    }
    for (const auto& [member, moves] : top.nodes) {
        text += fmt::format("{} {}\n", member.text(), moves);
    }
    return text;
}

}  // namespace chesshive::sim
