#include "engine/game.hpp"

#include <algorithm>

namespace chesshive::chess {
namespace {

constexpr std::array<std::string_view, 10> status_names{
    "active",          "checkmate",    "stalemate",
    "draw-repetition", "draw-50-move", "draw-insufficient-material",
    "draw-agreement",  "resignation",  "abandoned",
    "timeout"};

}  // namespace

std::string_view name(Status status) {
    return status_names.at(static_cast<std::size_t>(status));
}

std::optional<Status> parse_status(std::string_view text) {
    const auto index =
        std::find(status_names.begin(), status_names.end(), text) - status_names.begin();
    return index < std::ssize(status_names) ? std::optional{static_cast<Status>(index)}
                                            : std::nullopt;
}

void Game::play(Move move) {
    positions_.push_back(position().after(move));
    moves_.push_back(move);
}

bool Game::has_repeated_thrice() const {
    const auto reach = std::min<std::size_t>(position().halfmove_clock(), moves_.size());
    int times = 1;
    for (std::size_t back = 4; back <= reach && times < 3; back += 2) {
        times += positions_[moves_.size() - back] == position() ? 1 : 0;
    }
    return times == 3;
}

Status Game::status() const {
    if (!position().has_legal_move()) {
        return position().in_check() ? Status::Checkmate : Status::Stalemate;
    }
    if (position().has_insufficient_material()) {
        return Status::DrawInsufficientMaterial;
    }
    if (position().halfmove_clock() >= 100) {
        return Status::Draw50Move;
    }
    return has_repeated_thrice() ? Status::DrawRepetition : Status::Active;
}

std::vector<PieceType> Game::captured(Color owner) const {
    std::vector<PieceType> lost;
    for (std::size_t index = 0; index < moves_.size(); ++index) {
        const auto victim = positions_[index].piece_at(moves_[index].victim());
        if (victim && victim->color == owner) {
            lost.push_back(victim->type);
        }
    }
    std::sort(lost.begin(), lost.end(), std::greater{});
    return lost;
}

}  // namespace chesshive::chess
