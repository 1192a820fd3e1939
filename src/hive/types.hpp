// The vocabulary of a hive: games, plies, players and what they played.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/address.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "engine/game.hpp"
#include "hive/crypto.hpp"
#include "hive/limits.hpp"

namespace chesshive::hive {

using HiveId = Bytes<9, struct HiveIdTag>;
using Nonce = Bytes<6, struct NonceTag>;
using EventId = Hash;

// A classic game is known by its number, and one of a mode by a letter too: V1. A game that any
// node may begin is named by a hash instead: D and 13 hex digits, of which people type the first
// few.
struct GameId {
    static constexpr char hashed_series = 'D';
    static constexpr int hashed_digits = 13;

    std::int64_t number = 0;
    char series = 0;

    // The letter is one of S to Z, in either case, since no move begins with those.
    static std::optional<GameId> parse(std::string_view text);
    static GameId from_hash(const Hash& hash);
    std::string text() const;
    // As few characters as will usually tell it from any other.
    std::string brief() const;

    bool is_classic() const { return series == 0; }
    bool is_hashed() const { return series == hashed_series; }
    // The number of an abbreviation holds, above its digits, how many are left out.
    bool is_abbreviated() const { return is_hashed() && number >> 4 * hashed_digits != 0; }
    GameId next() const { return {number + 1, series}; }
    GameId previous() const { return {number - 1, series}; }

    bool operator==(const GameId&) const = default;
    auto operator<=>(const GameId& other) const {
        return std::pair{series, number} <=> std::pair{other.series, other.number};
    }
};

struct GameRange {
    GameId first;
    GameId last;

    static GameRange of_series(char series);
    // The games that an abbreviation may stand for.
    static GameRange meant_by(GameId abbreviation);
    bool operator==(const GameRange&) const = default;
};

// Counted from 1, which is a game's first move. It is also the length of the line that it ends.
using Ply = int;

// These three go by the count of a game from the usual start: see Line::nominal.
Ply next_ply(const chess::Position& position);

constexpr int move_number(Ply ply) {
    return (ply + 1) / 2;
}

constexpr chess::Color mover(Ply ply) {
    return ply % 2 == 1 ? chess::Color::White : chess::Color::Black;
}

std::optional<chess::Color> parse_color(std::string_view text);

// A name at an address. The name is always tidy, printable text.
struct Player {
    std::string name;
    Address address;

    // Equal for every spelling of one player.
    std::string key() const { return address.text() + ' ' + fold_case_and_spacing(name); }
    bool operator==(const Player&) const = default;
};

// Who played a ply, the member that admitted it, and when by that member's clock.
struct Byline {
    Player player;
    Address node;
    Time time;

    // The player's key, by which somebody at the admitting node's own point is at its boss.
    std::string key() const;
    bool operator==(const Byline&) const = default;
};

struct PlayedMove {
    chess::Move move;
    Byline byline;

    bool operator==(const PlayedMove&) const = default;
};

struct Ending {
    chess::Status status = chess::Status::Abandoned;
    std::optional<chess::Color> winner;

    // "white", "black" or "draw"; nothing for an abandoned game.
    std::optional<std::string_view> verdict() const;
    bool operator==(const Ending&) const = default;
};

// A game as this node holds it.
struct Line {
    std::vector<PlayedMove> plies;
    std::optional<Ending> end;
    Ply sealed_plies = 0;
    bool final = false;  // the end is sealed too
    chess::Position start = chess::Position::initial();
    std::optional<Time> ended_at{};
    // White and Black, if the sides have owners. One that nobody has taken has no name.
    std::vector<Byline> seats{};
    bool is_waiting = false;  // for somebody to take a seat

    Ply length() const { return static_cast<Ply>(plies.size()); }
    // Until then, a game with seats is not rated.
    bool have_both_moved() const { return length() >= 2; }
    const PlayedMove& at(Ply ply) const { return plies.at(ply - 1); }
    // The number that a ply would have, had the game begun from the usual start.
    Ply nominal(Ply ply) const { return next_ply(start) - 1 + ply; }
    chess::Color mover_of(Ply ply) const { return mover(nominal(ply)); }
    const Byline& seat(chess::Color side) const { return seats.at(static_cast<int>(side)); }
    chess::Game replay() const;
    bool operator==(const Line&) const = default;
};

// The end that the rules of chess give a game, if any.
std::optional<Ending> ending_of(const chess::Game& game);

}  // namespace chesshive::hive

namespace chesshive {
using chess::Color;
using hive::Byline;
using hive::GameId;
using hive::Player;
using hive::Ply;
}  // namespace chesshive
