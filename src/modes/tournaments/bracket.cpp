#include "modes/tournaments/bracket.hpp"

#include <map>
#include <numeric>
#include <set>
#include <span>

#include "modes/duels/result.hpp"

namespace chesshive::modes::tournaments {
namespace {

using Rounds = std::vector<std::vector<Match>>;

constexpr int games_in_a_match = 3;

// The higher seed has White twice, so the other goes on if the match is level.
void play_match(Match& match, int round, const Scorer& scorer) {
    const auto [higher, lower] = std::minmax(*match.seeds[0], *match.seeds[1]);
    for (int game = 1; !match.is_over; ++game) {
        match.games.push_back(game == 2 ? scorer(round, game, lower, higher)
                                        : scorer(round, game, higher, lower));
        if (!match.games.back().end) {
            return;
        }
        const int lead = match.half_points(higher) - match.half_points(lower);
        const int at_stake = 2 * (games_in_a_match - game);
        if (lead > at_stake || -lead >= at_stake) {
            match.is_over = true;
            match.winner = lead > 0 ? higher : lower;
        }
    }
}

// 0 7 3 4 1 6 2 5: the best meet last, and have the byes.
std::vector<Seed> seeding(int entrants) {
    std::vector<Seed> order{0};
    while (std::ssize(order) < entrants) {
        const auto last = static_cast<Seed>(2 * order.size() - 1);
        for (const Seed seed : std::exchange(order, {})) {
            order.insert(order.end(), {seed, last - seed});
        }
    }
    return order;
}

Rounds knockout(int entrants, const Scorer& scorer) {
    std::vector<std::optional<Seed>> left;
    for (const Seed seed : seeding(entrants)) {
        left.push_back(seed < entrants ? std::optional{seed} : std::nullopt);
    }
    Rounds rounds;
    while (left.size() > 1) {
        auto& round = rounds.emplace_back();
        const auto players = std::exchange(left, {});
        for (std::size_t index = 0; index < players.size(); index += 2) {
            Match& match = round.emplace_back(Match{{players[index], players[index + 1]}});
            if (match.seeds[0] && match.seeds[1]) {
                play_match(match, static_cast<int>(rounds.size()), scorer);
            } else if (rounds.size() == 1) {
                match.is_over = true;
                match.winner = match.seeds[0];
            }
            left.push_back(match.winner);
        }
    }
    return rounds;
}

// Two seeds meet in the round that their sum gives. A game begins once both its players are free.
Rounds round_robin(int entrants, const Scorer& scorer) {
    const int circle = entrants - 1 + entrants % 2;
    Rounds rounds(circle);
    std::set<Seed> busy;
    for (int round = 0; round < circle; ++round) {
        for (Seed one = 0; one < circle; ++one) {
            const Seed facing = (round + circle - one) % circle;
            const Seed other = facing == one ? circle : facing;
            if (other < one || other >= entrants) {
                continue;
            }
            const bool has_white = (one + other) % 2 == 1;
            const Seed white = has_white ? one : other;
            const Seed black = has_white ? other : one;
            Match& match = rounds[round].emplace_back(Match{{white, black}});
            if (!busy.contains(one) && !busy.contains(other)) {
                match.is_over =
                    match.games.emplace_back(scorer(round + 1, 1, white, black)).end.has_value();
            }
            if (!match.is_over) {
                busy.insert({one, other});
            }
        }
    }
    return rounds;
}

// Of these seeds, which are in order, by their matches in these rounds.
Table table_of(const std::vector<Seed>& seeds, std::span<const std::vector<Match>> rounds,
               Format format) {
    std::map<Seed, Placing> placings;
    for (const Seed seed : seeds) {
        placings[seed].seed = seed;
    }
    const auto for_each_side = [&](auto visit) {
        for (const auto& round : rounds) {
            for (const auto& match : round) {
                for (const int side : {0, 1}) {
                    if (const auto seed = match.seeds.at(side); seed && placings.contains(*seed)) {
                        visit(placings[*seed], match, match.seeds.at(1 - side));
                    }
                }
            }
        }
    };
    for_each_side([](Placing& own, const Match& match, std::optional<Seed> /*rival*/) {
        own.half_points += match.half_points(own.seed);
        for (const auto& game : match.games) {
            own.wins += Match{{}, {game}}.half_points(own.seed) == 2 ? 1 : 0;
        }
        own.rounds_won += match.winner == own.seed ? 1 : 0;
    });
    for_each_side([&](Placing& own, const Match& match, std::optional<Seed> rival) {
        own.tie_break += rival ? match.half_points(own.seed) * placings[*rival].half_points : 0;
    });
    Table table;
    table.reserve(seeds.size());
    for (const Seed seed : seeds) {
        table.push_back(placings[seed]);
    }
    std::ranges::stable_sort(table, std::greater{}, [&](const Placing& each) {
        return format == Format::Knockout ? std::tuple{each.rounds_won, 0, 0}
                                          : std::tuple{each.half_points, each.tie_break, each.wins};
    });
    return table;
}

bool are_over(const Rounds& rounds) {
    return std::ranges::all_of(
        rounds, [](const auto& round) { return std::ranges::all_of(round, &Match::is_over); });
}

// Adds a group's games, which all begin at once, to the last round.
void play_group(Bracket& bracket, const std::vector<Seed>& seeds, const Scorer& scorer) {
    const auto round = static_cast<int>(bracket.rounds.size());
    for (auto higher = seeds.begin(); higher != seeds.end(); ++higher) {
        for (auto lower = higher + 1; lower != seeds.end(); ++lower) {
            const std::vector games{scorer(round, 1, *higher, *lower),
                                    scorer(round, 2, *lower, *higher)};
            bracket.rounds.back().push_back(
                {{*higher, *lower}, games, games[0].end && games[1].end});
        }
    }
    bracket.tables.push_back(table_of(seeds, std::span{bracket.rounds}.last(1), Format::Group));
}

// Seeds are dealt to and fro: 0 1 2 2 1 0. After the final group come the others' runners-up, and
// so on.
Bracket groups(int entrants, const Scorer& scorer) {
    const int count = (entrants + largest_group - 1) / largest_group;
    std::vector<std::vector<Seed>> dealt(count);
    for (Seed seed = 0; seed < entrants; ++seed) {
        dealt[seed / count % 2 == 0 ? seed % count : count - 1 - seed % count].push_back(seed);
    }
    Bracket bracket{Rounds(1)};
    for (const auto& seeds : dealt) {
        play_group(bracket, seeds, scorer);
    }
    for (std::size_t place = 0; std::ssize(bracket.placings) < entrants; ++place) {
        // By the share of the points, since groups differ in size, and then by seed.
        std::map<std::pair<double, Seed>, Placing> level;
        for (const auto& table : bracket.tables) {
            if (place < table.size()) {
                level[{-table[place].half_points / static_cast<double>(table.size() - 1),
                       table[place].seed}] = table[place];
            }
        }
        for (const auto& each : level) {
            bracket.placings.push_back(each.second);
        }
    }
    if (count > 1 && are_over(bracket.rounds)) {
        std::vector<Seed> winners(count);
        std::ranges::transform(std::span{bracket.placings}.first(count), winners.begin(),
                               &Placing::seed);
        std::ranges::sort(winners);
        bracket.rounds.emplace_back();
        play_group(bracket, winners, scorer);
        std::ranges::copy(bracket.tables.back(), bracket.placings.begin());
    }
    bracket.is_over = are_over(bracket.rounds);
    return bracket;
}

}  // namespace

int Match::half_points(Seed seed) const {
    int sum = 0;
    for (const auto& [game, white, black, end, plies] : games) {
        const auto side = seed == white ? Color::White : Color::Black;
        sum += end ? duels::half_points_of(side, *end).value_or(0) : 0;
    }
    return sum;
}

std::vector<Pairing> Bracket::games() const {
    std::vector<Pairing> all;
    for (const auto& round : rounds) {
        for (const auto& match : round) {
            all.insert(all.end(), match.games.begin(), match.games.end());
        }
    }
    return all;
}

bool Bracket::has_moved(Seed seed) const {
    return std::ranges::any_of(games(), [&](const Pairing& each) {
        return (each.white == seed && each.plies >= 1) || (each.black == seed && each.plies >= 2);
    });
}

Bracket bracket_of(Format format, int entrants, const Scorer& scorer) {
    if (format == Format::Group) {
        return groups(entrants, scorer);
    }
    std::vector<Seed> seeds(entrants);
    std::iota(seeds.begin(), seeds.end(), 0);
    const Rounds rounds = (format == Format::Knockout ? knockout : round_robin)(entrants, scorer);
    const Table table = table_of(seeds, rounds, format);
    return {rounds, table, are_over(rounds),
            std::vector(format == Format::Knockout ? 0 : 1, table)};
}

}  // namespace chesshive::modes::tournaments
