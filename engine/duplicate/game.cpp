#include "engine/duplicate/game.hpp"

#include <algorithm>

namespace chesshive::duplicate {
namespace {

using chess::Color;
using chess::Status;

constexpr std::size_t fifty_rounds = 50 * seats.size();

}  // namespace

std::string_view name(Seat seat) {
    constexpr std::array names{"north", "south", "east", "west"};
    return names.at(static_cast<std::size_t>(seat));
}

std::string_view name(Board board) {
    constexpr std::array names{"nw", "ne", "sw", "se"};
    return names.at(static_cast<std::size_t>(board));
}

std::optional<Board> parse_board(std::string_view text) {
    for (const Board board : boards) {
        if (equal_ignoring_case(name(board), text)) {
            return board;
        }
    }
    return std::nullopt;
}

Color color_of(Seat seat) {
    return seat == Seat::North || seat == Seat::South ? Color::White : Color::Black;
}

Seat player_at(Board board, Color color) {
    if (color == Color::White) {
        return board == Board::NorthWest || board == Board::NorthEast ? Seat::North : Seat::South;
    }
    return board == Board::NorthEast || board == Board::SouthEast ? Seat::East : Seat::West;
}

std::array<Board, 2> boards_of(Seat seat) {
    std::array<Board, 2> found{};
    std::copy_if(boards.begin(), boards.end(), found.begin(),
                 [&](Board each) { return player_at(each, color_of(seat)) == seat; });
    return found;
}

std::optional<chess::Move> Step::legal_in(const chess::Position& position) const {
    const auto moves = position.legal_moves(bit(from), bit(to));
    const auto* const found = std::find_if(moves.begin(), moves.end(), [&](chess::Move move) {
        return move.promotion() == promotion;
    });
    return found != moves.end() ? std::optional{*found} : std::nullopt;
}

std::string Step::text() const {
    return from.text() + to.text() +
           (promotion ? std::string{ascii_lower(letter(*promotion))} : "");
}

void Game::play(Step step) {
    for (const Board board : boards_of(turn())) {
        auto& game = games_.at(static_cast<std::size_t>(board));
        game.play(*step.legal_in(game.position()));
        if (game.position().halfmove_clock() == 0) {
            last_irreversible_ = steps_.size() + 1;
        }
    }
    steps_.push_back(step);
}

bool Game::fits(Step step) const {
    const auto own = boards_of(turn());
    return std::all_of(own.begin(), own.end(), [&](Board board) {
        return step.legal_in(on(board).position()).has_value();
    });
}

std::vector<Step> Game::steps_on(Board board, bool fitting) const {
    std::vector<Step> found;
    for (const auto move : on(board).position().legal_moves()) {
        if (fits(Step::of(move)) == fitting) {
            found.push_back(Step::of(move));
        }
    }
    return found;
}

std::vector<Step> Game::legal() const {
    return status() == Status::Active ? steps_on(boards_of(turn()).front(), true)
                                      : std::vector<Step>{};
}

std::vector<Step> Game::legal_only_on(Board board) const {
    const bool is_movers = player_at(board, color_of(turn())) == turn();
    return is_movers && status() == Status::Active ? steps_on(board, false) : std::vector<Step>{};
}

std::vector<Seat> Game::checkers() const {
    std::vector<Seat> found;
    for (const Board board : boards_of(turn())) {
        if (on(board).position().in_check()) {
            found.push_back(player_at(board, opposite(color_of(turn()))));
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::size_t Game::quiet_steps() const {
    return steps_.size() - last_irreversible_;
}

// The turn comes back after a round, which is two plies on each board.
bool Game::has_repeated_thrice() const {
    int times = 1;
    for (std::size_t rounds = 1; rounds <= quiet_steps() / seats.size(); ++rounds) {
        const bool is_same =
            std::all_of(games_.begin(), games_.end(), [&](const chess::Game& game) {
                return game.position_before(game.moves().size() - 2 * rounds) == game.position();
            });
        times += is_same ? 1 : 0;
    }
    return times >= 3;
}

Status Game::status() const {
    if (steps_on(boards_of(turn()).front(), true).empty()) {
        return checkers().empty() ? Status::Stalemate : Status::Checkmate;
    }
    if (has_repeated_thrice()) {
        return Status::DrawRepetition;
    }
    return quiet_steps() >= fifty_rounds ? Status::Draw50Move : Status::Active;
}

std::optional<Seat> Game::loser() const {
    return status() == Status::Checkmate ? std::optional{turn()} : std::nullopt;
}

std::vector<Seat> Game::winners() const {
    return loser() ? checkers() : std::vector<Seat>{};
}

// Twins always move together, so a twin that is not on the same square is gone.
chess::Bitboard Game::ghosts(Board board) const {
    chess::Bitboard found = 0;
    for (const Color color : {Color::White, Color::Black}) {
        const auto [first, second] = boards_of(player_at(board, color));
        const Board other = first == board ? second : first;
        found |= on(board).position().pieces(color) & ~on(other).position().pieces(color);
    }
    return found;
}

}  // namespace chesshive::duplicate
