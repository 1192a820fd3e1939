// The list of games, and the pages of text that it leads to.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "door/drawing.hpp"
#include "door/screen.hpp"

namespace chesshive::door {
namespace {

using render::View;

constexpr int games_shown = 14;

class TextScreen : public Screen {
public:
    explicit TextScreen(std::string_view text) {
        const std::string wrapped = wrap(text, render::columns);
        const auto lines = split(wrapped, '\n');
        lines_.assign(lines.begin(), lines.end());
    }

    std::string draw(const node::State& /*state*/) override {
        return join({lines_.begin(), lines_.begin() + shown()}, "\n");
    }

    std::string help() const override { return shown() < std::ssize(lines_) ? "more" : "text"; }

    Next enter(const std::string& line) override {
        if (line.empty()) {
            lines_.erase(lines_.begin(), lines_.begin() + shown());
        }
        return {line.empty(), lines_.empty()};
    }

private:
    std::ptrdiff_t shown() const {
        return static_cast<std::ptrdiff_t>(std::min(screen_lines, lines_.size()));
    }

    std::vector<std::string> lines_;
};

class ListScreen : public Screen {
public:
    explicit ListScreen(Caller& caller) : caller_(caller) {}

    std::string draw(const node::State& state) override {
        games_ = state.in_play();
        const auto open = open_among(state, games_, caller_.player);
        std::ranges::copy(state.store.games.latest_ended(games_shown), std::back_inserter(games_));
        games_.resize(std::min<std::size_t>(games_.size(), games_shown));
        std::size_t index = 0;
        const auto row = [&](hive::GameId game) {
            const auto line = state.game(game).value();
            const auto standing =
                render::describe(caller_.templates, line.replay().position(), line.end);
            return game_view(caller_.templates, line)
                .set("columns", fmt::format("{:>5}  {}", game.text(), pad(clip(standing, 28), 29)))
                .set("open", std::ranges::count(open, game) > 0)
                .set("chosen", caller_.has_ansi && index++ == chosen_);
        };
        return caller_.templates.render(
            "door/list.txt",
            caller_.colours()
                .set("games", render::views_of(games_, row))
                .set("has_notices", !state.store.own_moves.notices_for(caller_.player).empty()));
    }

    std::string help() const override { return "list"; }

    bool press(Key key) override {
        if (games_.empty() || (key.kind != Key::Kind::Up && key.kind != Key::Kind::Down)) {
            return false;
        }
        chosen_ = (chosen_ + (key.kind == Key::Kind::Up ? games_.size() - 1 : 1)) % games_.size();
        return true;
    }

    Next enter(const std::string& line) override {
        if (line.empty()) {
            const bool has_choice = caller_.has_ansi && chosen_ < games_.size();
            return has_choice ? open_game(games_[chosen_]) : Next{};
        }
        if (const auto game = hive::GameId::parse(line.substr(line[0] == '#' ? 1 : 0))) {
            return open_game(*game);
        }
        switch (line.size() == 1 ? ascii_upper(line[0]) : ' ') {
            case 'L':
                return {.opens = text_screen(leaders())};
            case 'S':
                return {.opens = text_screen(statistics())};
            case 'N':
                return {.opens = text_screen(take_notices())};
            default:
                return {.is_understood = false};
        }
    }

private:
    Next open_game(hive::GameId game) {
        const node::State state{caller_.node};
        auto line = find_game(state, game);
        if (!line) {
            caller_.message =
                voice_of(state, caller_.templates, render::Medium::Terminal).word(line.error());
            return {};
        }
        return {.opens = game_screen(caller_, *std::move(line))};
    }

    std::string leaders() {
        const node::State state{caller_.node};
        const auto boards = state.leaderboards(7);
        return caller_.templates.render("text/leaderboards.txt",
                                        leaderboards_view(caller_.templates, boards));
    }

    std::string statistics() {
        const node::State state{caller_.node};
        const auto career = state.store.careers.of(caller_.player.key(), utc_day(state.now));
        return caller_.templates.render("text/career.txt",
                                        career ? career_view(caller_.templates, *career) : View{}) +
               '\n' +
               caller_.templates.render("text/allowance.txt",
                                        render::allowance_view(state, caller_.player));
    }

    std::string take_notices() {
        node::Update update{caller_.node};
        const auto notices = update.store.own_moves.take_notices(caller_.player);
        update.commit();
        return notices.empty() ? caller_.templates.phrase("door.no_notices")
                               : join(notices, "\n\n");
    }

    Caller& caller_;
    std::vector<hive::GameId> games_;
    std::size_t chosen_ = 0;
};

}  // namespace

std::unique_ptr<Screen> text_screen(std::string_view text) {
    return std::make_unique<TextScreen>(text.substr(0, text.find_last_not_of('\n') + 1));
}

std::unique_ptr<Screen> list_screen(Caller& caller) {
    return std::make_unique<ListScreen>(caller);
}

}  // namespace chesshive::door
