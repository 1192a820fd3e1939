// What waits for a person, and what they wait for. Every way in opens with it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hive/outcome.hpp"
#include "node/read_transaction.hpp"

namespace chesshive::node {

struct InboxRow {
    std::string_view kind;  // its words are the phrase `inbox.KIND`
    std::optional<GameId> game{};
    Facts facts{};
    std::optional<Time> due{};
    // Whether it is this person's affair, and not just open to everyone. Only those are counted.
    bool is_own = true;
    std::string_view verb = "MOVE";  // that answers it
    std::string page{};              // of the site, unless it is the game's
};

struct Inbox {
    int count() const;
    // Null if that game does not wait.
    const InboxRow* row_of(GameId game) const;

    std::vector<InboxRow> waiting;  // the soonest deadline first, and a game at most once
    std::vector<InboxRow> pending;  // on other people, or on the network
};

Inbox inbox_of(const ReadTransaction& state, const Player& player);

}  // namespace chesshive::node
