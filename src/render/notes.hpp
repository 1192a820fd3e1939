// What the modes have to say of a game, for every way out to show.
#pragma once

#include "node/read_transaction.hpp"
#include "render/json.hpp"
#include "render/templates.hpp"

namespace chesshive::render {

// A game as somebody sees it.
struct GameContext {
    const ReadTransaction& state;
    Templates& templates;
    const node::Game& game;
    std::optional<Player> viewer{};  // none for the public
};

// For the front page, the bulletins, the news, the digest and the door.
Json with_announcements(Json view, const ReadTransaction& state);

Json notes_json(const GameContext& context);
Json with_notes(Json view, const GameContext& context);
std::vector<hive::Remark> remarks_on(const GameContext& context);
hive::Tags tags_of(const GameContext& context);

Json annotated_json(const GameContext& context);
std::string annotated_pgn(const GameContext& context);

// Says of each mode, by its name, whether it is on.
Json modes_view(const ReadTransaction& state);

}  // namespace chesshive::render

namespace chesshive {
using render::GameContext;
}  // namespace chesshive
