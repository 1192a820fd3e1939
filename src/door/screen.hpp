// One screen of the door, and what every screen works with.
#pragma once

#include "door/keys.hpp"
#include "node/play.hpp"
#include "render/game_views.hpp"
#include "render/player_views.hpp"
#include "render/wording.hpp"

namespace chesshive::door {

struct Caller {
    // A view with the names of colours, which are empty for a terminal that has none.
    render::View colours() const;

    node::Node& node;
    render::Templates& templates;
    hive::Player player;
    std::function<void()> send_and_publish;
    bool has_ansi = false;

    std::string typed;    // at the prompt, in the terminal's own character set
    std::string message;  // shown above it, until the next line is entered
};

class Screen {
public:
    virtual ~Screen() = default;

    // At most 18 lines.
    virtual std::string draw(const node::State& state) = 0;
    // The phrase that lists its keys.
    virtual std::string help() const = 0;

    // Says whether it has used the key, which otherwise edits the prompt.
    virtual bool press(Key /*key*/) { return false; }

    struct Next {
        bool is_understood = true;
        bool goes_back = false;
        std::unique_ptr<Screen> opens;
    };
    virtual Next enter(const std::string& line) = 0;
};

constexpr std::size_t screen_lines = 18;

std::unique_ptr<Screen> list_screen(Caller& caller);
std::unique_ptr<Screen> game_screen(Caller& caller, node::Game game);
// A text of any length, a screenful at a time.
std::unique_ptr<Screen> text_screen(std::string_view text);

}  // namespace chesshive::door
