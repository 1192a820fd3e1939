// Portable Game Notation: the export format out, and whatever programs and people write in.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::chess {

struct PgnLine;

struct PgnMove {
    Move move;
    std::string comment{};
    std::vector<std::uint8_t> glyphs{};  // 1 is "!"
    std::vector<PgnLine> variations;     // each is played in its place
};

struct PgnLine {
    std::vector<PgnMove> moves{};
    std::string comment{};  // before the first move
};

struct PgnGame : PgnLine {
    std::vector<std::pair<std::string, std::string>> tags{};
    Position start = Position::initial();
    std::string result = "*";

    // Empty if there is no such tag.
    std::string_view tag(std::string_view name) const;
};

// "!?", or "$22" for one that has no usual sign.
std::string glyph_sign(std::uint8_t glyph);

// As a tag's value is written, which is also a string of JSON.
std::string in_quotes(std::string_view value);

// Ends with an empty line, so that games can simply be joined. No text in a tag or comment can
// break out of it.
std::string write_pgn(const PgnGame& game);

struct PgnError {
    int line = 0;
    std::string message;
    MoveRefusal::Kind kind = MoveRefusal::Kind::Unreadable;
};

// The text must outlive the reader.
class PgnReader {
public:
    // With the main line alone, variations and glyphs are skipped unread.
    enum class Detail { MainLine, All };

    static constexpr int deepest_variation = 100;

    explicit PgnReader(std::string_view text, Detail detail = Detail::MainLine)
        : text_(text), detail_(detail) {}

    // Nothing at the end of the text. After an error it goes on with the next game.
    std::optional<Result<PgnGame, PgnError>> next();

    // What has not been read yet.
    std::string_view rest() const { return text_.substr(at_); }

private:
    // Of the movetext, without any move number.
    struct Word {
        std::string_view text;
        std::optional<std::string_view> result;
        bool is_null_move = false;
        bool is_remark = false;
        std::optional<Spelling> spelling;
    };

    void skip_blanks();
    std::string_view take_through(char end);
    void read_tag(PgnGame& game);
    void read_comment(PgnLine& line);
    void skip_variation();
    void read_variation(PgnLine& line, const Position& before, int depth);
    std::string_view read_line(PgnLine& line, Position position, int depth);
    std::string_view take_token();
    const Word& word_for(std::string_view text);
    std::optional<Move> read_word(PgnLine& line, const Position& position, const Word& word);
    void refuse(std::string message, MoveRefusal::Kind kind = MoveRefusal::Kind::Unreadable);

    std::string_view text_;
    Detail detail_;
    std::unordered_map<std::string_view, Word> words_;
    std::size_t at_ = 0;
    std::size_t counted_ = 0;  // how far `line_` has been counted
    int line_ = 1;
    std::optional<PgnError> error_;  // the first in the present game
};

}  // namespace chesshive::chess
