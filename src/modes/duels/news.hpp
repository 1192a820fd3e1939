// What the people at this node are told of their duels, each thing once.
#pragma once

#include "commands/courier.hpp"
#include "modes/duels/duel.hpp"

namespace chesshive::modes::duels {

// The facts that every phrase about a duel may use, as this side sees it.
hive::Facts facts_of(const Duel& duel, chess::Color side);

// Something that holds for a person now. Its token changes when it is news again.
struct News {
    std::string token;
    hive::Success success;
    bool is_standing = false;  // it waits for them to act
};

std::vector<News> news_for(const node::ReadTransaction& state, const Duel& duel,
                           const hive::Player& player);

// Whether anyone here may yet have to be told of a duel that is final.
bool is_being_told(const node::ReadTransaction& state, hive::GameId game);
void count_as_told(node::WriteTransaction& update, const Duel& duel, const hive::Player& player);

std::vector<commands::Dispatch> take_news(node::WriteTransaction& update);

}  // namespace chesshive::modes::duels
