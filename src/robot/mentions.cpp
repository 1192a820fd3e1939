#include "robot/mentions.hpp"

#include <algorithm>

namespace chesshive::robot {
namespace {

using commands::Games;
using commands::Mention;

bool is_a_move(const Order& order) {
    return order.verb->word == "MOVE";
}

// A vague word is no cause to ask about a move or a comment, nor is "a second game" about REMATCH.
void drop_vague_words(Order& order) {
    const bool is_everyday = is_a_move(order) || order.verb->takes_prose;
    std::erase_if(order.spoken_of, [&](const Mention& each) {
        return each.games.empty() &&
               (order.verb->stage == commands::Stage::Ended || (is_everyday && !each.is_pointed));
    });
}

// With nothing between them, an order is for the same game as the one before. Only a move may
// follow one for another game, and still be for the board that the mail answers.
void carry_over(const Order& before, Order& order) {
    if (!before.names_its_game()) {
        order.spoken_of = before.spoken_of;
        order.quoted = before.quoted;
    } else if (!is_a_move(order) || before.verb->is_question || before.is_in_subject) {
        std::string_view arguments = before.arguments;
        order.spoken_of = {{before.games_named.empty()
                                ? Games{commands::take_game(arguments).value()}
                                : before.games_named,
                            true}};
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
            std::ranges::copy(next.spoken_of, std::back_inserter(order.spoken_of));
        }
        if (may_write_above_quotes) {
            std::ranges::copy(next.quoted, std::back_inserter(order.quoted));
        }
    }
    for (Order* const order : all) {
        drop_vague_words(*order);
    }
}

}  // namespace chesshive::robot
