// The words in the modes' entries. An input is an entry's value, and on a second line its text.
#include "fuzz/targets.hpp"
#include "modes/credits/posting.hpp"
#include "modes/duels/duel.hpp"
#include "modes/duels/result.hpp"

#if __has_include("modes/tournaments/tournament.hpp")
#include "modes/tournaments/tournament.hpp"
#define HAS_TOURNAMENTS
#endif

namespace chesshive::fuzz {
namespace {

constexpr std::string_view ann_and_bob =
    "999:1/1,999:1/1,1770303600,Ann%20Lee 999:2/115,999:1/1,1770303660,Bob";

store::StoredEntry stored(hive::Entry entry) {
    return {std::move(entry), {}, home};
}

store::StoredEntry stored(hive::Entry entry, std::string_view input) {
    const auto [value, text] = cut(input, '\n');
    entry.value = tidy(value);
    entry.text = tidy(text);
    return stored(std::move(entry));
}

template <class Typed>
void must_read_back(const store::StoredEntry& entry) {
    if (const auto read = Typed::read(entry)) {
        const hive::Entry written = read->entry();
        const auto again = Typed::read(stored(written));
        promise(
            again && again->entry().value == written.value && again->entry().text == written.text,
            "an entry reads back");
    }
}

void duel_entry(std::string_view input) {
    must_read_back<modes::duels::Challenge>(
        stored({"duels", "challenge", "challenge", hive::Player{"Ann", home}}, input));
    must_read_back<modes::duels::SealedResult>(
        stored({"duels", "result", "D4e47ac60a7ff2"}, input));
}

Seeds duel_entry_seeds() {
    return {"white 72 rated\n999:2/115 Bob",
            "1770303960 resignation white 1770303900 1 casual C3fa91b 1080 300\n" +
                std::string{ann_and_bob} + " e2e4 1770303780 e7e5 1770303840"};
}

#ifdef HAS_TOURNAMENTS
void tournament_entry(std::string_view input) {
    using modes::tournaments::Schedule;
    const auto entry = stored({"tournaments", "schedule", "C3fa91b"}, input);
    must_read_back<Schedule>(entry);
    if (const auto schedule = Schedule::read(entry)) {
        const auto& [allowance, is_rated, id, hours] = schedule->terms;
        promise(
            hours.within(schedule->starts, hours.after(schedule->starts, allowance)) == allowance,
            "a clock runs for its allowance");
    }
    for (modes::Words field{entry.text}; field.has_more();) {
        const std::string seat = modes::word_for(field.byline());
        promise(!field || modes::word_for(modes::Words{seat}.byline()) == seat,
                "a seat reads back");
    }
}

Seeds tournament_entry_seeds() {
    return {"1770303600 knockout 100 5 7 24 rated C3fa91b 1080 300\nThe Open",
            "1770303600 round-robin 0 0 0 1 casual C3fa91b 0 1440\n" + std::string{ann_and_bob}};
}
#endif

void credit_entry(std::string_view input) {
    using namespace modes::credits;
    for (const auto& entry : {hive::Entry{"credits", "bet", "wallet", hive::Player{"Ann", home}},
                              hive::Entry{"credits", "ledger", "ledger"}}) {
        for (const auto& [place, posting] : postings_in(stored(entry, input))) {
            promise(place >= 0 && posting.amount >= 0 && posting.amount <= greatest_amount,
                    "a posting is within bounds");
            const auto booked = postings_in(stored(ledger_entry({&posting, 1}, 1)));
            promise(booked.size() == 1 && booked[0].posting.text() == posting.text(),
                    "a posting can be booked");
        }
    }
}

Seeds credit_entry_seeds() {
    return {"7 10 3 white",
            "12\nbet r1 999:1/1,999:1/1,1770303600,Ann%20Lee 10 3 draw settle settle:3 - 0 3 draw"};
}

}  // namespace

Targets entry_targets() {
    return {{"duel-entry", duel_entry, duel_entry_seeds},
#ifdef HAS_TOURNAMENTS
            {"tournament-entry", tournament_entry, tournament_entry_seeds},
#endif
            {"credit-entry", credit_entry, credit_entry_seeds}};
}

}  // namespace chesshive::fuzz
