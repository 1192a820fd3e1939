// The first screen: what waits for the caller, what has happened since they last looked, and the
// menu.
#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "commands/inbox.hpp"
#include "door/drawing.hpp"
#include "door/layout.hpp"
#include "door/screens.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {
namespace {

// The most that the menu takes.
constexpr std::size_t menu_lines = 5;
constexpr std::size_t rows_shown = 6;
// No menu has these. The first row has Enter.
constexpr std::string_view row_keys = "\rAFHIJ";

struct NewsItem {
    std::string id;
    std::string text;  // wrapped
};

GameId game_of(const Json& row) {
    const Json& id = row["game_id"];
    return id.is_string() ? GameId::parse(id.get<std::string>()).value()
                          : GameId{id.get<std::int64_t>()};
}

std::size_t lines_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

// Takes as many items as fit in so many lines, and notes them as shown.
std::string take_news(std::span<const NewsItem>& rest, std::size_t lines, render::NewsIds& shown) {
    std::string text;
    for (; !rest.empty() && lines_in(text) + lines_in(rest.front().text) <= lines;
         rest = rest.subspan(1)) {
        text += rest.front().text;
        shown.insert(rest.front().id);
    }
    return text;
}

// The news of one call. What has been seen stays until the caller leaves.
struct News {
    void take_in(const Json& inbox) {
        std::vector<NewsItem> fresh;
        for (const auto& each : inbox["news"]) {
            if (std::ranges::count(items, each["id"].get<std::string>(), &NewsItem::id) == 0) {
                fresh.push_back(
                    {each["id"], wrap(each["text"].get<std::string>(), render::columns) + '\n'});
            }
        }
        items.insert(items.begin(), fresh.begin(), fresh.end());
    }

    std::function<void()> marking(Caller& caller, render::NewsIds shown) {
        return [this, &caller, shown = std::move(shown)] {
            if (!seen || !std::ranges::includes(*seen, shown)) {
                seen = seen.value_or(shown);
                seen->insert(shown.begin(), shown.end());
                caller.mark_seen(*seen);
            }
        };
    }

    std::vector<NewsItem> items;
    std::optional<render::NewsIds> seen;
};

// All that the first screen may have had no room for. An item is seen once its page has been.
class NewsScreen : public Screen {
public:
    NewsScreen(Caller& caller, News& news) : caller_(caller), news_(news) {}

    Frame draw(const ReadTransaction& state) override {
        const Json inbox = caller_.inbox(state);
        news_.take_in(inbox);
        auto items = news_.items;
        for (const auto& each : inbox["pending"]) {
            items.push_back({"", wrap(each["text"].get<std::string>(), render::columns) + '\n'});
        }
        for (std::size_t index = rows_shown; index < inbox["waiting"].size(); ++index) {
            items.push_back({"", commands::waiting_line(inbox["waiting"][index]) + '\n'});
        }
        std::vector<std::pair<std::string, render::NewsIds>> pages;
        for (std::span<const NewsItem> rest{items}; !rest.empty();) {
            auto& [text, shown] = pages.emplace_back();
            text = take_news(rest, std::max(body_lines(caller_) - 1, lines_in(rest.front().text)),
                             shown);
        }
        if (pages.empty()) {
            pages.push_back({caller_.templates.phrase("door.no_notices"), {}});
        }
        Frame frame;
        auto& [text, shown] = pages.at(pager_.offer(frame, pages.size(), 1));
        frame.body = '\n' + text;
        frame.choices.push_back(caller_.way_back());
        frame.once_shown = news_.marking(caller_, std::move(shown));
        return frame;
    }

    bool press(Key key) override { return pager_.turn(caller_, key); }

    Verdict enter(const std::string& line) override { return open_game_named(caller_, line); }

private:
    Caller& caller_;
    News& news_;
    Pager pager_;
};

class HomeScreen : public Screen {
public:
    explicit HomeScreen(Caller& caller) : caller_(caller), is_first_call_(caller.note_call()) {}

