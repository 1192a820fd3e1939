#include "modes/puzzle/mining.hpp"

#include <fmt/core.h>

#include <fstream>

#include "base/text.hpp"
#include "engine/pgn.hpp"
#include "node/entries.hpp"
#include "render/templates.hpp"

namespace chesshive::modes {
namespace {

// These bound a day's search to a fraction of a second.
constexpr int recent_games = 20;
constexpr int hive_games_a_day = 3;
constexpr int file_games_a_day = 150;
constexpr std::size_t last_positions = 6;
constexpr std::size_t file_bytes_a_day = 256 * std::size_t{1024};

constexpr std::size_t for_practice = 6;
constexpr std::size_t source_bytes = 120;

bool was_posted(const node::State& state, const chess::Position& position) {
    return state.store.entries.has_value(puzzles_id, position.fen());
}

// A game that starts from a set position is taken for a puzzle as it stands. Otherwise it is the
// longest mate near its end.
std::optional<Puzzle> puzzle_in(const chess::Game& game) {
    const auto& start = game.position_before(0);
    if (auto set = start == chess::Position::initial() ? std::nullopt : puzzle_at(start)) {
        return set;
    }
    std::optional<Puzzle> best;
    const std::size_t plies = game.moves().size();
    for (std::size_t ply = plies - std::min(plies, last_positions); ply <= plies; ++ply) {
        if (auto found = puzzle_at(game.position_before(ply));
            found && (!best || found->moves > best->moves)) {
            best = std::move(found);
        }
    }
    return best;
}

std::optional<Puzzle> from_the_hive(node::Update& update) {
    int searched = 0;
    for (const auto game : update.store.games.latest_ended(recent_games)) {
        if (update.store.memos.get("mined", game.text()) || !is_past_changing(update, game)) {
            continue;
        }
        update.store.memos.set("mined", game.text(), "");
        if (auto found = puzzle_in(update.game(game)->replay());
            found && !was_posted(update, found->position)) {
            found->source = "game " + game.text();
            return found;
        }
        if (++searched == hive_games_a_day) {
            break;
        }
    }
    return std::nullopt;
}

// Of a large file, a piece from anywhere in it that begins with a game.
std::string piece_of(node::Node& node, const Path& file) {
    std::error_code error;
    const auto size = file_size(file, error);
    std::ifstream stream{file, std::ios::binary};
    if (error || !stream) {
        node.log.warn(fmt::format("puzzle_file: {} cannot be read, so today's puzzle is built in",
                                  file.string()));
        return "";
    }
    const auto offset = size > file_bytes_a_day ? node.random() % (size - file_bytes_a_day / 4) : 0;
    std::string text(file_bytes_a_day, ' ');
    stream.seekg(static_cast<std::streamoff>(offset)).read(text.data(), std::ssize(text));
    return text.substr(offset == 0 ? 0 : std::min(text.find("[Event "), text.size()));
}

std::optional<Puzzle> from_a_file(node::Update& update, const Path& file) {
    const std::string text = piece_of(update.node, file);
    std::vector<chess::PgnGame> games;
    for (chess::PgnReader reader{text}; auto record = reader.next();) {
        if (*record) {
            games.push_back(std::move(**record));
        }
    }
    const std::size_t first = games.size() > file_games_a_day ? update.random() : 0;
    for (std::size_t count = 0; count < std::min<std::size_t>(games.size(), file_games_a_day);
         ++count) {
        const auto& record = games[(first + count) % games.size()];
        chess::Game game{record.start};
        for (const auto& each : record.moves) {
            game.play(each.move);
        }
        if (auto found = puzzle_in(game); found && !was_posted(update, found->position)) {
            const bool has_players =
                record.tag("White").size() > 1 && record.tag("Black").size() > 1;
            const auto players =
                fmt::format("{} against {}", record.tag("White"), record.tag("Black"));
            found->source = has_players ? tidy(clamp_bytes(tidy(players), source_bytes)) : "";
            return found;
        }
    }
    return std::nullopt;
}

std::vector<chess::Position> own_positions() {
    const std::string text = render::Templates{}.file("puzzles.txt");
    std::vector<chess::Position> positions;
    for (const auto line : split(trim(text), '\n')) {
        if (!line.starts_with('#')) {
            positions.push_back(*chess::Position::from_fen(line));
        }
    }
    return positions;
}

// When all have been posted, they come round again.
Puzzle from_our_own(const node::State& state) {
    const auto all = own_positions();
    const auto daily = std::span{all}.subspan(for_practice);
    const auto fresh =
        std::ranges::find_if(daily, [&](const auto& each) { return !was_posted(state, each); });
    const auto today = utc_day(state.now).time_since_epoch().count();
    return puzzle_at(fresh != daily.end() ? *fresh : daily[today % daily.size()]).value();
}

}  // namespace

Puzzle find_puzzle(node::Update& update, const std::optional<Path>& file) {
    auto found = from_the_hive(update);
    if (!found && file) {
        found = from_a_file(update, *file);
    }
    return found ? *std::move(found) : from_our_own(update);
}

std::vector<Puzzle> practice_puzzles() {
    const auto all = own_positions();
    std::vector<Puzzle> puzzles;
    for (const auto& position : std::span{all}.first(for_practice)) {
        puzzles.push_back(puzzle_at(position).value());
        puzzles.back().name = fmt::format("practice-{}", puzzles.size());
    }
    return puzzles;
}

}  // namespace chesshive::modes
