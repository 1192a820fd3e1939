// The events that nodes send each other. docs/protocol.md gives each one's fields.
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "hive/charter.hpp"
#include "hive/types.hpp"

namespace chesshive::hive {

struct MoveMade {
    GameId game;
    Ply ply = 0;
    Player player;
    std::string notation;
    chess::Position position;  // after the move
};

struct Seal {
    GameId game;
    GameId low;
    std::vector<PlayedMove> plies;
    std::optional<Ending> end;
};

struct Join {};

// An event of a mode. Nodes that know the mode keep it and pass it on, and only the mode gives it
// a meaning.
struct Entry {
    std::string mode;
    std::string type;
    std::string topic;             // what it is about: a game, or a day
    std::optional<Player> player;  // none for the arbiter's
    Ply ply = 0;
    std::string value;
    std::string text;          // tidy and printable
    std::optional<Seal> seal;  // of the game that is its topic
};

// A count and a sum of the entries that a node holds, from this stamp up to that of the span before
// it.
struct Span {
    Time first;
    int count = 0;
    std::uint32_t sum = 0;

    bool operator==(const Span&) const = default;
};

// One of a node's active boards, as its sync lists it.
struct Board {
    GameId game;
    Ply plies = 0;
    Ply sealed_plies = 0;
    chess::Position position;
};

// Where a node stands.
struct Report {
    std::int64_t charter_serial = 0;
    GameId low{1};
    std::vector<Board> boards;
    std::vector<GameRange> wanted;                   // closed games whose seals it lacks
    std::map<std::string, std::vector<Span>> modes;  // each one that it knows, the latest first

    const Board* board(GameId game) const;
};

struct Sync {
    std::optional<Report> report;     // on a sync's first message only
    std::vector<std::string> events;  // relayed, each as its author signed it
};

struct Part {
    Hash whole;
    int number = 0;
    int count = 0;
    std::string data;
};

// The two announcements are for people and other software. Nothing reads them back.
struct GameEnded {
    GameId game;
    Line line;
    std::string pgn;
};

struct GameStarted {
    GameId game;
};

struct Announcement {};

// A type from a later version.
struct Unknown {};

// What this version writes, and what it reads.
using Statement =
    std::variant<MoveMade, Charter, Seal, Join, Sync, Part, Entry, GameEnded, GameStarted>;
using Content =
    std::variant<MoveMade, Charter, Seal, Join, Sync, Part, Entry, Announcement, Unknown>;

// An event as the log keeps it: enough to read it again and to check it.
struct Record {
    Address node;
    std::string text;                    // the signed bytes, or a plain move's body
    std::optional<Signature> signature;  // none for a plain move
};

struct Event : Record {
    EventId id;
    std::optional<PublicKey> key;
    Time time;
    std::optional<Nonce> nonce;
    Content content;
    std::int64_t sequence = 0;  // of an entry, among its node's of the same second

    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&content);
    }

    // Whether it is of a kind that state depends on.
    bool is_logged() const {
        return is_a_players() || as<Charter>() != nullptr || as<Seal>() != nullptr ||
               as<Entry>() != nullptr;
    }

    // Whether any member may sign it, where the others that are logged are the arbiter's alone.
    bool is_a_players() const {
        return as<MoveMade>() != nullptr || (as<Entry>() != nullptr && as<Entry>()->player);
    }
};

// Of two seals for a game the greater counts: the longest, not the newest.
using SealRank = std::tuple<Ply, bool, GameId, EventId>;

SealRank rank(const Seal& seal, const EventId& id);

}  // namespace chesshive::hive
