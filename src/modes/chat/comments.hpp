// What players write, in chat or to their team: how it is posted, read back and hidden.
#pragma once

#include "modes/action.hpp"

namespace chesshive::modes {

constexpr std::size_t comment_characters = 200;
constexpr int comments_per_day = 10;  // of one player, in each mode

// Its ply is that of the move that it follows, and is never past the end of the line.
struct Comment : store::Filed {
    std::string team;      // to which it was said, if not to everyone
    std::string follows;   // "15. Nf3"
    std::string suggests;  // "15...Nf6"
    std::string predicts;  // "1-0"
};

// A mode's latest comments on a game, in order, without those that the sysop has hidden.
std::vector<Comment> comments_on(const render::Sight& sight, std::string_view mode);

render::Json comment_json(const Comment& comment);
hive::Remark as_remark(render::Templates& templates, const Comment& comment);

// Sets the last few, which go under a board, as a list of that name.
void show_latest(render::View& view, const std::string& name, const std::vector<Comment>& comments);

bool is_game_and_text(std::string_view arguments);

// Says whether it was within the limits, and if not tells the player.
bool post_comment(robot::Conversation& talk, const hive::Entry& comment);

std::optional<std::string> parse_comment_id(std::string_view text);

// The target is a comment's id or a player's key. Each says whether there was such a thing.
bool hide(node::Update& update, const std::string& target);
bool unhide(node::Update& update, const std::string& target);
std::vector<std::string> all_hidden(const node::State& state);

}  // namespace chesshive::modes
