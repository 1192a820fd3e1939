// Forsyth-Edwards Notation, in and out. What is refused here is part of the wire format.
#include <algorithm>

#include "engine/position.hpp"

namespace chesshive::chess {
namespace {

constexpr std::string_view castling_letters = "KQkq";
constexpr int greatest_counter = 30'000;

constexpr Color castling_color(std::size_t index) {
    return index < 2 ? Color::White : Color::Black;
}

constexpr Wing castling_wing(std::size_t index) {
    return index % 2 == 0 ? Wing::King : Wing::Queen;
}

// Each piece beyond those that a side starts with has cost it a pawn.
bool has_possible_material(const Position& position, Color color) {
    const auto beyond = [&](PieceType type, int start) {
        return std::max(0, std::popcount(position.pieces(color, type)) - start);
    };
    return beyond(PieceType::Pawn, 0) + beyond(PieceType::Knight, 2) +
               beyond(PieceType::Bishop, 2) + beyond(PieceType::Rook, 2) +
               beyond(PieceType::Queen, 1) <=
           8;
}

}  // namespace

// Each step returns the fault that it finds, or null.
class FenReader {
public:
    explicit FenReader(std::string_view fen) : rest_(fen) {}

    Result<Position> read() {
        for (const auto step :
             {&FenReader::read_placement, &FenReader::check_material, &FenReader::read_side,
              &FenReader::read_castling, &FenReader::read_en_passant, &FenReader::read_counters}) {
            if (const char* const fault = (this->*step)()) {
                return Error{fault};
            }
        }
        return position_;
    }

private:
    std::string_view next_field() {
        rest_ = trim(rest_);
        const auto field =
            rest_.substr(0, std::find_if(rest_.begin(), rest_.end(), is_space) - rest_.begin());
        rest_.remove_prefix(field.size());
        return field;
    }

    const char* read_placement() {
        constexpr const char* misshapen = "the board must have 8 ranks of 8 squares";
        int file = 0;
        int rank = 7;
        for (const char c : next_field()) {
            if (c == '/' && file == 8 && rank > 0) {
                file = 0;
                --rank;
            } else if (c == '/' || file >= 8) {
                return misshapen;
            } else if (c >= '1' && c <= '8') {
                file += c - '0';
            } else if (const auto type = parse_piece_type(c)) {
                position_.toggle({c < 'a' ? Color::White : Color::Black, *type}, {file++, rank});
            } else {
                return "the board may hold only the letters PNBRQK, pnbrqk and the digits 1 to 8";
            }
        }
        return file == 8 && rank == 0 ? nullptr : misshapen;
    }

    const char* check_material() {
        for (const auto color : {Color::White, Color::Black}) {
            if (!std::has_single_bit(position_.pieces(color, PieceType::King))) {
                return "each side must have one king";
            }
            if (!has_possible_material(position_, color)) {
                return "a side has more pieces than its eight pawns could have become";
            }
        }
        if ((position_.pieces(PieceType::Pawn) & (rank_mask(0) | rank_mask(7))) != 0) {
            return "a pawn stands on the first or last rank";
        }
        return nullptr;
    }

    const char* read_side() {
        const auto field = next_field();
        if (field != "w" && field != "b") {
            return "the side to move must be w or b";
        }
        const Color side = position_.side_ = field == "w" ? Color::White : Color::Black;
        if (position_.attackers(position_.king(opposite(side)), side, position_.occupied()) != 0) {
            return "the side that is not to move is in check";
        }
        return nullptr;
    }

    const char* read_castling() {
        constexpr const char* misspelt = "castling rights must be - or some of KQkq, each once";
        const auto field = next_field();
        for (const char c : field == "-" ? "" : field) {
            const auto index = castling_letters.find(c);
            if (index == std::string_view::npos ||
                position_.may_castle(castling_color(index), castling_wing(index))) {
                return misspelt;
            }
            const Color color = castling_color(index);
            const Move move = castling_move(color, castling_wing(index));
            const Bitboard rook = bit(move.rook_move().from());
            if (position_.king(color) != move.from() ||
                (position_.pieces(color, PieceType::Rook) & rook) == 0) {
                return "a castling right is given for a king or rook that has left its square";
            }
            position_.castling_rooks_ |= rook;
        }
        return field.empty() ? misspelt : nullptr;
    }

    const char* read_en_passant() {
        const auto field = next_field();
        if (field == "-") {
            return nullptr;
        }
        const auto square = Square::parse(field);
        if (!square) {
            return "the en passant field must be - or a square";
        }
        const Color us = position_.side_;
        const Bitboard passed = position_.en_passant_ = bit(*square);
        if (square->rank() != (us == Color::White ? 5 : 2) ||
            ((passed | advance(passed, us)) & position_.occupied()) != 0 ||
            (advance(passed, opposite(us)) & position_.pieces(opposite(us), PieceType::Pawn)) ==
                0) {
            return "no pawn has just passed over the en passant square";
        }
        return nullptr;
    }

    std::optional<int> read_counter() {
        const auto field = next_field();
        const auto number = field.empty() ? 0 : parse_number<std::uint16_t>(field).value_or(0xFFFF);
        return number <= greatest_counter ? std::optional{number} : std::nullopt;
    }

    const char* read_counters() {
        const auto clock = read_counter();
        const auto number = read_counter();
        if (!clock || !number) {
            return "the two counters must be numbers from 0 to 30000";
        }
        position_.halfmove_clock_ = static_cast<std::uint16_t>(*clock);
        position_.move_number_ = std::max(1, *number);
        return next_field().empty() ? nullptr : "there are more than six fields";
    }

    std::string_view rest_;
    Position position_;
};

Result<Position> Position::from_fen(std::string_view fen) {
    return FenReader{fen}.read();
}

std::string Position::fen() const {
    std::array<char, 64> letters{};
    for (const auto color : {Color::White, Color::Black}) {
        for (const auto type : piece_types) {
            for (const Square square : Squares{pieces(color, type)}) {
                letters[square.index()] = fen_letter({color, type});
            }
        }
    }
    std::string text;
    text.reserve(90);
    for (int rank = 7; rank >= 0; --rank) {
        for (int file = 0; file < 8; ++file) {
            if (const char piece = letters[Square{file, rank}.index()]) {
                text += piece;
            } else if (file > 0 && is_digit(text.back())) {
                ++text.back();
            } else {
                text += '1';
            }
        }
        text += rank > 0 ? '/' : ' ';
    }
    return text += fen_state();
}

std::string Position::fen_state() const {
    std::string text = side_ == Color::White ? "w " : "b ";
    for (std::size_t index = 0; index < castling_letters.size(); ++index) {
        if (may_castle(castling_color(index), castling_wing(index))) {
            text += castling_letters[index];
        }
    }
    text += castling_rooks_ == 0 ? "- " : " ";
    text += en_passant_ == 0 ? "-" : first_square(en_passant_).text();
    text += ' ' + std::to_string(halfmove_clock_) + ' ' + std::to_string(move_number_);
    return text;
}

}  // namespace chesshive::chess
