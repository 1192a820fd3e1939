#include "robot/news.hpp"

#include "base/text.hpp"
#include "node/games/pace.hpp"
#include "node/local_time.hpp"
#include "node/mail/post.hpp"
#include "render/game_views.hpp"
#include "render/json_building.hpp"
#include "robot/recall.hpp"

namespace chesshive::robot {
namespace {

constexpr int most_results = 10;

// Whole local days since the last. A clock that was ahead then holds nothing back.
bool is_news_due(const ReadTransaction& state, std::optional<Time> last) {
    const auto day_of = [&](Time time) {
        return node::local_day(state.settings.timezone, time).start;
    };
    return !last || std::chrono::abs(
                        std::chrono::round<std::chrono::days>(day_of(state.now) - day_of(*last)))
                            .count() >= (state.settings.is_news_daily ? 1 : 7);
}

}  // namespace

void post_news_if_due(WriteTransaction& update, Templates& templates) {
    const auto& settings = update.settings;
    const auto last = update.store.slots.get(store::slot::last_news);
    if (!settings.news_echo || !update.is_member() || !is_news_due(update, last)) {
        return;
    }
    update.settle();
    auto ended = update.store.games.latest_ended(most_results);
    std::erase_if(
        ended, [&](GameId game) { return last && update.summary(game).value().ended_at <= *last; });
    const auto board = [&](GameId game) { return game_view(templates, update.game(game).value()); };
    auto view = render::merged(
        render::with_announcements({}, update),
        {{"boards", render::json_list(furthest_first(update, update.in_play()), board)},
         {"ended", render::json_list(ended, board)},
         {"robot", settings.robot},
         {"node", settings.links.facing_uplink().text()},
         {"invite", update.pin().text()}});
    if (settings.web_url) {
        view["web_url"] = *settings.web_url;
    }
    const node::Letter post{templates.phrase("subject.news"),
                            wrap(templates.render("mail/news.txt", view), render::columns)};
    send_echomail(update, *settings.news_echo, post);
    update.store.sent_mails.add("news", everyone, sent_mail_of(post.subject, post.text, {}));
    update.store.slots.set(store::slot::last_news, update.now);
}

}  // namespace chesshive::robot
