#include "modes/credits/posting.hpp"

#include <fmt/core.h>

namespace chesshive::modes::credits {
namespace {

constexpr std::int64_t greatest_order = std::int64_t{1} << 45;

// The others are the arbiter's.
constexpr std::array own_kinds{"grant", "purchase", "refund", "bet", "fee", "leave", "merge"};

}  // namespace

Posting Posting::read(Words& words) {
    return {std::string{words.word()},     std::string{words.word()}, words.byline(),
            words.number(greatest_amount), std::string{words.word()}, std::string{words.word()}};
}

Posting Posting::parse(std::string_view stored) {
    Words words{stored};
    return read(words);
}

std::string Posting::text() const {
    return fmt::format("{} {} {} {} {} {}", kind, ref, word_for(owner), amount, subject, detail);
}

std::vector<Placed> postings_in(const StoredEntry& entry) {
    Words head{entry.value};
    const auto order = head.number(greatest_order);
    std::vector<Placed> found;
    if (entry.player && std::ranges::count(own_kinds, entry.type) > 0) {
        found.push_back({Placed::first_unbooked + order,
                         {entry.type, entry.id.text(), entry.byline(), head.number(greatest_amount),
                          std::string{head.word()}, std::string{head.word()}}});
    }
    Words body{!entry.player && entry.type == "ledger" ? std::string_view{entry.text} : ""};
    while (body.has_more()) {
        found.push_back(
            {order * std::int64_t{postings_in_a_ledger} + std::ssize(found), Posting::read(body)});
    }
    return head && body && found.size() <= postings_in_a_ledger ? found : std::vector<Placed>{};
}

hive::Entry own_entry(const Posting& posting, std::int64_t number) {
    return {.mode = std::string{mode},
            .type = posting.kind,
            .topic = "wallet",
            .player = posting.owner.player,
            .value = fmt::format("{} {} {} {}", number, posting.amount, posting.subject,
                                 posting.detail)};
}

hive::Entry ledger_entry(std::span<const Posting> postings, std::int64_t order) {
    std::vector<std::string> texts;
    std::ranges::transform(postings, std::back_inserter(texts), &Posting::text);
    return {.mode = std::string{mode},
            .type = "ledger",
            .topic = "ledger",
            .value = std::to_string(order),
            .text = join(texts, " ")};
}

std::string wallet_of(const Byline& owner) {
    return wallet_at(owner.node, owner.key());
}

std::string wallet_at(Address node, const std::string& key) {
    return node.text() + ' ' + key;
}

}  // namespace chesshive::modes::credits
