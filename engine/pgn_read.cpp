#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "engine/pgn.hpp"

namespace chesshive::chess {
namespace {

constexpr char dos_end_of_file = '\x1A';

constexpr bool ends_token(char c) {
    return is_space(c) || c == '{' || c == '(' || c == ')' || c == ';' || c == '[' || c == '$' ||
           c == dos_end_of_file;
}

std::optional<std::string_view> read_result(std::string_view token) {
    if (token == "1-0" || token == "0-1" || token == "1/2-1/2" || token == "*") {
        return token;
    }
    if (token == "1–0" || token == "0–1") {
        return token.starts_with('1') ? "1-0" : "0-1";
    }
    return token == "½-½" || token == "½–½" || token == "1/2" ? std::optional{"1/2-1/2"}
                                                              : std::nullopt;
}

// Numbers in a file are not checked, since many programs count from 1 whatever the position.
std::string_view without_number(std::string_view token) {
    const auto rest =
        token.substr(std::find_if_not(token.begin(), token.end(), is_digit) - token.begin());
    if (rest.starts_with("…")) {
        return rest.substr(std::string_view{"…"}.size());
    }
    if (rest.starts_with('.') || (rest.empty() && token.size() < 4 && !token.starts_with('0'))) {
        return rest.substr(std::min(rest.find_first_not_of('.'), rest.size()));
    }
    return token;
}

// As analysis programs write a pass. It is no move of chess, and all after it would be misread.
bool is_null_move(std::string_view token) {
    const auto bare = token.substr(0, token.find_last_not_of("!?") + 1);
    return bare == "--" || bare == "0000" || bare == "@@@@" || bare == "<>" ||
           equal_ignoring_case(bare, "Z0") || equal_ignoring_case(bare, "null") ||
           equal_ignoring_case(bare, "pass");
}

// As books print them, by the number of their glyph.
std::optional<std::uint8_t> printed_glyph(std::string_view token) {
    constexpr std::array<std::string_view, 5> signs{"∞", "⩲", "⩱", "±", "∓"};
    const auto index = std::find(signs.begin(), signs.end(), token) - signs.begin();
    return index < std::ssize(signs) ? std::optional{static_cast<std::uint8_t>(13 + index)}
                                     : std::nullopt;
}

bool is_remark(std::string_view token) {
    if (!token.empty() && static_cast<unsigned char>(token.front()) >= 0x80) {
        return printed_glyph(token).has_value();
    }
    return token.find_first_not_of("!?+-=/#") == std::string_view::npos || token == "e.p.";
}

// By their numbers.
constexpr std::array<std::string_view, 20> glyph_signs{"",   "!",  "?",   "!!",  "??", "!?", "?!",
                                                       "",   "",   "",    "=",   "",   "",   "",
                                                       "+=", "=+", "+/-", "-/+", "+-", "-+"};

// From "$14" or "+=". What is neither is left.
void add_glyph(PgnLine& line, std::string_view token) {
    const auto sign =
        std::find(glyph_signs.begin(), glyph_signs.end(), token) - glyph_signs.begin();
    const auto glyph = token.starts_with('$')
                           ? parse_number<std::uint8_t>(token.substr(1)).value_or(0)
                           : printed_glyph(token).value_or(sign % std::ssize(glyph_signs));
    if (glyph > 0 && !line.moves.empty()) {
        line.moves.back().glyphs.push_back(static_cast<std::uint8_t>(glyph));
    }
}

}  // namespace

std::string_view PgnGame::tag(std::string_view name) const {
    const auto found =
        std::find_if(tags.begin(), tags.end(), [&](const auto& tag) { return tag.first == name; });
    return found == tags.end() ? std::string_view{} : found->second;
}

std::string glyph_sign(std::uint8_t glyph) {
    const bool has_sign = glyph < glyph_signs.size() && !glyph_signs.at(glyph).empty();
    return has_sign ? std::string{glyph_signs.at(glyph)} : '$' + std::to_string(glyph);
}

void PgnReader::refuse(std::string message, MoveRefusal::Kind kind) {
    line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + at_, '\n'));
    counted_ = at_;
    if (!error_) {
        error_ = PgnError{line_, std::move(message), kind};
    }
}

// Returns what stands before the end mark, or the rest of the text if there is none.
std::string_view PgnReader::take_through(char end) {
    const auto taken = text_.substr(at_, text_.find(end, at_) - at_);
    at_ = std::min(at_ + taken.size() + 1, text_.size());
    return taken;
}

void PgnReader::skip_blanks() {
    while (at_ < text_.size()) {
        const char c = text_[at_];
        if (is_space(c) || c == dos_end_of_file) {
            ++at_;
        } else if (c == ';' || c == '%') {
            take_through('\n');
        } else if (const auto rest = text_.substr(at_);
                   without_byte_order_mark(rest).size() < rest.size()) {
            at_ = text_.size() - without_byte_order_mark(rest).size();
        } else {
            return;
        }
    }
}

