#include "modes/tournaments/tournament.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"

namespace chesshive::modes::tournaments {
namespace {

constexpr std::array format_names{"knockout", "round-robin", "group"};
constexpr std::size_t id_digits = 6;

// Nothing unless they are all different people.
std::optional<std::vector<Byline>> people_in(const StoredEntry& entry) {
    std::vector<Byline> people;
    std::set<std::string> keys;
    Words words{entry.text};
    while (words.has_more()) {
        const auto& each = people.emplace_back(words.byline());
        if (each.player.name.empty() || !keys.insert(each.key()).second) {
            return std::nullopt;
        }
    }
    return words ? std::optional{people} : std::nullopt;
}

// An arbiter that has restored a backup may sign a second field. The one with the least order
// counts.
std::vector<Byline> field_in(std::span<const StoredEntry> entries, std::size_t most) {
    std::map<std::pair<std::int64_t, std::string>, std::vector<Byline>> fields;
    for (const auto& entry : entries) {
        Words words{entry.value};
        const auto order = words.number();
        const auto people = words && entry.type == "field" ? people_in(entry) : std::nullopt;
        if (people && people->size() >= 2 && people->size() <= most) {
            fields.emplace(std::pair{order, entry.text}, *people);
        }
    }
    return fields.empty() ? std::vector<Byline>{} : fields.begin()->second;
}

Bracket bracket_for(const ReadTransaction& state, const Tournament& tournament) {
    const auto& field = tournament.field;
    const auto scorer = [&](int round, int game, Seed white, Seed black) {
        const auto id = GameId::from_hash(
            hive::hash(fmt::format("{} {} {} {} {}", tournament.id(), round, game,
                                   word_for(field[white]), word_for(field[black]))));
        const auto found = state.summary(id);
        return Pairing{id, white, black, found ? found->end : std::nullopt,
                       found ? found->plies : 0};
    };
    return bracket_of(tournament.format, static_cast<int>(field.size()), scorer);
}

}  // namespace

std::string_view name(Format format) {
    return format_names.at(static_cast<std::size_t>(format));
}

std::optional<Format> parse_format(std::string_view text) {
    const auto* const found = std::ranges::find(format_names, ascii_lower(text));
    return found == format_names.end()
               ? std::nullopt
               : std::optional{static_cast<Format>(found - format_names.begin())};
}

std::optional<std::string> parse_id(std::string_view text) {
    const bool fits = text.size() == 1 + id_digits && ascii_upper(text.front()) == 'C' &&
                      parse_number<std::uint32_t>(text.substr(1), 16);
    return fits ? std::optional{'C' + ascii_lower(text.substr(1))} : std::nullopt;
}

std::string id_from(std::string_view text) {
    return 'C' + hive::to_hex(hive::hash(text).raw()).substr(0, id_digits);
}

std::optional<Schedule> Schedule::read(const StoredEntry& entry) {
    if (entry.type != "schedule" || entry.player || parse_id(entry.topic) != entry.topic) {
        return std::nullopt;
    }
    Words words{entry.value};
    Schedule schedule{entry.text,
                      words.time(),
                      words.require(parse_format(words.word())),
                      words.number(credits::greatest_amount),
                      words.number(credits::greatest_amount),
                      std::chrono::days{words.number(most_repeat_days)},
                      duels::Terms::read(words)};
    const bool is_named = !entry.text.empty() && count_characters(entry.text) <= name_characters;
    return words && is_named && schedule.id() == entry.topic ? std::optional{schedule}
                                                             : std::nullopt;
}

hive::Entry Schedule::entry() const {
    return {.mode = std::string{mode},
            .type = "schedule",
            .topic = id(),
            .value = fmt::format("{} {} {} {} {} {}", word_for(starts), name(format), prize, fee,
                                 repeats.count(), terms.text()),
            .text = title};
}

std::size_t Schedule::most_entrants() const {
    return format == Format::Knockout     ? 64
           : format == Format::RoundRobin ? 16
                                          : largest_group * largest_group;
}

std::string_view Tournament::status() const {
    if (!cancellation.empty()) {
        return "cancelled";
    }
    return field.empty() ? "open" : bracket.is_over ? "finished" : "playing";
}

std::optional<Byline> Tournament::champion() const {
    return status() == "finished" ? std::optional{field.at(bracket.placings.front().seed)}
                                  : std::nullopt;
}

std::optional<Schedule> schedule_in(const std::vector<StoredEntry>& entries) {
    for (const auto& entry : entries) {
        if (auto schedule = Schedule::read(entry)) {
            return schedule;
        }
    }
    return std::nullopt;
}

std::optional<Tournament> find_tournament(const ReadTransaction& state, const std::string& id) {
    const auto entries = state.store.entries.arbiters_on(mode, id);
    const auto schedule = schedule_in(entries);
    if (!schedule) {
        return std::nullopt;
    }
    Tournament tournament{*schedule};
    tournament.field = field_in(entries, tournament.most_entrants());
    const auto has = [&](std::string_view type, std::string_view value) {
        return std::ranges::any_of(entries, [&](const StoredEntry& entry) {
            return entry.type == type && entry.value == value;
        });
    };
    if (has("cancel", "sysop") && !has("finish", "")) {
        const auto says_so = [](const StoredEntry& entry) {
            return entry.type == "cancel" && entry.text == "unplayed";
        };
        tournament.cancellation = std::ranges::any_of(entries, says_so) ? "unplayed" : "sysop";
    } else if (has("cancel", "few") && tournament.field.empty()) {
        tournament.cancellation = "few";
    }
    if (!tournament.field.empty()) {
        tournament.bracket = bracket_for(state, tournament);
    }
    tournament.is_paid = has("finish", "");
    tournament.is_closed =
        (tournament.is_paid && tournament.bracket.is_over) || !tournament.cancellation.empty();
    return tournament;
}

std::vector<credits::Amount> prize_shares(std::size_t entrants) {
    if (entrants < 4) {
        return {100};
    }
    return entrants < 6 ? std::vector<credits::Amount>{70, 30}
                        : std::vector<credits::Amount>{60, 30, 10};
}

std::vector<Seed> prize_winners(const Tournament& tournament) {
    std::vector<Seed> seeds;
    for (const auto& each : tournament.bracket.placings) {
        if (seeds.size() < prize_shares(tournament.field.size()).size() &&
            tournament.bracket.has_moved(each.seed)) {
            seeds.push_back(each.seed);
        }
    }
    return seeds;
}

// `tournament_changes` has those to work out again, and `tournament_news` those to tell people of.
std::string_view tournament_tables() {
    return R"(
CREATE TABLE tournaments (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, starts INTEGER NOT NULL, closed INTEGER NOT NULL,
    champion TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX tournaments_in_order ON tournaments (closed, starts, id);
CREATE TABLE tournament_changes (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE tournament_news (id TEXT PRIMARY KEY) WITHOUT ROWID;
)";
}

std::vector<std::string> current_tournaments(const ReadTransaction& state) {
    return state.store.database.column<std::string>(
        "SELECT id FROM tournaments WHERE closed = 0 ORDER BY starts, id");
}

std::vector<PastTournament> past_tournaments(const ReadTransaction& state, int most) {
    std::vector<PastTournament> found;
    auto rows = state.store.database.query(
        "SELECT id, title, starts, champion FROM tournaments WHERE closed = 1 "
        "ORDER BY starts DESC, id DESC LIMIT ?",
        most);
    std::string champion;
    for (PastTournament each; rows.next(each.id, each.title, each.starts, champion);) {
        each.champion =
            champion == "-" ? std::nullopt : std::optional{Words{champion}.byline().player};
        found.push_back(each);
    }
    return found;
}

}  // namespace chesshive::modes::tournaments
