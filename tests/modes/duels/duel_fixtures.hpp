// Hives in which people challenge each other.
#pragma once

#include "../modes_fixtures.hpp"
#include "modes/duels/duels.hpp"
#include "node/games/entries.hpp"

namespace chesshive::sim {

template <int Nodes>
struct Duelling : HiveOf<Nodes> {
    using HiveOf<Nodes>::obeyed;
    using HiveOf<Nodes>::world;

    std::string challenge(std::string_view name, const std::string& terms, std::size_t at = 0) {
        const auto answer = world.command(world[at], name, tidy("CHALLENGE " + terms));
        INFO(answer.text);
        REQUIRE(!answer.was_refused());
        return std::get<hive::GameId>((*answer.outcome)->facts.front().value).text();
    }

    // Ann is White at the second node and Bob is Black at the last, or both are at the only one.
    std::string begin(const std::string& terms = "") {
        std::string id = challenge("Ann", "WHITE " + terms, anns);
        world.exchange();
        obeyed("Bob", "ACCEPT " + id, bobs);
        world.exchange();
        return id;
    }

    void play(const std::string& id, std::string_view moves) {
        for (const auto move : words(moves)) {
            const bool is_anns = this->game(id, anns)["plies"].template get<int>() % 2 == 0;
            obeyed(is_anns ? "Ann" : "Bob", "MOVE " + id + ' ' + std::string{move},
                   is_anns ? anns : bobs);
            world.exchange();
        }
    }

    // The texts of the netmail to somebody since this was last asked.
    std::vector<std::string> mail_to(std::string_view name) {
        std::vector<std::string> texts;
        std::erase_if(world.hub.netmail, [&](const ftn::Message& each) {
            return each.to == name && !texts.emplace_back(tidy(each.text)).empty();
        });
        return texts;
    }

    modes::duels::Duel duel(const std::string& id, std::size_t at) {
        return modes::duels::find_duel(node::ReadTransaction{world[at].node},
                                       hive::GameId::parse(id).value())
            .value();
    }

    // Whatever it says, as a dishonest node would.
    void sign(std::size_t at, const hive::Entry& entry) {
        world[at].change([&](node::WriteTransaction& update) {
            post_entry(update, entry);
            return true;
        });
    }

    static constexpr std::size_t anns = std::min(1, Nodes - 1);
    static constexpr std::size_t bobs = Nodes - 1;
};

using DuelAlone = Duelling<1>;
using DuelOfThree = Duelling<3>;

}  // namespace chesshive::sim
