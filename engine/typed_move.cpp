#include "engine/typed_move.hpp"

#include <algorithm>

namespace chesshive::chess {
namespace {

using Kind = MoveRefusal::Kind;
using Cause = MoveRefusal::Cause;

Bitboard movers(const Position& position, const Pattern& pattern) {
    return position.pieces(position.side_to_move()) & pattern.from &
           (pattern.piece ? position.pieces(*pattern.piece) : all_squares);
}

// Castling may also be written as the king's move, to its new square or onto its rook.
std::optional<Wing> castling_wing(const Position& position, const Spelling& spelling) {
    const Pattern& pattern = spelling.pattern;
    const Color us = position.side_to_move();
    for (const auto wing : {Wing::King, Wing::Queen}) {
        const Move move = castling_move(us, wing);
        const Bitboard rook = position.pieces(us, PieceType::Rook) & bit(move.rook_move().from());
        if (spelling.castling == wing ||
            (position.king(us) == move.from() && movers(position, pattern) == bit(move.from()) &&
             !pattern.captures && !pattern.promotion && pattern.to != 0 &&
             (pattern.to == bit(move.to()) || (pattern.to == rook && !several(pattern.from))))) {
            return wing;
        }
    }
    return std::nullopt;
}

Result<Move, MoveRefusal> castle(const Position& position, Wing wing) {
    const Move move = castling_move(position.side_to_move(), wing);
    if (!position.may_castle(position.side_to_move(), wing)) {
        return MoveRefusal{Kind::Illegal, Cause::CastlingRightLost};
    }
    if ((between(move.from(), move.rook_move().from()) & position.occupied()) != 0) {
        return MoveRefusal{Kind::Illegal, Cause::Blocked};
    }
    if (position.legal_moves(bit(move.from()), bit(move.to())).empty()) {
        return MoveRefusal{Kind::Illegal,
                           position.in_check() ? Cause::InCheck : Cause::CastlingThroughCheck};
    }
    return move;
}

void add_matches(const Position& position, const Pattern& pattern, MoveList& matches) {
    for (const Move move : position.legal_moves(movers(position, pattern), pattern.to)) {
        const bool promotes_so =
            move.promotion() ? move.promotion() == pattern.promotion.value_or(PieceType::Queen)
                             : !pattern.promotion;
        if (promotes_so && (!pattern.captures || position.is_capture(move))) {
            matches.push_back(move);
        }
    }
}

// Where a piece could go if kings did not matter and just these squares were occupied.
Bitboard reach(const Position& position, Square from, Bitboard occupied) {
    const Piece piece = position.piece_at(from).value();
    const Bitboard attacked = attacks(piece, from, occupied);
    if (piece.type != PieceType::Pawn) {
        return attacked;
    }
    const Bitboard single = advance(bit(from), piece.color) & ~occupied;
    const Bitboard first_step = single & rank_mask(piece.color == Color::White ? 2 : 5);
    return single | (advance(first_step, piece.color) & ~occupied) |
           (attacked & (position.occupied() | position.en_passant()));
}

Cause why_illegal(const Position& position, const Pattern& pattern) {
    const Color us = position.side_to_move();
    const Bitboard pieces = movers(position, pattern);
    if (pieces == 0) {
        const bool theirs =
            !several(pattern.from) && (position.pieces(opposite(us)) & pattern.from) != 0;
        return theirs ? Cause::OtherSidesPiece : Cause::NoSuchPiece;
    }
    if ((pattern.to & ~position.pieces(us)) == 0) {
        return Cause::OwnPieceThere;
    }
    const Bitboard victims =
        position.pieces(opposite(us)) |
        ((pieces & position.pieces(PieceType::Pawn)) != 0 ? position.en_passant() : 0);
    const Bitboard targets = pattern.to & (pattern.captures ? victims : all_squares);
    if (targets == 0) {
        return Cause::NothingToCapture;
    }
    if (!position.legal_moves(pieces, targets).empty()) {
        return pattern.promotion ? Cause::BadPromotion : Cause::None;
    }
    Cause cause = Cause::OutOfReach;
    for (const Square from : Squares{pieces}) {
        if ((reach(position, from, position.occupied()) & targets) != 0) {
            if (from == position.king(us)) {
                return Cause::IntoCheck;
            }
            return position.in_check() ? Cause::InCheck : Cause::Pinned;
        }
        cause = (reach(position, from, 0) & targets) != 0 ? Cause::Blocked : cause;
    }
    return cause;
}

}  // namespace

std::string_view name(Kind kind) {
    constexpr std::array names{"unreadable", "ambiguous", "illegal", "wrong_number"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Cause cause) {
    constexpr std::array names{"none",
                               "game_over",
                               "in_check",
                               "into_check",
                               "pinned",
                               "no_such_piece",
                               "other_sides_piece",
                               "own_piece_there",
                               "nothing_to_capture",
                               "blocked",
                               "out_of_reach",
                               "bad_promotion",
                               "castling_right_lost",
                               "castling_through_check"};
    return names.at(static_cast<std::size_t>(cause));
}

Result<Move, MoveRefusal> read_move(const Position& position, std::string_view typed) {
    return read_move(position, read_spelling(typed));
}

Result<Move, MoveRefusal> read_move(const Position& position,
                                    const std::optional<Spelling>& spelling) {
    if (!spelling) {
        return MoveRefusal{Kind::Unreadable};
    }
    if (spelling->number.value_or(position.move_number()) != position.move_number() ||
        spelling->side.value_or(position.side_to_move()) != position.side_to_move()) {
        return MoveRefusal{Kind::WrongNumber};
    }
    if (const auto wing = castling_wing(position, *spelling)) {
        return castle(position, *wing);
    }
    MoveList matches;
    add_matches(position, spelling->pattern, matches);
    if (spelling->rival && (matches.empty() || spelling->rival_is_equal)) {
        add_matches(position, *spelling->rival, matches);
    }
    if (matches.size() == 1) {
        return matches[0];
    }
    if (!matches.empty()) {
        return MoveRefusal{Kind::Ambiguous, Cause::None, {matches.begin(), matches.end()}};
    }
    // Where the text has two readings, a cause is given only if it holds for both.
    const Cause cause = why_illegal(position, spelling->pattern);
    const bool certain = !spelling->rival || !spelling->pattern.piece ||
                         why_illegal(position, *spelling->rival) == cause;
    return MoveRefusal{Kind::Illegal, certain ? cause : Cause::None};
}

Result<Move, MoveRefusal> read_move(const Game& game, std::string_view typed) {
    auto whole = read_move(game.position(), typed);
    if (whole || !looks_like_score(typed)) {
        return whole;
    }
    const auto moves = split_moves(typed);
    const auto& played = game.moves();
    for (std::size_t back = 1; back < moves.size(); ++back) {
        const std::size_t index = played.size() - back;
        const auto is_that = [&] {
            const auto move =
                read_move(game.position_before(index), moves[moves.size() - 1 - back]);
            return move && *move == played[index];
        };
        if (back > played.size() || !is_that()) {
            return MoveRefusal{Kind::WrongNumber};
        }
    }
    return read_move(game.position(), moves.back());
}

bool looks_like_move(std::string_view typed) {
    return read_spelling(typed).has_value();
}

bool looks_like_score(std::string_view typed) {
    return split_moves(typed).size() > 1 && is_numbered(typed);
}

bool is_numbered(std::string_view typed) {
    const auto moves = split_moves(typed);
    const auto first = read_spelling(moves.empty() ? typed : moves.front());
    return first && first->number;
}

}  // namespace chesshive::chess
