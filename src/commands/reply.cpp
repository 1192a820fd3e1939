#include "commands/reply.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/inbox.hpp"
#include "render/actions.hpp"
#include "render/phrases.hpp"

namespace chesshive::commands {

void Reply::say(std::string_view text) {
    paragraphs.emplace_back(text.substr(0, text.find_last_not_of('\n') + 1));
    bytes += text.size();
}

void Reply::say_phrase(const std::string& key, const Json& view) {
    say(templates.phrase(key, view));
}

void Reply::say_template(const std::string& name, const Json& view) {
    say(templates.render(name, view));
}

void Reply::tell(Outcome told) {
    if (!told && told.error().misreading && !may_quote) {
        Refusal discreet = told.error();
        discreet.misreading->typed.clear();
        told = std::move(discreet);
    }
    say(formatter_for(state, templates, medium).word(told));
    for (const char* const name : {"game", "game_id"}) {
        if (const auto game = told ? fact_of<GameId>(told->facts, name) : std::nullopt) {
            receipts.push_back({store::Urgency::Receipt, *told, game});
        }
    }
    outcome = std::move(told);
}

std::optional<node::Game> Reply::find_game(std::optional<GameId> id) {
    auto game = node::find_game(state, id);
    if (!game) {
        tell(game.error());
        return std::nullopt;
    }
    return *std::move(game);
}

Result<Json, Refusal> Reply::notes_on(std::optional<GameId> id,
                                      std::initializer_list<const char*> fields) const {
    const auto game = node::find_game(state, id);
    if (!game) {
        return game.error();
    }
    auto notes = render::notes_json(context_of(*game));
    Json report{{"game_id", render::id_json(game->id)}};
    for (const char* const field : fields) {
        report[field] = std::move(notes[field]);
    }
    return report;
}

void Reply::show_board(GameId id) {
    show_board(id, {});
}

void Reply::show_board(GameId id, Json view) {
    const auto game = state.game(id);
    if (!game) {
        return;
    }
    view.update({{"board", render::with_notes(game_view(state.masks(), templates, *game,
                                                        side_of(state, game->seats, player)),
                                              context_of(*game))},
                 {"by_mail", is_by_mail()}});
    // The daily limit is told once, at the foot of the reply.
    if (const auto refusal = refusal_to_move(state, *game, player, {.limit = 1});
        refusal && !game->end) {
        view["bar"] = formatter_for(state, templates, medium).word(*refusal);
    }
    if (game->is_waiting) {
        auto actions = actions_json(context_of(*game));
        std::erase_if(actions.get_ref<Json::array_t&>(), [&](const Json& each) {
            return each["mode"] != state.mode_of(*game->kind)->name();
        });
        view["actions"] = std::move(actions);
    }
    say_template("mail/board.txt", view);
    boards_drawn.insert(game->id);
    count_as_shown(*game);
}

void Reply::show_after_act(GameId id) {
    const auto game = state.game(id);
    if (!is_by_mail() || !game) {
        return show_board(id);
    }
    if (game->end && game->end->verdict()) {
        tell(Success{
            "ending",
            {{"game", game->id},
             {"state", render::describe(templates, *game->end)},
             {"may_rematch", game->id.is_hashed() && side_of(state, game->seats, player)}}});
    }
    count_as_shown(*game);
}

void Reply::show_turn(const node::InboxRow& row, Json view) {
    const auto game = state.game(row.game.value()).value();
    const auto side = side_of(state, game.seats, player);
    say_template("mail/turn.txt",
                 render::merged(render::with_notes(game_view(state.masks(), templates, game, side),
                                                   context_of(game)),
                                {{"row", waiting_json(*this, Opponents{state, player}, row)},
                                 {"own_side", side ? render::side_name(templates, *side) : ""}},
                                std::move(view)));
    boards_drawn.insert(game.id);
    count_as_shown(game);
}

void Reply::count_as_shown(const node::Game& game) {
    count_as_shown(store::Shown{game.id, game.length() + 1});
}

void Reply::count_as_shown(store::Shown board) {
    std::erase_if(shown.boards, [&](const store::Shown& each) { return each.game == board.game; });
    shown.boards.push_back(board);
}

// The list is so narrow, with its label, that no editor need break a line of it to quote it.
void Reply::show_choices(GameId id, Json view) {
    constexpr std::size_t list_columns = 34;
    const std::string label(12, '.');
    if (const auto game = state.game(id)) {
        const std::string list = wrap(label + ' ' + render::list_legal_moves(*game), list_columns);
        view["legal"] = trim(std::string_view{list}.substr(label.size()));
        show_board(id, std::move(view));
    }
}

}  // namespace chesshive::commands
