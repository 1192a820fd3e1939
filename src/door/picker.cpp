#include "door/picker.hpp"

#include <algorithm>

#include "engine/notation.hpp"

namespace chesshive::door {

bool Picker::press(Key key, const chess::Position& position) {
    auto& typed = caller_.typed;
    if (!typed.empty()) {
        const bool changes_piece =
            key.is_arrow() && offered_.size() > 1 && typed == offered_.front();
        if (changes_piece) {
            std::rotate(offered_.begin(), offered_.begin() + 1, offered_.end());
            typed = offered_.front();
        }
        return changes_piece;
    }
    if (key.is_arrow()) {
        move_cursor(key.kind, position.side_to_move());
    } else if ((key.kind == Key::Kind::Enter || key.byte == ' ') && marks.cursor) {
        choose(position);
    } else if (key.kind == Key::Kind::Escape && marks.selected) {
        marks.selected.reset();
    } else {
        return false;
    }
    return true;
}

// It first appears before the king.
void Picker::move_cursor(Key::Kind way, Color side) {
    const int sign = marks.is_flipped ? -1 : 1;
    const auto step = [&](int at, Key::Kind forward, Key::Kind back) {
        return std::clamp(at + (way == forward ? sign : way == back ? -sign : 0), 0, 7);
    };
    marks.cursor =
        marks.cursor ? chess::Square{step(marks.cursor->file(), Key::Kind::Right, Key::Kind::Left),
                                     step(marks.cursor->rank(), Key::Kind::Up, Key::Kind::Down)}
                     : chess::Square{4, side == Color::White ? 1 : 6};
}

void Picker::choose(const chess::Position& position) {
    const chess::Square square = marks.cursor.value();
    offered_.clear();
    for (const auto move : position.legal_moves(marks.selected ? bit(*marks.selected) : 0)) {
        if (move.to() == square) {
            offered_.insert(
                move.promotion() == chess::PieceType::Queen ? offered_.begin() : offered_.end(),
                to_san(position, move));
        }
    }
    if (offered_.empty()) {
        const bool can_move = !position.legal_moves(bit(square)).empty();
        marks.selected =
            can_move && square != marks.selected ? std::optional{square} : std::nullopt;
        caller_.message = marks.selected ? caller_.templates.phrase("door.picked") : "";
    } else {
        caller_.typed = offered_.front();
        caller_.message = caller_.templates.phrase(offered_.size() > 1 ? "door.confirm_promotion"
                                                                       : "door.confirm");
    }
}

}  // namespace chesshive::door
