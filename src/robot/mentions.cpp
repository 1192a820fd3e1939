#include "robot/mentions.hpp"

#include <algorithm>

namespace chesshive::robot {
namespace {

using commands::Games;

bool is_a_move(const Order& order) {
    return order.verb->word == "MOVE";
}

void add(const std::vector<Games>& more, std::vector<Games>& to) {
    to.insert(to.end(), more.begin(), more.end());
}

// A passing name after a move is no cause to ask, as it is after an act such as RESIGN.
void add_words_after(const Order& next, Order& order) {
    add(is_a_move(order) || order.verb->takes_prose ? next.pointed_at : next.spoken_of,
        order.spoken_of);
}

// With nothing between them, an order is for the same game as the one before. Only a move may
// follow one for another game, and still be for the board that the mail answers.
void carry_over(const Order& before, Order& order) {
    if (!before.names_its_game()) {
        order.spoken_of = before.spoken_of;
        order.quoted = before.quoted;
    } else if (!is_a_move(order) || before.verb->is_question || before.is_in_subject) {
        std::string_view arguments = before.arguments;
        order.spoken_of = {before.games_named.empty()
                               ? Games{commands::take_game(arguments).value()}
                               : before.games_named};
    }
}

}  // namespace

void share_out_mentions(std::vector<Order>& orders, const Order& after) {
    std::vector<Order*> all;
    for (auto& order : orders) {
        if (order.is_for_a_game()) {
            all.push_back(&order);
        }
    }
    const bool may_write_above_quotes =
        !all.empty() && all.front()->quoted.empty() && !after.quoted.empty();
    for (std::size_t index = 0; index < all.size(); ++index) {
        Order& order = *all[index];
        const bool is_last = index + 1 == all.size();
        const Order& next = is_last ? after : *all[index + 1];
        if (index > 0 && order.spoken_of.empty() && order.quoted.empty()) {
            carry_over(*all[index - 1], order);
        }
        if (is_last || next.names_its_game()) {
            add_words_after(next, order);
        }
        if (may_write_above_quotes) {
            add(next.quoted, order.quoted);
        }
    }
}

}  // namespace chesshive::robot
