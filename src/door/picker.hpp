// Chooses a move on a board with the cursor keys.
#pragma once

#include "door/caller.hpp"
#include "door/drawing.hpp"

namespace chesshive::door {

// Moves are scarce, so the chosen one goes to the prompt, to be confirmed.
class Picker {
public:
    explicit Picker(Caller& caller) : caller_(caller) {}

    // Says whether it has used the key.
    bool press(Key key, const chess::Position& position);
    void reset() { marks.cursor = marks.selected = std::nullopt; }

    // A move is begun, by cursor or by typing.
    bool is_busy() const { return marks.selected || !caller_.typed.empty(); }

    std::string draw(const chess::Game& game) const {
        return caller_.has_ansi ? draw_board(game, marks) : draw_plain_board(game, marks);
    }

    Marks marks;

private:
    void move_cursor(Key::Kind way, Color side);
    void choose(const chess::Position& position);

    Caller& caller_;
    std::vector<std::string> offered_;  // the one at the prompt, then any other promotions
};

}  // namespace chesshive::door
