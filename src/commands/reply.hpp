// The answer in words to one person's commands, as it grows.
#pragma once

#include "node/games/play.hpp"
#include "node/inbox.hpp"
#include "render/game_views.hpp"
#include "render/notes.hpp"
#include "render/notifications.hpp"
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
    // The board as an act has left it. Mail has no room for that, and says only if it has ended.
    void show_after_act(GameId id);
    // A game with seats that waits for this person, on one screen. If `view` says that it
    // `is_alone` in its mail, it asks for a bare move.
    void show_turn(const node::InboxRow& row, Json view);
    // A bare move may then answer it.
    void count_as_shown(const node::Game& game);
    void count_as_shown(store::Shown board);

    // The game with what only this person may see of it.
    GameContext context_of(const node::Game& game) const {
        return {state, templates, game, player};
    }
    // These fields of the modes' notes on a game, as data.
    Result<Json, Refusal> notes_on(std::optional<GameId> id,
                                   std::initializer_list<const char*> fields) const;

    bool is_by_mail() const { return medium == render::Medium::Mail; }
    // Whether it says no more than that things are done in games.
    bool is_receipt() const { return !paragraphs.empty() && receipts.size() == paragraphs.size(); }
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
    std::set<GameId> boards_drawn{};
    std::vector<store::Notification> receipts{};
    std::optional<render::NewsIds> news_shown{};  // if it has the inbox
    bool fills_a_screen = false;                  // so that mail adds nothing to it
};

}  // namespace chesshive::commands
