// Lists of games, a page at a time: to play, to vote in, to talk about or to watch.
#include <algorithm>

#include "door/drawing.hpp"
#include "door/screens.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {
namespace {

constexpr std::size_t rows_per_page = 15;
constexpr std::size_t longest_name = 12;

// Gives each its `columns`: its title and its standing, each as wide as the widest.
void align_columns(Json& heading, Json& rows) {
    std::vector<Json*> all{&heading};
    for (Json& row : rows) {
        all.push_back(&row);
    }
    for (const char* const field : {"title", "standing"}) {
        std::size_t widest = 0;
        for (const Json* const row : all) {
            widest = std::max(widest, width_of(row->at(field).get<std::string>()));
        }
        for (Json* const row : all) {
            (*row)["columns"] =
                row->value("columns", "") + pad(row->at(field).get<std::string>(), widest + 2);
        }
    }
}

class ListScreen : public Screen {
public:
    ListScreen(Caller& caller, Listing listing) : caller_(caller), listing_(std::move(listing)) {}

    Frame draw(const ReadTransaction& state) override {
        const std::string& name = listing_.name;
        Frame frame{.hint = caller_.templates.phrase("door.hint." + name)};
        const auto games = list(state);
        const auto first = games.begin() + static_cast<std::ptrdiff_t>(
                                               pager_.offer(frame, games.size(), rows_per_page));
        const auto before = std::exchange(
            rows_, {first, first + std::min<std::ptrdiff_t>(rows_per_page, games.end() - first)});
        // The choice stays with its game when others' moves change the order.
        const auto kept =
            chosen_ < before.size() ? std::ranges::find(rows_, before[chosen_]) : rows_.end();
        chosen_ = kept != rows_.end()
                      ? kept - rows_.begin()
                      : std::min(chosen_, std::max<std::size_t>(rows_.size(), 1) - 1);
        watched_ = state.store.mail_users.watched(caller_.player);
        Json rows = render::json_list(
            rows_, [&](GameId id) { return row_of(state, state.game(id).value()); });
        Json heading{{"title", caller_.templates.phrase("door.column.game")},
                     {"standing", caller_.templates.phrase("door.column.standing")}};
        align_columns(heading, rows);
        frame.body = caller_.templates.render(
            "door/list.txt",
            render::merged(
                caller_.colours(),
                {{"title", caller_.templates.phrase("door.key." + name)},
                 {"page",
                  pager_.page > 0 || pager_.has_more() ? std::to_string(pager_.page + 1) : ""},
                 {"by_" + name, true},
                 {"heading", heading["columns"]},
                 {"games", std::move(rows)}}));
        if (!rows_.empty()) {
            frame.choices.push_back(
                {'\r', listing_.choice, [this] { listing_.choose(caller_, rows_[chosen_]); }});
        }
        frame.choices.push_back(caller_.way_back());
        return frame;
    }

    // Past either end of a page is the next one.
    bool press(Key key) override {
        if (key.kind == Key::Kind::Down && chosen_ + 1 < rows_.size()) {
            ++chosen_;
        } else if (key.kind == Key::Kind::Up && chosen_ > 0) {
            --chosen_;
        } else if (key.kind == Key::Kind::Down && pager_.has_more()) {
            ++pager_.page;
            chosen_ = 0;
        } else if (key.kind == Key::Kind::Up && pager_.page > 0) {
            --pager_.page;
            chosen_ = rows_per_page - 1;
        } else {
            return pager_.press(key);
        }
        return true;
    }

    Verdict enter(const std::string& line) override {
        return open_game_named(caller_, line, listing_.choose);
    }

private:
    // Those in play, and enough of the ended ones to know whether there is another page.
    std::vector<GameId> list(const ReadTransaction& state) const {
        auto games = games_for(state, caller_.player);
        if (listing_.is_of_votes) {
            std::erase_if(games,
                          [&](GameId id) { return !state.kind_of(id)->traits().is_by_vote; });
        }
        if (listing_.has_ended_games) {
            const auto most = static_cast<int>((pager_.page + 1) * rows_per_page + 1);
            std::ranges::copy(state.store.games.latest_ended(most), std::back_inserter(games));
        }
        return games;
    }

    // A game with seats goes by the caller's opponent, or else by both its players.
    std::string title_of(const ReadTransaction& state, const node::Game& game) const {
        if (game.seats.empty()) {
            return game.id.brief();
        }
        const Json names =
            render::with_seats(state.masks(), {}, caller_.templates, game.seats, false)["seats"];
        const auto side = side_of(state, game.seats, caller_.player);
        if (side) {
            return names[*side == Color::White ? "black_name" : "white_name"];
        }
        return clip(names["white_name"].get<std::string>(), longest_name) + " - " +
               clip(names["black_name"].get<std::string>(), longest_name);
    }

    Json row_of(const ReadTransaction& state, const node::Game& game) const {
        const auto standing =
            game.is_waiting
                ? caller_.templates.phrase("status.waiting")
                : render::describe(caller_.templates, game.replay().position(), game.end);
        return render::merged(render::with_notes(game_view(state.masks(), caller_.templates, game),
                                                 {state, caller_.templates, game, caller_.player}),
                              {{"title", title_of(state, game)},
                               {"standing", standing},
                               {"open", !open_among(state, {game.id}, caller_.player).empty()},
                               {"watched", std::ranges::count(watched_, game.id) > 0},
                               {"chosen", game.id == rows_[chosen_]}});
    }

    Caller& caller_;
    Listing listing_;
    Pager pager_;
    std::vector<GameId> rows_;
    std::vector<GameId> watched_;
    std::size_t chosen_ = 0;
};

}  // namespace

Choice listing(Caller& caller, char key, Listing listing) {
    const std::string name = listing.name;
    return caller.opening(key, name, [listing = std::move(listing)](Caller& each) {
        return std::make_shared<ListScreen>(each, listing);
    });
}

}  // namespace chesshive::door
