// The first screen: what has happened since the last call, where to play, and the menu.
#include <algorithm>

#include "base/text.hpp"
#include "door/screens.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {
namespace {

constexpr std::size_t news_lines = 7;

class HomeScreen : public Screen {
public:
    explicit HomeScreen(Caller& caller) : caller_(caller), news_(caller.take_news()) {}

    Frame draw(const ReadTransaction& state) override {
        const std::string news = wrap(join(news_.lines, "\n"), render::columns);
        auto lines = split(news, '\n');
        const bool has_more =
            lines.size() > news_lines ||
            !state.store.notifications.due(caller_.player, store::Channel::Answer).empty();
        lines.resize(std::min(lines.size(), news_lines));
        auto view = render::merged(render::with_announcements(caller_.colours(), state),
                                   {{"is_first_call", news_.is_first_call},
                                    {"news", join({lines.begin(), lines.end()}, "\n")},
                                    {"has_more", has_more}});
        Frame frame{.hint = caller_.templates.phrase("door.hint.home"), .is_menu = true};
        const auto games = games_for(state, caller_.player);
        const auto offer = [&](char key, const std::string& name, GameId id) {
            view[name] =
                render::merged(game_view(state.masks(), caller_.templates, state.game(id).value()),
                               {{"open", !open_among(state, {id}, caller_.player).empty()}});
            frame.choices.push_back({key, name, [this, id] { open_game(caller_, id); }});
        };
        if (const std::string names = caller_.unproved_names(state); !names.empty()) {
            view["unproved_names"] = names;
            frame.choices.push_back(caller_.opening('Y', "your_name", name_screen));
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
    void add_menu(const ReadTransaction& state, std::vector<Choice>& choices) {
        choices.push_back(listing(caller_, 'G', {"games", open_game}));
        if (std::ranges::any_of(state.kinds(),
                                [](const node::Kind* kind) { return kind->traits().is_by_vote; })) {
            choices.push_back(listing(caller_, 'V', {"votes", open_game, "open", false, true}));
        }
        for (const auto* const mode : render::presentations(state)) {
            mode->add_menu_keys(caller_, choices);
        }
        choices.insert(
            choices.end(),
            {listing(caller_, 'W', {"watching", toggle_watching, "switch", false}),
             {'D', "digest", [this] { caller_.open(digest_screen(caller_, news_.since)); }},
             {'N', "news", [this] { show_all_news(); }},
             answering(caller_, 'O', "who", "WHO"),
             answering(caller_, 'L', "leaders", "TOP"),
             answering(caller_, 'S', "statistics", "STATS"),
             {'Q', "quit", [this] { caller_.go_back(); }}});
    }

    void show_all_news() {
        const auto notices = caller_.take_notices();
        news_.lines.insert(news_.lines.begin(), notices.begin(), notices.end());
        caller_.open(text_screen(caller_, news_.lines.empty()
                                              ? caller_.templates.phrase("door.no_notices")
                                              : join(news_.lines, "\n")));
    }

    Caller& caller_;
    News news_;
};

}  // namespace

ScreenPtr home_screen(Caller& caller) {
    return std::make_shared<HomeScreen>(caller);
}

}  // namespace chesshive::door