// A value ends at a quote that a bracket follows, since not every writer escapes the others.
void PgnReader::read_tag(PgnGame& game) {
    const auto start = ++at_;
    std::optional<std::size_t> opening;
    std::string value;
    for (; at_ < text_.size() && text_[at_] != '\n'; ++at_) {
        const auto rest = text_.substr(at_);
        if (!opening) {
            opening = rest.front() == '"' ? std::optional{at_} : std::nullopt;
        } else if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) {
            value += text_[++at_];
        } else if (rest.front() == '"' && trim(rest.substr(1, 8)).starts_with(']')) {
            game.tags.emplace_back(trim(text_.substr(start, *opening - start)), std::move(value));
            take_through(']');
            return;
        } else {
            value += rest.front();
        }
    }
    refuse("a tag is not of the form [Name \"value\"]");
}

void PgnReader::read_comment(PgnLine& line) {
    ++at_;
    if (text_.find('}', at_) == std::string_view::npos) {
        refuse("a comment is never closed");
    }
    std::string& kept = line.moves.empty() ? line.comment : line.moves.back().comment;
    kept += (kept.empty() ? "" : " ") + tidy(take_through('}'));
}

void PgnReader::skip_variation() {
    const auto start = at_;
    for (int depth = 0; at_ < text_.size(); skip_blanks()) {
        const char c = text_[at_++];
        if (c == '{') {
            take_through('}');
        }
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        if (depth == 0) {
            return;
        }
    }
    at_ = start;
    refuse("a variation is never closed");
    at_ = text_.size();
}

// A file has a few thousand different words, and has each many times.
const PgnReader::Word& PgnReader::word_for(std::string_view text) {
    constexpr std::size_t most_kept = 20'000;
    if (words_.size() == most_kept) {
        words_.clear();
    }
    const auto [known, is_new] = words_.try_emplace(text);
    if (is_new) {
        known->second = {text, read_result(text), is_null_move(text),
                         text.starts_with('$') || is_remark(text), read_spelling(text)};
    }
    return known->second;
}

// `before` is the position in which the line's last move was played.
void PgnReader::read_variation(PgnLine& line, const Position& before, int depth) {
    if (detail_ == Detail::All && line.moves.empty()) {
        refuse("a variation stands before any move");
    } else if (depth > deepest_variation) {
        refuse("variations lie more than " + std::to_string(deepest_variation) + " deep");
    }
    if (detail_ == Detail::MainLine || error_) {
        skip_variation();
        return;
    }
    ++at_;
    PgnLine variation;
    if (read_line(variation, before, depth) != ")") {
        refuse("a variation is never closed");
    }
    if (!variation.moves.empty()) {
        line.moves.back().variations.push_back(std::move(variation));
    }
}

// Returns what ends it: a result, or for a variation its bracket.
std::string_view PgnReader::read_line(PgnLine& line, Position position, int depth) {
    Position before = position;
    for (skip_blanks(); at_ < text_.size() && text_[at_] != '['; skip_blanks()) {
        if (text_[at_] == '{') {
            read_comment(line);
        } else if (text_[at_] == '(') {
            read_variation(line, before, depth + 1);
        } else if (text_[at_] == ')' && depth > 0) {
            ++at_;
            return ")";
        } else if (const auto text = without_number(take_token()); !text.empty()) {
            const Word& word = word_for(text);
            if (word.result && depth == 0) {
                return *word.result;
            }
            if (const auto move = word.result ? std::nullopt : read_word(line, position, word)) {
                before = std::exchange(position, position.after(*move));
            }
        }
    }
    return "*";
}

std::string_view PgnReader::take_token() {
    const std::string_view token{text_.begin() + at_,
                                 std::find_if(text_.begin() + at_ + 1, text_.end(), ends_token)};
    at_ += token.size();
    return token;
}

// Adds a move or a glyph to the line, and returns the move.
std::optional<Move> PgnReader::read_word(PgnLine& line, const Position& position,
                                         const Word& word) {
    const auto typed = word.text;
    if (word.is_null_move) {
        refuse("the null move \"" + std::string{clamp_bytes(typed, 40)} + "\" is not allowed",
               MoveRefusal::Kind::Illegal);
    }
    if (error_ || word.is_remark) {
        if (detail_ == Detail::All) {
            add_glyph(line, typed);
        }
        return std::nullopt;
    }
    const auto move = read_move(position, word.spelling);
    if (!move) {
        refuse("the move \"" + printable(clamp_bytes(typed, 40)) + "\" is " +
                   std::string{name(move.error().kind)},
               move.error().kind);
        return std::nullopt;
    }
    line.moves.push_back({*move});
    if (detail_ == Detail::All) {
        add_glyph(line, typed.substr(typed.find_last_not_of("!?") + 1));
    }
    return *move;
}

std::optional<Result<PgnGame, PgnError>> PgnReader::next() {
    error_.reset();
    PgnGame game;
    for (skip_blanks(); at_ < text_.size() && (text_[at_] == '[' || text_[at_] == '{');
         skip_blanks()) {
        text_[at_] == '[' ? read_tag(game) : read_comment(game);
    }
    if (at_ == text_.size() && game.tags.empty() && !error_) {
        return std::nullopt;
    }
    if (const auto fen = game.tag("FEN"); !fen.empty()) {
        if (const auto start = Position::from_fen(fen)) {
            game.start = *start;
        } else {
            refuse("the FEN tag is wrong: " + start.error().message);
        }
    }
    game.result = read_line(game, game.start, 0);
    if (error_) {
        return *error_;
    }
    return game;
}

}  // namespace chesshive::chess
