#include "engine/pgn_file.hpp"

#include <fcntl.h>

#include <algorithm>

namespace chesshive::chess {

PgnFile::PgnFile(const Path& path) : path_(path), file_(path, O_RDONLY) {}

// It at least doubles what is unread, so that a long game is not tried too often.
void PgnFile::read_more(std::size_t unread) {
    constexpr std::size_t block_bytes = std::size_t{1} << 20;
    const auto dropped = std::string_view{text_}.substr(0, text_.size() - unread);
    lines_dropped_ += static_cast<int>(std::count(dropped.begin(), dropped.end(), '\n'));
    text_.erase(0, dropped.size());
    is_at_end_ = !read_onto(text_, file_, std::max(block_bytes, unread), path_);
    reader_ = PgnReader{text_};
}

std::optional<Result<PgnGame, PgnError>> PgnFile::next() {
    for (;;) {
        const std::size_t unread = reader_.rest().size();
        auto game = reader_.next();
        // A game that reaches the end of the text may go on beyond it.
        if (!reader_.rest().empty() || is_at_end_) {
            if (game && !*game) {
                const auto& [line, message, kind] = game->error();
                return PgnError{line + lines_dropped_, message, kind};
            }
            return game;
        }
        if (unread >= longest_pgn_game) {
            is_at_end_ = true;
            return PgnError{
                lines_dropped_ + 1,
                "a game is longer than " + std::to_string(longest_pgn_game >> 20) + " MiB"};
        }
        read_more(unread);
    }
}

}  // namespace chesshive::chess
