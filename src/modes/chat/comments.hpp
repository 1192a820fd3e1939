// What players write, in chat or to their team: how it is posted and read back.
#pragma once

#include "commands/verb.hpp"
#include "node/notifications.hpp"

namespace chesshive::modes {

constexpr std::size_t comment_characters = 200;
constexpr int comments_per_day = 10;  // of one player, in each mode

// Its ply is that of the move that it follows, and is never past the end of the line.
struct Comment : StoredEntry {
    std::string team;      // to which it was said, if not to everyone
    std::string follows;   // "15. Nf3"
    std::string suggests;  // "15...Nf6"
    std::string predicts;  // "1-0"
    std::string shown_name{};
};

// A kind of game whose players talk in teams.
class TalksInTeams {
public:
    virtual ~TalksInTeams() = default;

    virtual bool is_in_a_team(const ReadTransaction& state, GameId game,
                              const Player& player) const = 0;
    // With the move that it suggests, in UCI, or with none.
    virtual Outcome tell_team(WriteTransaction& update, const Player& player,
                              const node::Game& game, const std::string& move,
                              const std::string& text) const = 0;
};

// Whether an entry is a comment, and within the limit.
bool is_comment(const StoredEntry& entry);

// The latest comments among a game's entries that the sysop has not hidden, in order.
std::vector<Comment> comments_among(const ReadTransaction& state, const node::Game& game,
                                    const std::optional<Player>& viewer,
                                    std::vector<StoredEntry> entries);

// As many of a mode's entries on the game as that could choose from, decrypted and in order.
std::vector<StoredEntry> latest_comments(const GameContext& context, std::string_view mode);

Json comment_json(const Comment& comment);
hive::Remark as_remark(Templates& templates, const Comment& comment);

// Sets the last few, which go under a board, as a list of that name.
void show_latest(Json& view, const std::string& name, const std::vector<Comment>& comments);

// Tells of the last few that are not their own.
void add_comments(const node::Follower& follower, std::vector<Comment> comments,
                  std::vector<node::Notification>& news);

// The sentence's game, if words follow it.
std::optional<GameId> take_game_before_text(commands::Sentence& sentence);

// Gives the success if the comment is within the player's limits. It never holds a mail's code.
// Team talk, and a suggestion in a game with seats, are posted encrypted.
Outcome post_comment(WriteTransaction& update, const Player& player, const node::Game& game,
                     hive::Entry comment, Success success);

}  // namespace chesshive::modes
