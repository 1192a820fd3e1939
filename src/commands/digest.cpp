#include "commands/digest.hpp"

#include <algorithm>

#include "render/json_building.hpp"
#include "render/notifications.hpp"
#include "render/player_views.hpp"

namespace chesshive::commands {
namespace {

constexpr std::size_t most_news = 25;

// A ballot does not wait for somebody who has voted.
bool waits_for(const Reply& reply, const node::Game& game) {
    return !game.kind->has_had_a_say(reply.state, game, reply.player, game.length() + 1);
}

}  // namespace

void tell_digest(Reply& reply, const store::Bookmark& since, Json view) {
    const auto& state = reply.state;
    auto& templates = reply.templates;
    const auto open = open_among(state, in_play_for(state, reply.player), reply.player);
    const auto watched = state.store.mail_users.watched(reply.player);
    Json waiting = Json::array();
    for (const auto id : open) {
        if (const auto game = state.game(id).value();
            (std::ranges::count(watched, id) > 0 || !game.seats.empty()) &&
            waits_for(reply, game)) {
            waiting.push_back(game_view(state.masks(), templates, game));
        }
    }
    const auto formatter = formatter_for(state, templates, reply.medium);
    Json ended = Json::array();
    Json news = Json::array();
    for (const auto& [urgency, success, game, token] :
         unread(state, templates, reply.player, store::Channel::Digest, since)) {
        if (success.name == render::phrase_of_an_end) {
            ended.push_back(
                render::merged(game_view(state.masks(), templates, state.game(*game).value()),
                               formatter.fields_of(success.facts)));
        } else if (news.size() < most_news) {
            news.push_back({{"text", formatter.word(success)}});
        }
    }
    if (reply.is_by_mail() && !open.empty()) {
        reply.show_choices(open.front(), {{"is_lead", true}});
    }
    view = render::with_announcements(std::move(view), state);
    view.update(render::allowance_view(state, reply.player));
    view.update({{"by_mail", reply.is_by_mail()},
                 {"has_tidings", !news.empty()},
                 {"waiting", std::move(waiting)},
                 {"tidings", std::move(news)},
                 {"ended", std::move(ended)}});
    reply.say_template("mail/digest.txt",
                       render::with_open_games(std::move(view), state, templates, open));
}

}  // namespace chesshive::commands
