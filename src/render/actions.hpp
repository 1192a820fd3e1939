// What somebody may do in a game besides moving. The modes list it by their own rules, and the
// door, the pages and the mail only draw the list.
#pragma once

#include "render/notes.hpp"

namespace chesshive::render {

struct Action {
    // A menu of the door, which `door.key.NAME` opens and which asks `door.ask.QUESTION`.
    struct Menu {
        char key;
        std::string_view name;
        std::string_view question = name;
    };

    // As somebody would type it, up to the inputs: "JOIN T1 WHITE".
    std::string command(GameId game) const;

    std::string name;           // of its phrases: `action.NAME`, and in the door `door.key.NAME`
    std::string_view word;      // its verb's, by netmail
    std::string_view endpoint;  // its verb's name
    // A field that it fills itself, besides the game, and those that the player must fill.
    std::pair<std::string_view, std::string_view> choice{};
    std::vector<std::string_view> inputs{};

    std::string_view label{};  // if it has another `action.NAME` than its own

    char key = 0;                 // in the door, if it is offered there
    std::string_view key_name{};  // if its key has the phrase of another action
    std::vector<Menu> menus{};    // that lead to that key
    std::string_view
        hint{};  // the door's `door.hint.NAME`, if no move can be made until it is done

    bool asks_first = false;  // in the words of `confirm.NAME`

    std::string_view mode{};      // that lists it
    bool has_panel = false;       // see Presentation
    std::optional<Color> seat{};  // whose it is, in a list for the public
};

using Actions = std::vector<Action>;

// The menu for how a game is to end: somebody's own, or any other.
constexpr Action::Menu concede_menu{'=', "result", "concede"};
constexpr Action::Menu result_menu{'=', "result"};

// In a game with seats, of any kind.
Action draw_offer(bool is_an_answer);
Action resignation();
Action calling_off();

// Those of the viewer. For the public: anyone's, and then those of each seat.
Actions actions_of(const GameContext& context);
// Empty unless it asks first. It names the game and the side.
std::string question_of(const GameContext& context, const Action& action);

Json action_json(const GameContext& context, const Action& action);
Json actions_json(const GameContext& context);

}  // namespace chesshive::render
