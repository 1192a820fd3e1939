// From what a person typed to the one legal move that it means, or to the reason why not.
#pragma once

#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "engine/game.hpp"
#include "engine/spelling.hpp"

namespace chesshive::chess {

struct MoveRefusal {
    enum class Kind { Unreadable, Ambiguous, Illegal, WrongNumber };

    // Why a move is illegal, where there is a plain reason.
    enum class Cause {
        None,
        GameOver,
        InCheck,
        IntoCheck,
        Pinned,
        NoSuchPiece,
        OtherSidesPiece,
        OwnPieceThere,
        NothingToCapture,
        Blocked,
        OutOfReach,
        BadPromotion,
        CastlingRightLost,
        CastlingThroughCheck,
    };
    static constexpr Cause last_cause = Cause::CastlingThroughCheck;

    Kind kind;
    Cause cause = Cause::None;
    std::vector<Move> candidates;  // for Ambiguous
};

std::string_view name(MoveRefusal::Kind kind);
std::string_view name(MoveRefusal::Cause cause);

// A move that carries a number or dots is refused unless they fit the position. Promotion
// defaults to a queen. Check signs are ignored, but a capture sign must be true: a player who
// takes a piece that is not there has another board in mind.
Result<Move, MoveRefusal> read_move(const Position& position, std::string_view typed);
Result<Move, MoveRefusal> read_move(const Position& position,
                                    const std::optional<Spelling>& spelling);

// The game's next move, which may also come after its latest ones, as in "3...Nf6 4. Ng5".
Result<Move, MoveRefusal> read_move(const Game& game, std::string_view typed);

// Whether the text spells a move in some position.
bool looks_like_move(std::string_view typed);

// Whether it is several moves of a game's score, the first with its number.
bool looks_like_score(std::string_view typed);

// Whether a move, or the first of several, carries its number.
bool is_numbered(std::string_view typed);

}  // namespace chesshive::chess
