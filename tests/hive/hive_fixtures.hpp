// Keys, events and lines for the hive's tests.
#pragma once

#include <map>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "engine/typed_move.hpp"
#include "hive/fold.hpp"
#include "hive/wire.hpp"

namespace chesshive::hive {

constexpr Address alder{999, 1, 1};
constexpr Address birch{999, 1, 2};

inline Time at_second(int second) {
    return parse_time("2026-02-05T14:23:00Z").value() + Duration{second};
}

inline const SigningKey& test_key() {
    static const SigningKey key{Seed{}};
    return key;
}

inline Event signed_by_alder(const Statement& statement) {
    return sign(statement, {HiveId{}, alder, test_key(), at_second(0), std::nullopt, 1});
}

// Each ply has a player of its own, a second after the one before.
inline Line line_of(std::string_view moves, int first_second = 0, Address node = alder) {
    Line line;
    chess::Game game;
    for (const auto typed : words(moves)) {
        const auto move = *read_move(game.position(), typed);
        game.play(move);
        line.plies.push_back({move,
                              {{"Player " + std::to_string(line.length() + 1), node},
                               node,
                               at_second(first_second + line.length())}});
    }
    line.end = ending_of(game);
    return line;
}

inline std::string spelled(const Line& line) {
    std::vector<std::string> moves;
    const auto game = line.replay();
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        moves.push_back(to_san(game.position_before(index), game.moves()[index]));
    }
    return join(moves, " ");
}

class Pool {
public:
    // The moves of a line from a ply on, as one node sent them.
    Pool& add(std::string_view moves, int first_second, Address node, Ply from = 1) {
        const Line line = line_of(moves, first_second, node);
        const auto game = line.replay();
        for (Ply ply = from; ply <= line.length(); ++ply) {
            by_ply[ply].push_back({hash(std::to_string(++count_)),
                                   to_san(game.position_before(ply - 1), line.at(ply).move),
                                   game.position_before(ply), line.at(ply).byline});
        }
        return *this;
    }

    Line fold(const std::optional<Seal>& seal = std::nullopt) {
        return fold_game(seal, [&](Ply ply) { return by_ply[ply]; });
    }

    std::map<Ply, std::vector<Candidate>> by_ply;

private:
    int count_ = 0;
};

}  // namespace chesshive::hive
