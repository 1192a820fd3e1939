// The names that a node does not show. They stay in the signed log, and in all that is decided.
#pragma once

#include <set>

#include "hive/types.hpp"

namespace chesshive::hive {

class Masks {
public:
    // With no address it is masked at every one. An address stands for its boss and all the points
    // of
    // that. A mention in prose has no address, so it is masked either way.
    void add(const Player& player);

    bool covers(const Player& player) const;
    // Their own name, or one such as "Player 3fa9".
    std::string name_of(const Player& player) const;

    // Whether it is one of those.
    bool is_stand_in(const std::string& name) const;

    Line applied_to(Line line) const;
    std::string applied_to(std::string prose) const;

    // It changes whenever they do.
    std::string edition() const;

private:
    // By the folded name.
    std::set<std::pair<Address, std::string>> masked_;
};

}  // namespace chesshive::hive

namespace chesshive {
using hive::Masks;
}  // namespace chesshive
