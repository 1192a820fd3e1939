#include "commands/digest.hpp"

#include <algorithm>

#include "render/notifications.hpp"
#include "render/player_views.hpp"

namespace chesshive::commands {
namespace {

using render::View;

constexpr std::size_t most_tidings = 25;

// A ballot does not wait for somebody who has voted.
bool waits_for(const Reply& reply, const node::Game& game) {
    return !game.kind->has_had_a_say(reply.state, game, reply.player, game.length() + 1);
}

}  // namespace

void tell_digest(Reply& reply, const store::Bookmark& since, View view) {
    const auto& state = reply.state;
    auto& templates = reply.templates;
    const auto open = open_among(state, in_play_for(state, reply.player), reply.player);
    const auto watched = state.store.mail_users.watched(reply.player);
    std::vector<View> waiting;
    for (const auto id : open) {
        if (const auto game = state.game(id).value();
            (std::ranges::count(watched, id) > 0 || !game.seats.empty()) &&
            waits_for(reply, game)) {
            waiting.push_back(game_view(templates, game));
        }
    }
    const auto formatter = formatter_for(state, templates, reply.medium);
    std::vector<View> ended;
    std::vector<View> tidings;
    for (const auto& [urgency, success, game, token] :
         unread(state, templates, reply.player, store::Channel::Digest, since)) {
        if (success.name == render::phrase_of_an_end) {
            ended.push_back(
                formatter.view_of(success.facts, game_view(templates, state.game(*game).value())));
        } else if (tidings.size() < most_tidings) {
            tidings.push_back(View{}.set("text", formatter.word(success)));
        }
    }
    if (reply.is_by_mail() && !open.empty()) {
        reply.show_choices(open.front(), View{}.set("is_lead", true));
    }
    view.set("has_tidings", !tidings.empty());
    reply.say_template(
        "mail/digest.txt",
        with_open_games(
            render::allowance_view(state, reply.player, with_announcements(std::move(view), state)),
            state, templates, open)
            .set("by_mail", reply.is_by_mail())
            .set("waiting", std::move(waiting))
            .set("tidings", std::move(tidings))
            .set("ended", std::move(ended)));
}

}  // namespace chesshive::commands
