#include "engine/spelling.hpp"

#include <algorithm>
#include <string>

namespace chesshive::chess {
namespace {

constexpr std::size_t longest_spelling = 100;

struct Synonym {
    std::string_view typed;
    std::string_view meant;
};

// A bishop that cannot be taken for the b-file.
constexpr std::string_view sure_bishop = "@";

// clang-format off
constexpr std::array<Synonym, 37> symbols{{
    {"♔", "K"}, {"♕", "Q"}, {"♖", "R"}, {"♗", sure_bishop}, {"♘", "N"}, {"♙", "P"},
    {"♚", "K"}, {"♛", "Q"}, {"♜", "R"}, {"♝", sure_bishop}, {"♞", "N"}, {"♟", "P"},
    {"‐", "-"}, {"‑", "-"}, {"‒", "-"}, {"–", "-"}, {"—", "-"}, {"−", "-"}, {"→", "-"},
    {"×", "x"}, {"…", "..."}, {"½", "1/2"}, {"†", "+"}, {"‡", "#"},
    {"“", ""}, {"”", ""}, {"‘", ""}, {"’", ""}, {"\u00A0", " "}, {"\uFE0F", ""}, {"\uFE0E", ""},
    // Cyrillic letters that look Latin
    {"а", "a"}, {"с", "c"}, {"е", "e"}, {"х", "x"}, {"о", "o"}, {"О", "O"},
}};

constexpr std::array<Synonym, 26> english{{
    {"kingside", "O-O"}, {"short", "O-O"}, {"queenside", "O-O-O"}, {"long", "O-O-O"},
    {"castle", ""}, {"castles", ""}, {"castling", ""},
    {"king", "K"}, {"queen", "Q"}, {"rook", "R"}, {"bishop", sure_bishop}, {"knight", "N"},
    {"pawn", "P"}, {"takes", "x"}, {"captures", "x"}, {"to", "-"}, {"from", ""}, {"on", ""},
    {"promote", ""}, {"promotes", ""}, {"check", "+"}, {"ch", "+"}, {"mate", "#"},
    {"checkmate", "#"}, {"en", "e"}, {"passant", "p"},
}};
// clang-format on

constexpr bool is_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

constexpr bool is_file(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'h';
}

constexpr bool is_rank(char c) {
    return c >= '1' && c <= '8';
}

constexpr bool is_one_of(char c, std::string_view set) {
    return std::find(set.begin(), set.end(), c) != set.end();
}

template <class Predicate>
std::string_view take_while(std::string_view& text, Predicate wanted) {
    const auto taken =
        text.substr(0, std::find_if_not(text.begin(), text.end(), wanted) - text.begin());
    text.remove_prefix(taken.size());
    return taken;
}

// The text with symbols and words put into plain notation, and without quotes.
std::string translate(std::string_view typed) {
    std::string text;
    while (!typed.empty()) {
        if (const auto word = take_while(typed, is_letter); !word.empty()) {
            const auto known =
                std::find_if(english.begin(), english.end(), [&](const Synonym& each) {
                    return word.size() == each.typed.size() &&
                           equal_ignoring_case(word, each.typed);
                });
            text += known == english.end() ? word : known->meant;
            continue;
        }
        const auto symbol =
            is_ascii(typed.substr(0, 1))
                ? symbols.end()
                : std::find_if(symbols.begin(), symbols.end(),
                               [&](const Synonym& each) { return typed.starts_with(each.typed); });
        if (symbol != symbols.end()) {
            text += symbol->meant;
        } else if (!is_one_of(typed.front(), "\"'`<")) {
            text += typed.front() == sure_bishop.front() ? '~' : typed.front();
        }
        typed.remove_prefix(symbol == symbols.end() ? 1 : symbol->typed.size());
    }
    return text;
}

// Its colon would be a capture sign.
std::string_view without_smiley(std::string_view text) {
    constexpr std::array smileys{":)",  ":-)", ":(",  ":-(", ":D",  ":-D", ":P",
                                 ":-P", ":/",  ":-/", ";)",  ";-)", "<g>", "<G>"};
    const auto gap = text.rfind(' ');
    const bool has_one = gap != std::string_view::npos &&
                         std::count(smileys.begin(), smileys.end(), text.substr(gap + 1)) > 0;
    return has_one ? text.substr(0, gap) : text;
}

// "Ng5 (Fried Liver!)". A lone piece in brackets is a promotion, and stays.
void drop_aside(std::string_view& text) {
    const auto opening = std::min(text.find(" ("), text.find(" {"));
    if (opening == std::string_view::npos ||
        text.find_first_of(")}", opening) != text.find_last_not_of(".!? ")) {
        return;
    }
    std::string letters{text.substr(opening)};
    std::erase_if(letters, [](char c) { return is_one_of(c, " (){}=-+#!?."); });
    if (letters.size() != 1) {
        text = text.substr(0, opening);
    }
}

void drop_remarks(std::string_view& text) {
    drop_aside(text);
    const auto drop_signs = [&] {
        while (!text.empty() &&
               (is_space(text.back()) || is_one_of(text.back(), "+#!?.,;*=/-)]>"))) {
            text.remove_suffix(1);
        }
    };
    drop_signs();
    for (const std::string_view remark : {"1-0", "0-1", "1/2-1/2", "1/2", "1:0", "0:1"}) {
        if (text.size() > remark.size() && text.ends_with(remark) &&
            is_one_of(text[text.size() - remark.size() - 1], " \t+#!?(")) {
            text.remove_suffix(remark.size() + 1);
            drop_signs();
        }
    }
}

void take_number(std::string_view& text, Spelling& spelling) {
    std::string_view rest = text;
    const auto digits = take_while(rest, is_digit);
    const auto gap = take_while(rest, [](char c) { return is_space(c) || is_one_of(c, ".)"); });
    const auto dots = std::count(gap.begin(), gap.end(), '.');
    // Without a dot, digits may be castling or numeric notation.
    const bool is_number =
        dots > 0 || (!digits.starts_with('0') && !rest.empty() &&
                     (!is_one_of(rest.front(), "12345678-:") || rest.size() >= 4));
    if (!is_number || rest.empty()) {
        return;
    }
    text = rest;
    if (!digits.empty()) {
        spelling.number = parse_number<int>(digits).value_or(0);
    }
    if (dots > 0) {
        spelling.side = dots == 1 ? Color::White : Color::Black;
    }
}

// ICCF: file and rank of both squares as digits, then 1 to 4 for queen, rook, bishop or knight.
std::optional<Pattern> read_numeric(std::string_view digits) {
    if ((digits.size() != 4 && digits.size() != 5) ||
        !std::all_of(digits.begin(), digits.end(), is_rank)) {
        return std::nullopt;
    }
    Pattern pattern{std::nullopt, bit({digits[0] - '1', digits[1] - '1'}),
                    bit({digits[2] - '1', digits[3] - '1'})};
    if (digits.size() == 5) {
        if (digits[4] > '4') {
            return std::nullopt;
        }
        pattern.promotion = parse_piece_type("QRBN"[digits[4] - '1']);
    }
    return pattern;
}

std::optional<PieceType> read_piece(char c) {
    return c == sure_bishop.front() ? PieceType::Bishop : parse_piece_type(c);
}

// [file][rank] file [rank] [promotion]
std::optional<Pattern> read_squares(std::string_view text, std::optional<PieceType> piece,
                                    bool captures) {
    Pattern pattern{piece, all_squares, 0, captures};
    if (text.size() > 2 && (is_rank(text[text.size() - 2]) || !is_file(text.back()))) {
        pattern.promotion = read_piece(text.back());
        text.remove_suffix(pattern.promotion ? 1 : 0);
    }
    const auto take = [&](bool (*fits)(char), Bitboard (*mask)(int), char first) {
        if (text.empty() || !fits(text.back())) {
            return all_squares;
        }
        const int index = ascii_lower(text.back()) - first;
        text.remove_suffix(1);
        return mask(index);
    };
    const Bitboard to_rank = take(is_rank, rank_mask, '1');
    const Bitboard to_file = take(is_file, file_mask, 'a');
    const Bitboard from_rank = take(is_rank, rank_mask, '1');
    const Bitboard from_file = take(is_file, file_mask, 'a');
    pattern.from = from_file & from_rank;
    pattern.to = to_file & to_rank;
    if (!piece && several(pattern.from)) {
        pattern.piece = PieceType::Pawn;
    }
    const bool is_pawn = pattern.piece == PieceType::Pawn;
    const bool files_only = is_pawn && from_rank == all_squares &&
                            (pawn_attacks(from_file, Color::White) & to_file) != 0 &&
                            from_file != all_squares;
    if (!text.empty() || to_file == all_squares || (to_rank == all_squares && !files_only)) {
        return std::nullopt;
    }
    if (is_pawn && several(pattern.from)) {
        pattern.captures = captures || from_file != all_squares;
        pattern.from &= pattern.captures ? all_squares : to_file;
    }
    return pattern;
}

bool read_patterns(std::string_view core, bool captures, Spelling& spelling) {
    const auto piece = read_piece(core.front());
    auto first = piece ? read_squares(core.substr(1), piece, captures) : std::nullopt;
    auto second = read_squares(core, std::nullopt, captures);
    if (first && second) {
        const bool coordinates = !second->piece;
        const bool lower_case = core.front() == 'b';
        const bool all_capitals =
            std::none_of(core.begin(), core.end(), [](char c) { return c >= 'a'; });
        if (lower_case || (all_capitals && coordinates)) {
            std::swap(first, second);
        }
        spelling.rival_is_equal = all_capitals && !coordinates;
        if (lower_case || all_capitals || coordinates) {
            spelling.rival = second;
        }
    }
    spelling.pattern = first.value_or(second.value_or(Pattern{}));
    return first || second;
}

}  // namespace

std::vector<std::string_view> split_moves(std::string_view typed) {
    std::vector<std::string_view> moves;
    const char* start = nullptr;
    for (const auto word : words(typed)) {
        if (!moves.empty() && is_one_of(word.front(), "({")) {
            moves.back() = {moves.back().begin(), typed.end()};
            return read_spelling(moves.back()) ? moves : decltype(moves){};
        }
        start = start != nullptr ? start : word.data();
        if (const std::string_view move{start, word.data() + word.size()}; read_spelling(move)) {
            moves.push_back(move);
            start = nullptr;
        } else if (translate(word).find_first_not_of("0123456789.") != std::string::npos) {
            return {};
        }
    }
    return start == nullptr ? moves : decltype(moves){};
}

std::optional<Spelling> read_spelling(std::string_view typed) {
    typed = trim(typed);
    if (typed.size() > longest_spelling) {
        return std::nullopt;
    }
    const std::string plain = translate(without_smiley(typed));
    std::string_view text = trim(plain);
    Spelling spelling;
    drop_remarks(text);
    take_number(text, spelling);

    std::string core;
    bool captures = false;
    for (const char c : text) {
        if (is_one_of(c, "xX:")) {
            captures = true;
        } else if (!is_space(c) && !is_one_of(c, "-=/()[,>.+")) {
            core += c;
        }
    }
    if (core.size() > 3 && equal_ignoring_case(core.substr(core.size() - 2), "ep")) {
        core.resize(core.size() - 2);
    }
    if (core.size() < 2) {
        return std::nullopt;
    }
    if (core.size() <= 3 && core.find_first_not_of("0Oo") == std::string::npos) {
        spelling.castling = core.size() == 2 ? Wing::King : Wing::Queen;
    } else if (const auto numeric = read_numeric(core)) {
        spelling.pattern = *numeric;
    } else if (is_digit(core.front()) || !read_patterns(core, captures, spelling)) {
        return std::nullopt;
    }
    return spelling;
}

}  // namespace chesshive::chess
