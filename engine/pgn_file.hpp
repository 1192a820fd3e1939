// Reads a PGN file of any size, holding little more of it than one game.
#pragma once

#include "base/files.hpp"
#include "engine/pgn.hpp"

namespace chesshive::chess {

// Far more than a game with its every variation.
constexpr std::size_t longest_pgn_game = std::size_t{8} << 20;

class PgnFile {
public:
    explicit PgnFile(const Path& path);

    // As PgnReader's, but a game that is too long is the last.
    std::optional<Result<PgnGame, PgnError>> next();

private:
    void read_more(std::size_t unread);

    Path path_;
    Descriptor file_;
    bool is_at_end_ = false;
    std::string text_;
    PgnReader reader_{""};
    int lines_dropped_ = 0;
};

}  // namespace chesshive::chess
