// One thing that happens to credits, as a node signs it or the arbiter books it.
#pragma once

#include "modes/common/words.hpp"
#include "store/log/entries.hpp"

namespace chesshive::modes::credits {

constexpr std::string_view mode = "credits";

using Amount = std::int64_t;
constexpr Amount greatest_amount = 1'000'000;

// docs/protocol.md says what each kind does with these.
struct Posting {
    static Posting read(Words& words);
    static Posting parse(std::string_view stored);
    std::string text() const;

    std::string kind;
    std::string ref;  // of all the postings with one ref, the first counts
    Byline owner{};
    Amount amount = 0;
    std::string subject = "-";  // a game, a tournament, or another posting's ref
    std::string detail = "-";   // a day, or a verdict
};

// A posting, and where it stands in the one order in which all are applied. Those that the arbiter
// has not booked come after all that it has.
struct Placed {
    static constexpr std::int64_t first_unbooked = std::int64_t{1} << 60;

    std::int64_t place = 0;
    Posting posting;
};

constexpr std::size_t postings_in_a_ledger = 100;

// A node's own entry holds one, and a ledger of the arbiter's several.
std::vector<Placed> postings_in(const StoredEntry& entry);
hive::Entry own_entry(const Posting& posting, std::int64_t number);
hive::Entry ledger_entry(std::span<const Posting> postings, std::int64_t order);

// A wallet is a person's at one node.
std::string wallet_of(const Byline& owner);
std::string wallet_at(Address node, const std::string& key);

}  // namespace chesshive::modes::credits
