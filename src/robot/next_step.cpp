#include "robot/next_step.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/inbox.hpp"
#include "node/games/pace.hpp"
#include "render/json_building.hpp"
#include "render/player_views.hpp"

namespace chesshive::robot {
namespace {

using commands::Reply;

bool shows(const Reply& reply, GameId game) {
    return std::ranges::count(reply.shown.boards, game, &store::Shown::game) > 0;
}

bool is_about_their_own_game(const Reply& reply) {
    return std::ranges::any_of(reply.shown.boards, [&](const store::Shown& board) {
        return side_of(reply.state, reply.state.summary(board.game).value().seats, reply.player)
            .has_value();
    });
}

// A shared game in which to move next, unless the reply has drawn one already.
std::optional<GameId> suggestion(const Reply& reply) {
    const auto& state = reply.state;
    const auto has_drawn_any_of = [&](const std::vector<GameId>& games) {
        return std::ranges::any_of(games,
                                   [&](GameId id) { return reply.boards_drawn.contains(id); });
    };
    const auto all = in_play_for(state, reply.player);
    const auto open = open_among(state, state.active(), reply.player);
    if (!open.empty() && !has_drawn_any_of(open_among(state, all, reply.player))) {
        const auto same = std::ranges::find_if(open, std::bind_front(shows, std::cref(reply)));
        return same == open.end() ? open.front() : *same;
    }
    const auto any = furthest_first(state, state.active());
    return any.empty() || !state.is_member() || reply.is_receipt() || has_drawn_any_of(all)
               ? std::nullopt
               : std::optional{any.front()};
}

// A newcomer is shown a board unasked, so that their next mail need hold only a move.
void offer_a_shared_game(Reply& reply, Json& view) {
    const auto game = suggestion(reply);
    if (game && view.value("welcome", false) && reply.boards_drawn.empty() &&
        (reply.shown.boards.empty() || shows(reply, *game)) && !reply.shown.prompt &&
        !reply.is_full()) {
        reply.show_choices(*game, {{"is_lead", true}});
    } else if (game && !reply.news_shown) {
        view["suggestion"] =
            game_view(reply.state.masks(), reply.templates, reply.state.game(*game).value());
    }
}

}  // namespace

std::string as_it_is(WriteTransaction& update, const Reply& reply, Json view) {
    view["paragraphs"] = render::json_list(reply.paragraphs, [](const std::string& text) {
        return Json{{"text", text}};
    });
    view["is_receipt"] = reply.is_receipt();
    auto parts =
        take_notices(update, formatter_for(update, reply.templates, reply.medium), reply.player);
    parts.push_back(reply.templates.render("mail/reply.txt", view));
    return join(parts, "\n\n");
}

std::string with_next_step(WriteTransaction& update, Reply& reply, Json view) {
    if (reply.fills_a_screen) {
        view.erase("welcome");
        return as_it_is(update, reply, std::move(view));
    }
    const auto inbox = inbox_of(reply.state, reply.player);
    const auto next = std::ranges::find_if(inbox.waiting, [&](const node::InboxRow& row) {
        return row.is_own && !shows(reply, row.game.value());
    });
    if (next == inbox.waiting.end()) {
        offer_a_shared_game(reply, view);
    } else if (!reply.news_shown) {
        view["next_row"] = waiting_json(reply, {reply.state, reply.player}, *next);
    }
    if (!is_about_their_own_game(reply)) {
        view["allowance"] = render::allowance_view(reply.state, reply.player);
    }
    return as_it_is(update, reply, std::move(view));
}

}  // namespace chesshive::robot
