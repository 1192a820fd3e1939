// One tournament, as its entries and its games have it.
#pragma once

#include "modes/credits/posting.hpp"
#include "modes/duels/terms.hpp"
#include "modes/tournaments/bracket.hpp"
#include "modes/tournaments/entrants.hpp"

namespace chesshive::modes::tournaments {

constexpr std::string_view mode = "tournaments";

std::string_view name(Format format);
std::optional<Format> parse_format(std::string_view text);

// C and six hex digits, in either case.
std::optional<std::string> parse_id(std::string_view text);
std::string id_from(std::string_view text);

struct Schedule {
    static constexpr std::size_t name_characters = 60;
    static constexpr int most_repeat_days = 366;

    // Nothing for any other entry.
    static std::optional<Schedule> read(const StoredEntry& entry);
    hive::Entry entry() const;

    const std::string& id() const { return terms.tournament; }
    std::size_t most_entrants() const;

    std::string title;
    Time starts;
    Format format = Format::Knockout;
    credits::Amount prize = 0;
    credits::Amount fee = 0;
    std::chrono::days repeats{0};
    duels::Terms terms{};
};

struct Tournament : Schedule {
    // `open`, `playing`, `finished` or `cancelled`.
    std::string_view status() const;
    bool is_open() const { return status() == "open"; }
    std::optional<Byline> champion() const;

    std::vector<Byline> field{};  // by seed, once it has begun
    std::string cancellation{};   // `sysop`, `few` or `unplayed`
    bool is_paid = false;         // after which an annulled result may still bring a new game
    bool is_closed = false;       // the arbiter has no more to do
    Bracket bracket{};
};

// The first among the arbiter's entries on one tournament.
std::optional<Schedule> schedule_in(const std::vector<StoredEntry>& entries);
std::optional<Tournament> find_tournament(const ReadTransaction& state, const std::string& id);

std::string_view tournament_tables();

// Those that are not closed, the soonest first.
std::vector<std::string> current_tournaments(const ReadTransaction& state);

// Who has a share of the pool, the best first. Nobody has who never moved.
std::vector<Seed> prize_winners(const Tournament& tournament);
// Each paid place's share, in per cent: one place for every two entrants, up to three.
std::vector<credits::Amount> prize_shares(std::size_t entrants);

struct PastTournament {
    std::string id;
    std::string title;
    Time starts;
    std::optional<Player> champion;  // none if it was cancelled
};

// The latest first.
std::vector<PastTournament> past_tournaments(const ReadTransaction& state, int most);

}  // namespace chesshive::modes::tournaments
