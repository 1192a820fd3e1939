// Random entries, signed by the members of a hive, that reach its arbiter in random order.
#pragma once

#include "modes_fixtures.hpp"
#include "node/mail/post.hpp"

namespace chesshive::sim {

struct Shuffled : Three {
    template <class Items>
    auto any_of(const Items& items) {
        return items[random() % items.size()];
    }

    std::string any_word(std::string_view text) { return std::string{any_of(words(text))}; }
    hive::Player anyone() { return {any_word("Ann Bob BOB Cy"), {999, 2, 2}}; }
    hive::Ply up_to(int ply) { return static_cast<hive::Ply>(random() % (ply + 1)); }

    // Many share a stamp.
    hive::Event add(const hive::Entry& entry, std::size_t at) {
        return events.emplace_back(world[at].change([&](node::WriteTransaction& update) {
            return sign(update, entry, update.signing_key(), world.now + Duration{random() % 4});
        }));
    }

    // To the arbiter, in batches of any size.
    void deliver() {
        std::ranges::shuffle(events, random);
        node::WriteTransaction update{world.arbiter().node};
        for (const auto& event : std::exchange(events, {})) {
            update.record(event);
            if (random() % 8 == 0) {
                update.settle();
            }
        }
        update.commit();
    }

    Random random;
    std::vector<hive::Event> events;
};

}  // namespace chesshive::sim
