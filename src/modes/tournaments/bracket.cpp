#include "modes/tournaments/bracket.hpp"

#include <set>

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

std::vector<Placing> placings_after(const Rounds& rounds, Format format, int entrants) {
    std::vector<Placing> placings(entrants);
    for (Seed seed = 0; seed < entrants; ++seed) {
        placings[seed].seed = seed;
    }
    const auto for_each_side = [&](auto visit) {
        for (const auto& round : rounds) {
            for (const auto& match : round) {
                for (const int side : {0, 1}) {
                    if (const auto seed = match.seeds.at(side)) {
                        visit(placings[*seed], match, match.seeds.at(1 - side));
                    }
                }
            }
        }
    };
    for_each_side([](Placing& own, const Match& match, std::optional<Seed> /*rival*/) {
        own.half_points += match.half_points(own.seed);
        own.wins += match.half_points(own.seed) == 2 ? 1 : 0;
        own.rounds_won += match.winner == own.seed ? 1 : 0;
    });
    for_each_side([&](Placing& own, const Match& match, std::optional<Seed> rival) {
        own.tie_break += rival ? match.half_points(own.seed) * placings[*rival].half_points : 0;
    });
    std::ranges::stable_sort(placings, std::greater{}, [&](const Placing& each) {
        return format == Format::Knockout ? std::tuple{each.rounds_won, 0, 0}
                                          : std::tuple{each.half_points, each.tie_break, each.wins};
    });
    return placings;
}

}  // namespace

int Match::half_points(Seed seed) const {
    int sum = 0;
    for (const auto& [game, white, black, end] : games) {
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

Bracket bracket_of(Format format, int entrants, const Scorer& scorer) {
    const Rounds rounds = (format == Format::Knockout ? knockout : round_robin)(entrants, scorer);
    const bool is_over = std::ranges::all_of(
        rounds, [](const auto& round) { return std::ranges::all_of(round, &Match::is_over); });
    return {rounds, placings_after(rounds, format, entrants), is_over};
}

}  // namespace chesshive::modes::tournaments
