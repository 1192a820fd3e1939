// The screens that there are.
#pragma once

#include "door/caller.hpp"

namespace chesshive::door {

// What has happened since the last call, and the main menu. The next call starts from now.
ScreenPtr home_screen(Caller& caller);

enum class Listing { Games, Votes, Talk, Watching };
ScreenPtr list_screen(Caller& caller, Listing listing);

ScreenPtr talk_screen(Caller& caller, hive::GameId game);
ScreenPtr puzzle_screen(Caller& caller);
ScreenPtr club_screen(Caller& caller);
ScreenPtr duels_screen(Caller& caller);
ScreenPtr tournaments_screen(Caller& caller);
ScreenPtr credits_screen(Caller& caller);
ScreenPtr name_screen(Caller& caller);
ScreenPtr digest_screen(Caller& caller, store::Bookmark since);

// A text of any length, a page at a time. `write` may add choices.
ScreenPtr text_screen(Caller& caller, std::function<Frame(const node::ReadTransaction&)> write);
ScreenPtr text_screen(Caller& caller, std::string text);

// One choice is made, and then it closes.
ScreenPtr menu_screen(Caller& caller, std::string question, std::vector<Choice> choices);

// Asks `door.ask.NAME`, and gives a command that begins with these words and ends with the answer.
Choice asking(Caller& caller, char key, const std::string& name, std::string command);

// Opens a game's board, or else says why not.
void open_game(Caller& caller, hive::GameId game);
// The same for a line that names a game.
Screen::Verdict open_game_named(Caller& caller, std::string_view line);

// The one that they last had open, in any call.
std::optional<hive::GameId> last_game(const node::ReadTransaction& state,
                                      const hive::Player& player);

}  // namespace chesshive::door
