// The door's own screens, and those that the modes make theirs from.
#pragma once

#include "door/caller.hpp"
#include "render/actions.hpp"

namespace chesshive::door {

// The caller's inbox, and the main menu.
ScreenPtr home_screen(Caller& caller);

// A list of the caller's games, with the phrases `door.key.NAME` and `door.hint.NAME`.
struct Listing {
    std::string name;
    std::function<void(Caller&, GameId)> choose;
    std::string choice = "open";  // the name of what Enter does
    bool has_ended_games = true;
    bool is_of_votes = false;
};
// The key that opens it.
Choice listing(Caller& caller, char key, Listing listing);

ScreenPtr name_screen(Caller& caller);
ScreenPtr mail_screen(Caller& caller);

// A text of any length, a page at a time. `write` may add choices.
ScreenPtr text_screen(Caller& caller, std::function<Frame(const ReadTransaction&)> write);
ScreenPtr text_screen(Caller& caller, std::string text);

// Asks `door.ask.NAME`. The verb with this word reads the answer.
Choice asking(Caller& caller, char key, const std::string& name, std::string_view word,
              std::optional<GameId> game = std::nullopt);
// Shows the answer to the question with this word.
Choice answering(Caller& caller, char key, std::string name, std::string_view word);

// The keys of a game's actions, some of which open menus.
std::vector<Choice> action_keys(Caller& caller, const GameContext& context,
                                render::Actions actions);
// Does it once they have said yes, or at once if the question is empty.
void ask_first(Caller& caller, const std::string& question, const std::function<void()>& act);
// That of the action which a typed command stands for, if it has one.
std::string question_before(const Caller& caller, const commands::Verb& verb,
                            commands::Sentence sentence);

// Opens a game's board, or else says why not.
void open_game(Caller& caller, GameId game);
// Begins to watch it, or stops.
void toggle_watching(Caller& caller, GameId game);
// Opens the game that a line names, or does what `choose` does with it.
Screen::Verdict open_game_named(Caller& caller, std::string_view line,
                                const std::function<void(Caller&, GameId)>& choose = open_game);

}  // namespace chesshive::door
