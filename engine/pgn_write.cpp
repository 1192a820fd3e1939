#include <algorithm>

#include "base/unicode.hpp"
#include "engine/notation.hpp"
#include "engine/pgn.hpp"

namespace chesshive::chess {
namespace {

constexpr std::size_t columns = 79;

class Movetext {
public:
    explicit Movetext(std::string& text) : text_(text), line_start_(text.size()) {}

    void add(std::string_view token) {
        if (text_.size() > line_start_) {
            // Readers skip a line that starts with %, and some take one with [ for a tag.
            const bool stays = fits(token) || token.starts_with('%') || token.starts_with('[');
            text_ += stays ? ' ' : '\n';
            line_start_ = stays ? line_start_ : text_.size();
        }
        text_ += token;
    }

    void add_comment(std::string_view comment) {
        std::string inert = tidy(comment);
        for (char& c : inert) {
            c = c == '{' ? '(' : c == '}' ? ')' : c;
        }
        inert.insert(0, 1, '{') += '}';
        if (fits(inert)) {
            return add(inert);
        }
        for (std::string_view rest = inert; !rest.empty();) {
            const auto [word, more] = cut(rest, ' ');
            add(word);
            rest = more;
        }
    }

    void add_line(const PgnLine& line, Position position) {
        if (!line.comment.empty()) {
            add_comment(line.comment);
        }
        bool interrupted = true;
        for (const auto& [move, comment, glyphs, variations] : line.moves) {
            const bool white = position.side_to_move() == Color::White;
            if (white || interrupted) {
                add(std::to_string(position.move_number()) + (white ? "." : "..."));
            }
            add(to_san(position, move));
            for (const auto glyph : glyphs) {
                add('$' + std::to_string(glyph));
            }
            if (!comment.empty()) {
                add_comment(comment);
            }
            for (const auto& variation : variations) {
                add("(");
                add_line(variation, position);
                add(")");
            }
            interrupted = !comment.empty() || !variations.empty();
            position = position.after(move);
        }
    }

private:
    bool fits(std::string_view text) const {
        return text_.size() - line_start_ + 1 + text.size() <= columns;
    }

    std::string& text_;
    std::size_t line_start_;
};

}  // namespace

std::string in_quotes(std::string_view value) {
    std::string text = "\"";
    for (const char c : printable(value)) {
        if (c == '"' || c == '\\') {
            text += '\\';
        }
        text += c;
    }
    return text + '"';
}

std::string write_pgn(const PgnGame& game) {
    std::string text;
    for (const auto& [name, value] : game.tags) {
        text += '[' + name + ' ' + in_quotes(value) + "]\n";
    }
    if (game.tag("FEN").empty() && game.start.fen() != Position::initial().fen()) {
        text += "[SetUp \"1\"]\n[FEN " + in_quotes(game.start.fen()) + "]\n";
    }
    text += '\n';

    Movetext movetext{text};
    movetext.add_line(game, game.start);
    movetext.add(game.result);
    return text + "\n\n";
}

}  // namespace chesshive::chess
