// Portable Game Notation: the export format out, and whatever programs and people write in.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <unordered_map>
#include "base/result.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::chess {

struct PgnMove {
    Move move;
    std::string comment;
};

struct PgnGame {
    std::vector<std::pair<std::string, std::string>> tags;
    Position start;
    std::vector<PgnMove> moves;
    std::string result = "*";
    std::string comment;  // before the first move; it is written, but not read

    // Empty if there is no such tag.
    std::string_view tag(std::string_view name) const;
};

// Ends with an empty line, so that games can simply be joined. No text in a tag or comment can
// break out of it.
std::string write_pgn(const PgnGame& game);

struct PgnError {
    int line = 0;
    std::string message;
    MoveRefusal::Kind kind = MoveRefusal::Kind::Unreadable;
};

// Variations and numeric glyphs are skipped. The text must outlive the reader.
class PgnReader {
public:
    explicit PgnReader(std::string_view text);

    // Nothing at the end of the text. After an error it goes on with the next game.
    std::optional<Result<PgnGame, PgnError>> next();

    // What has not been read yet.
    std::string_view rest() const { return text_.substr(at_); }

private:
    void skip_blanks();
    std::string_view take_through(char end);
    void read_tag(PgnGame& game);
    void read_comment(PgnGame& game);
    void skip_variation();
    void read_moves(PgnGame& game);
    const std::optional<Spelling>& spelling_of(std::string_view typed);
    void refuse(std::string message, MoveRefusal::Kind kind = MoveRefusal::Kind::Unreadable);

    std::string_view text_;
    std::unordered_map<std::string_view, std::optional<Spelling>> spellings_;
    std::size_t at_ = 0;
    std::size_t counted_ = 0;  // how far `line_` has been counted
    int line_ = 1;
    std::optional<PgnError> error_;  // the first in the present game
};

}  // namespace chesshive::chess
