// The first screen: what has happened since the last call, where to play, and the menu.
#include <algorithm>

#include "base/text.hpp"
#include "door/screens.hpp"
#include "render/json_building.hpp"
#include "render/notifications.hpp"
#include "render/player_views.hpp"

namespace chesshive::door {
namespace {

constexpr std::size_t news_lines = 7;

class HomeScreen : public Screen {
public:
    explicit HomeScreen(Caller& caller) : caller_(caller) {
        node::WriteTransaction update{caller.node};
        auto& store = update.store;
        const std::string person = caller.player.key();
        const auto last = store.bookmarks.find(person, store::Channel::Door);
        is_first_call_ = !last;
        since_ = last.value_or(render::bookmark_of(update, caller.player));
        const auto formatter = formatter_for(update, caller.templates, render::Medium::Terminal);
        for (const auto& each :
             unread(update, caller.templates, caller.player, store::Channel::Door, since_)) {
            news_.push_back(formatter.word(each.what));
        }
        render::mark_read(update, caller.player, store::Channel::Door);
        // Their mail goes on for as long as they call.
        if (auto user = store.mail_users.find(person)) {
            user->heard_at = update.now;
            store.mail_users.save(*user);
        }
        update.commit();
    }

    Frame draw(const node::ReadTransaction& state) override {
        const std::string news = wrap(join(news_, "\n"), render::columns);
        auto lines = split(news, '\n');
        const bool has_more =
            lines.size() > news_lines ||
            !state.store.notifications.due(caller_.player, store::Channel::Answer).empty();
        lines.resize(std::min(lines.size(), news_lines));
        auto view = render::merged(render::with_announcements(caller_.colours(), state),
                                   {{"is_first_call", is_first_call_},
                                    {"news", join({lines.begin(), lines.end()}, "\n")},
                                    {"has_more", has_more}});
        Frame frame{.hint = caller_.templates.phrase("door.hint.home"), .is_menu = true};
        const auto games = games_for(state, caller_.player);
        const auto offer = [&](char key, const std::string& name, hive::GameId id) {
            view[name] =
                render::merged(game_view(caller_.templates, state.game(id).value()),
                               {{"open", !open_among(state, {id}, caller_.player).empty()}});
            frame.choices.push_back({key, name, [this, id] { open_game(caller_, id); }});
        };
        if (const std::string names = caller_.unproved_names(state); !names.empty()) {
            view["unproved_names"] = names;
            frame.choices.push_back(
                {'Y', "your_name", [this] { caller_.open(name_screen(caller_)); }});
        }
        if (!games.empty()) {
            offer('\r', "lead", games.front());
        }
        if (const auto last = state.store.bookmarks.last_game(caller_.player.key());
            last && std::ranges::count(games, *last) > 0) {
            offer('C', "resume", *last);
        }
        add_menu(state, frame.choices);
        frame.body = caller_.templates.render("door/home.txt", view);
        return frame;
    }

    Verdict enter(const std::string& line) override { return open_game_named(caller_, line); }

private:
    void add_menu(const node::ReadTransaction& state, std::vector<Choice>& choices) {
        choices.push_back(listing(caller_, 'G', {"games", open_game}));
        if (std::ranges::any_of(state.kinds(),
                                [](const node::Kind* kind) { return kind->traits().is_by_vote; })) {
            choices.push_back(listing(caller_, 'V', {"votes", open_game, "open", false, true}));
        }
        for (const auto* const mode : render::presentations(state)) {
            mode->add_menu_keys(caller_, choices);
        }
        choices.insert(choices.end(),
                       {listing(caller_, 'W', {"watching", toggle_watching, "switch", false}),
                        {'D', "digest", [this] { caller_.open(digest_screen(caller_, since_)); }},
                        {'N', "news", [this] { show_all_news(); }},
                        answering(caller_, 'O', "who", "WHO"),
                        answering(caller_, 'L', "leaders", "TOP"),
                        answering(caller_, 'S', "statistics", "STATS"),
                        {'Q', "quit", [this] { caller_.go_back(); }}});
    }

    void show_all_news() {
        node::WriteTransaction update{caller_.node};
        const auto notices =
            take_notices(update, formatter_for(update, caller_.templates, render::Medium::Terminal),
                         caller_.player);
        update.commit();
        news_.insert(news_.begin(), notices.begin(), notices.end());
        caller_.open(text_screen(caller_, news_.empty()
                                              ? caller_.templates.phrase("door.no_notices")
                                              : join(news_, "\n")));
    }

    Caller& caller_;
    store::Bookmark since_;
    std::vector<std::string> news_;
    bool is_first_call_ = false;
};

}  // namespace

ScreenPtr home_screen(Caller& caller) {
    return std::make_shared<HomeScreen>(caller);
}

}  // namespace chesshive::door
