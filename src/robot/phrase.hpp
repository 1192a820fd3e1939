// One would-be command of a line, and what it may mean.
#pragma once

#include "robot/orders.hpp"

namespace chesshive::robot {

struct Phrase {
    explicit Phrase(std::string_view line);

    // Prose seldom has capitals throughout, a mark in front or a number second.
    bool is_shouted() const;
    bool is_shaped_like_a_command() const;

    bool is_marked = false;
    std::string_view whole;
    std::string_view word;
    std::string_view rest;
};

std::string_view without_punctuation(std::string_view text);

class Grammar {
public:
    Grammar(const Verbs& verbs, const store::Showing& answered,
            const commands::Opponents& opponents)
        : verbs_(verbs), answered_(answered), opponents_(opponents) {}

    const Verb* find(std::string_view word) const;

    // The orders that are understood, or one that is only near a command, or none for mere prose.
    std::vector<Order> read(const Phrase& phrase) const;

    // Whether it begins with a command that has its verb or its game.
    bool is_command(std::string_view text) const;

private:
    std::vector<Order> read_plainly(const Phrase& phrase) const;
    std::optional<Order> understand(const Phrase& phrase) const;
    std::optional<Order> understand_by_name(const Phrase& phrase) const;
    const Verb* meant_by(const Phrase& phrase) const;

    const Verbs& verbs_;
    const store::Showing& answered_;
    const commands::Opponents& opponents_;
};

}  // namespace chesshive::robot
