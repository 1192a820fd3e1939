// What came of a command, as data. Each way out words it for its own medium.
#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "base/result.hpp"
#include "engine/typed_move.hpp"
#include "hive/score.hpp"

namespace chesshive::hive {

// A phrase within another. It is worded with the facts that come before it.
struct Phrase {
    std::string key;
};

// Its name is the one that phrases and JSON know it by.
struct Fact {
    // A notification stores the index of each value's type, so a new one goes last.
    using Value = std::variant<std::int64_t, bool, std::string, Time, chess::Color, GameId,
                               std::vector<GameId>, ScoredPly, Phrase, Player>;

    std::string_view name;
    Value value;
};

using Facts = std::vector<Fact>;

// Nothing unless one has this name and this type.
template <class Value>
std::optional<Value> fact_of(const Facts& facts, std::string_view name) {
    for (const auto& fact : facts) {
        if (fact.name == name && std::holds_alternative<Value>(fact.value)) {
            return std::get<Value>(fact.value);
        }
    }
    return std::nullopt;
}

// What was done. Its name is the key of its phrase, or the file of a longer text.
struct Success {
    std::string_view name;
    Facts facts{};
};

// The sort of thing that stands in a command's way.
enum class Obstacle {
    Mistake,      // in the command itself
    Unknown,      // there is no such thing
    Rule,         // which bars this player
    Overtaken,    // the game has moved on
    Limit,        // which time will lift
    Unavailable,  // this node can do that for nobody
};

// A mode declares its own. The name is the key of its phrase.
struct Reason {
    std::string_view name;
    Obstacle obstacle = Obstacle::Mistake;

    bool operator==(const Reason&) const = default;
};

// What somebody typed, which is no move for this position.
struct Misreading {
    chess::MoveRefusal refusal;
    chess::Position position;
    std::string typed;
};

struct Refusal {
    static Refusal of(Misreading misreading, Facts facts = {});

    Reason reason;
    Facts facts{};
    std::optional<Misreading> misreading{};
};

using Outcome = Result<Success, Refusal>;

}  // namespace chesshive::hive

namespace chesshive {
using hive::fact_of;
using hive::Facts;
using hive::Obstacle;
using hive::Outcome;
using hive::Reason;
using hive::Refusal;
using hive::Success;
}  // namespace chesshive
