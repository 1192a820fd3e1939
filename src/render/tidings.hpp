// What has happened since somebody was last told, for the digest, the alerts and the door.
#pragma once

#include "render/notes.hpp"

namespace chesshive::render {

// Of all that has happened up to now.
store::Bookmark bookmark_of(const node::ReadTransaction& state, const hive::Player& player);

// The most urgent first. What the person did themselves is left out.
Tidings tidings_since(const node::ReadTransaction& state, Templates& templates,
                      const hive::Player& player, const store::Bookmark& bookmark);

// Whether the viewer watches the game, or has had a say in it.
bool is_followed(const GameContext& context);

// The deed of a game's end. Its facts are `game`, `state` and, with a part in a win,
// `winning_moves`.
constexpr std::string_view tiding_of_an_end = "tiding.ended";

}  // namespace chesshive::render
