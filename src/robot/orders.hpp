// Finds the commands in mail as people write it, among greetings, quotes and signatures.
#pragma once

#include "commands/opponents.hpp"
#include "commands/verb.hpp"
#include "robot/recall.hpp"

namespace chesshive::robot {

using commands::Verb;
using commands::Verbs;

// Far more than anyone needs in a day.
constexpr std::size_t most_orders = 20;

struct Order {
    bool is_for_a_game() const { return is_understood && verb->takes_a_game(); }
    bool names_its_game() const;

    const Verb* verb = nullptr;
    std::string arguments;
    std::string line;  // as it was written
    bool is_in_subject = false;
    // If not, the line only looks like a command, and `verb` is the nearest.
    bool is_understood = true;
    bool is_bare = false;           // it has no verb
    bool is_shouted = false;        // its verb is in capitals, or marked
    bool is_unsure = false;         // it may be only a question or a jest
    bool offers_a_draw = false;     // with its move
    commands::Games games_named{};  // by an opponent's name, which is not among the arguments
    // The games that the words around it speak of: the writer's own, and those that they quote.
    std::vector<commands::Mention> spoken_of{};
    std::vector<commands::Mention> quoted{};
};

struct Orders {
    std::vector<Order> all;
    // What is left unobeyed though it may have been meant, and why.
    std::vector<Success> doubts;
    bool is_empty = true;    // it has no words, of its own or quoted
    bool has_words = false;  // that may have been meant for an opponent
    bool asks_to_be_deleted = false;
    bool has_key = false;
    bool has_wrong_key = false;
};

// A bare move is taken for a MOVE, which must be among the verbs. `key` is the sender's.
Orders read_orders(const ftn::Message& message, const Verbs& verbs, const Recall& recall,
                   const commands::Opponents& opponents, const std::optional<std::string>& key);

}  // namespace chesshive::robot
