// The amounts that are hive rules, each under the name that it has in the charter and the config.
#pragma once

#include "node/read_transaction.hpp"

namespace chesshive::modes::credits {

constexpr int greatest_rule = 100'000;

struct Rule {
    int in(const ReadTransaction& state) const {
        return std::clamp(state.rules().mode_setting(name, usual), least, greatest_rule);
    }

    const char* name;
    int usual;
    int least = 0;
};

constexpr Rule move_reward{"move_reward", 1};
constexpr Rule mate_reward{"mate_reward", 10};
constexpr Rule streak_reward{"streak_reward", 2};
constexpr Rule vote_reward{"vote_reward", 1};
constexpr Rule solve_reward{"solve_reward", 2};
constexpr Rule first_solve_reward{"first_solve_reward", 3};
constexpr Rule move_price{"move_price", 10, 1};
constexpr Rule moves_sold_per_day{"moves_sold_per_day", 2};
constexpr Rule greatest_stake{"greatest_stake", 100};

inline constexpr std::array tariff{move_reward, mate_reward,        streak_reward,
                                   vote_reward, solve_reward,       first_solve_reward,
                                   move_price,  moves_sold_per_day, greatest_stake};

// Of one wallet: so many moves earn in a day, and so many votes.
constexpr int rewarded_per_day = 5;
// A game takes bets until it has this many plies.
constexpr Ply plies_of_betting = 20;

}  // namespace chesshive::modes::credits
