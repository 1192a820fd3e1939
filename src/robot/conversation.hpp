// One player's message while it is being obeyed: who they are, and the reply so far.
#pragma once

#include "node/play.hpp"
#include "render/notes.hpp"
#include "render/wording.hpp"

namespace chesshive::robot {

// A reply stays under the size at which gates split mail.
constexpr std::size_t reply_bytes = 14'000;

struct Conversation {
    // Adds a paragraph to the reply.
    void say(std::string_view text);
    void say_phrase(const std::string& key, const render::View& view = {});
    void refuse(std::string_view text);
    void refuse_with(const std::string& key, const render::View& view = {});
    void say_template(const std::string& name, const render::View& view);

    // The game, if there is one to show. Otherwise it says why not.
    std::optional<hive::Line> find_game(hive::GameId game);
    // The same for a game that the arguments begin with, or else the one that is answered.
    std::optional<std::pair<hive::GameId, hive::Line>> game_in(std::string_view& arguments);
    // Whether the player may act at this node. Otherwise it says why not.
    bool may_act();

    // Adds a game's board, with the line that plays its next move. `view` may ask for more.
    void show_board(hive::GameId game, const hive::Line& line, render::View view = {});

    const hive::Player& player() const { return reader.player; }

    node::Update& update;
    render::Templates& templates;
    store::Reader& reader;
    std::optional<store::Shown> answered;  // the board that the message replies to

    bool is_by_mail = true;
    std::optional<hive::Ply> ply{};  // that a program gives with the command
    bool may_quote = true;           // false for a command in the subject, which may be a password
    std::vector<std::string> paragraphs;
    std::size_t bytes = 0;
    std::vector<store::Shown> shown;
    bool was_refused = false;
};

// A command that the robot knows.
struct Verb {
    std::string_view name;
    // Whether these are arguments of the right form, whatever may come of them.
    bool (*fits)(std::string_view arguments);
    void (*obey)(Conversation& conversation, std::string_view arguments);

    enum class Kind {
        Acts,
        Tells,  // changes nothing, so it can be left out of a reply that is full
        Open,   // needs no key
    } kind = Kind::Acts;
    bool is_for_mail = false;  // it means nothing to a local player
    bool takes_prose = false;  // so the rest of its line is never another command
    std::string_view mode{};   // which must be on
};

using Verbs = std::vector<Verb>;

Verbs game_verbs();
Verbs reader_verbs();

// Takes `42`, `#42`, `V1` or `game 42:` from the start of the text. `42.` is a move's number
// instead.
std::optional<hive::GameId> take_game(std::string_view& text);

bool is_nothing(std::string_view arguments);
bool is_one_game(std::string_view arguments);
bool is_any_game(std::string_view arguments);
bool fits_move(std::string_view arguments);

// Plays the move that the text begins with, and shows the board. A move that has no number of its
// own is refused unless it is for the ply, if one is given.
void play(Conversation& talk, hive::GameId game, std::string_view text,
          std::optional<hive::Ply> ply);

}  // namespace chesshive::robot
