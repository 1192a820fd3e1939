// The answer in words to one person's commands, as it grows.
#pragma once

#include "node/games/play.hpp"
#include "render/game_views.hpp"
#include "render/notes.hpp"
#include "render/wording.hpp"

namespace chesshive::commands {

// With one more answer as long as HELP, a reply stays under the 16,000 at which gates split mail.
constexpr std::size_t reply_bytes = 11'500;

struct Reply {
    // Each adds a paragraph.
    void say(std::string_view text);
    void say_phrase(const std::string& key, const Json& view);
    void say_phrase(const std::string& key) { say(templates.phrase(key)); }
    void say_template(const std::string& name, const Json& view);
    void tell(Outcome told);

    // The game, if there is one to show. Otherwise it says why not.
    std::optional<node::Game> find_game(std::optional<GameId> id);

    // Adds a game's board, with the line that plays its next move. `view` may ask for more.
    void show_board(GameId id, Json view);
    void show_board(GameId id);
    // The same with its legal moves.
    void show_choices(GameId id, Json view);
    // A bare move may then answer it.
    void count_as_shown(const node::Game& game);

    // The game with what only this person may see of it.
    GameContext context_of(const node::Game& game) const {
        return {state, templates, game, player};
    }
    // These fields of the modes' notes on a game, as data.
    Result<Json, Refusal> notes_on(std::optional<GameId> id,
                                   std::initializer_list<const char*> fields) const;

    bool is_by_mail() const { return medium == render::Medium::Mail; }
    bool is_full() const { return bytes >= reply_bytes; }

    const ReadTransaction& state;
    Templates& templates;
    Player player;
    render::Medium medium = render::Medium::Terminal;
    bool may_quote = true;  // false for a command in the subject, which may be a password

    std::vector<std::string> paragraphs{};
    std::size_t bytes = 0;
    store::Showing shown{};
    std::optional<Outcome> outcome{};  // the last that it has told
};

}  // namespace chesshive::commands