    Frame draw(const ReadTransaction& state) override {
        const Json inbox = caller_.inbox(state);
        news_.take_in(inbox);
        Frame frame{.hint = caller_.templates.phrase("door.hint.home"), .is_menu = true};
        auto view = render::merged(render::with_announcements(caller_.colours(), state),
                                   {{"is_first_call", is_first_call_},
                                    {"summary", inbox["summary"]},
                                    {"rows", offer_rows(inbox["waiting"], frame)}});
        offer_other_games(state, inbox["waiting"], frame, view);
        // While the sysop's word is among the news, that is enough.
        if (std::ranges::count(
                news_.items,
                wrap(caller_.templates.phrase("announcement", view), render::columns) + '\n',
                &NewsItem::text) > 0) {
            view.erase("announcement");
        }
        if (const std::string names = caller_.unproved_names(state); !names.empty()) {
            view["unproved_names"] = names;
            frame.choices.push_back(caller_.opening('Y', "your_name", name_screen));
        }
        add_menu(state, frame.choices);

        const std::size_t taken =
            lines_in(wrap(caller_.templates.render("door/home.txt", view), render::columns)) +
            menu_lines + 1;
        const std::size_t room = body_lines(caller_);
        std::span<const NewsItem> rest{news_.items};
        render::NewsIds shown;
        std::string news = take_news(rest, room - std::min(taken, room), shown);
        bool has_more = !rest.empty() || inbox["waiting"].size() > rows_shown;
        for (const auto& each : inbox["pending"]) {
            const std::string text = wrap(each["text"].get<std::string>(), render::columns) + '\n';
            has_more = has_more || lines_in(news + text) + taken > room;
            news += has_more ? "" : text;
        }
        view.update({{"news", trim(news)}, {"has_more", has_more}});
        frame.body = wrap(caller_.templates.render("door/home.txt", view), render::columns);
        frame.once_shown = news_.marking(caller_, std::move(shown));
        return frame;
    }

    Verdict enter(const std::string& line) override { return open_game_named(caller_, line); }

private:
    Json offer_rows(const Json& waiting, Frame& frame) {
        Json rows = Json::array();
        // A shared game alone is told of in a sentence.
        const bool is_a_table = waiting.size() != 1 || waiting[0]["kind"] != "shared_move";
        for (std::size_t index = 0; is_a_table && index < std::min(waiting.size(), rows_shown);
             ++index) {
            const char key = row_keys.at(index);
            frame.choices.push_back(
                {key, "lead", [this, game = game_of(waiting[index])] { open_game(caller_, game); },
                 false});
            rows.push_back(
                {{"key", pad(index == 0 ? "Enter" : std::string(1, key), 5)},
                 {"line", clip(commands::waiting_line(waiting[index]), render::columns - 6)}});
        }
        return rows;
    }

    // Where no row has it, Enter still shows a game.
    void offer_other_games(const ReadTransaction& state, const Json& waiting, Frame& frame,
                           Json& view) {
        const auto games = games_for(state, caller_.player);
        const auto offer = [&](char key, const std::string& name, GameId id) {
            view[name] =
                render::merged(game_view(state.masks(), caller_.templates, state.game(id).value()),
                               {{"open", !open_among(state, {id}, caller_.player).empty()}});
            frame.choices.push_back({key, name, [this, id] { open_game(caller_, id); }});
        };
        if (frame.choices.empty() && !games.empty()) {
            offer('\r', "lead", waiting.empty() ? games.front() : game_of(waiting[0]));
        }
        if (const auto last = state.store.bookmarks.last_game(caller_.player.key());
            last && std::ranges::count(games, *last) > 0 &&
            !state.summary(*last).value().is_waiting) {
            offer('C', "resume", *last);
        }
    }

    void add_menu(const ReadTransaction& state, std::vector<Choice>& choices) {
        choices.push_back(listing(caller_, 'G', {"games", open_game}));
        if (std::ranges::any_of(state.kinds(),
                                [](const node::Kind* kind) { return kind->traits().is_by_vote; })) {
            choices.push_back(listing(caller_, 'V', {"votes", open_game, "open", false, true}));
        }
        for (const auto* const mode : render::presentations(state)) {
            mode->add_menu_keys(caller_, choices);
        }
        choices.push_back(listing(caller_, 'W', {"watching", toggle_watching, "switch", false}));
        if (state.settings.is_on_a_network()) {
            choices.push_back(caller_.opening('D', "digest", mail_screen));
        }
        choices.insert(
            choices.end(),
            {{'N', "news", [this] { caller_.open(std::make_shared<NewsScreen>(caller_, news_)); }},
             answering(caller_, 'O', "who", "WHO"),
             answering(caller_, 'L', "leaders", "TOP"),
             answering(caller_, 'S', "statistics", "STATS"),
             {'Q', "quit", [this] { caller_.go_back(); }}});
    }

    Caller& caller_;
    bool is_first_call_;
    News news_;
};

}  // namespace

ScreenPtr home_screen(Caller& caller) {
    return std::make_shared<HomeScreen>(caller);
}

}  // namespace chesshive::door
