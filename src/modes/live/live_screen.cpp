// Live games in the door: who is on now, and a challenge on whatever screen the caller has.
#include <fmt/core.h>

#include "base/text.hpp"
#include "door/layout.hpp"
#include "door/screens.hpp"
#include "modes/live/callers.hpp"
#include "modes/live/live.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::live {
namespace {

constexpr std::array usual_clocks{"5+3", "10+5", "15+10", "3+2"};
// Somebody who has closed a page says nothing, and is only seen to be gone.
constexpr Duration lobby_life{10};

GameId board_of(const door::ScreenPtr& screen) {
    return screen->board().value_or(store::Shown{}).game;
}

// It takes the place of any live game that is open, so that rematches do not pile up.
void go_to_game(door::Caller& caller, GameId game) {
    if (board_of(caller.screens.back()).series == LiveGame::letter) {
        caller.go_back();
    }
    open_game(caller, game);
}

// The game's own screen says all that the answer would.
void give_and_open(door::Caller& caller, std::string_view verb, const commands::Fields& fields) {
    if (const auto answer = caller.give(verb, fields); !answer.was_refused()) {
        caller.message.clear();
        go_to_game(caller, fact_of<GameId>((*answer.outcome)->facts, "game_id").value());
    }
}

class LobbyScreen : public door::Screen {
public:
    explicit LobbyScreen(door::Caller& caller) : caller_(caller) {}

    door::Frame draw(const ReadTransaction& state) override {
        const Json lobby = *caller_.report(state, "live");
        std::vector<Json> rows;
        for (const char* const list : {"callers", "games"}) {
            for (const Json& each : lobby[list]) {
                rows.push_back(
                    render::merged(each, {{"number", fmt::format("{:>3}", number_of(each))}}));
            }
        }
        door::Frame frame{.hint = caller_.templates.phrase("door.hint.live"), .lasts = lobby_life};
        const std::size_t per_page = body_lines(caller_) - 4;
        const auto page = std::span{rows}.subspan(pager_.offer(frame, rows.size(), per_page));
        frame.body = caller_.templates.render(
            "door/live.txt",
            render::merged(caller_.colours(),
                           {{"rows", render::json_list(page.first(std::min(per_page, page.size())),
                                                       std::identity{})},
                            {"own_clock", usual_clocks.at(clock_)},
                            {"is_casual", is_casual_}}));
        frame.choices.insert(
            frame.choices.end(),
            {{'C', "clock", [this] { clock_ = (clock_ + 1) % usual_clocks.size(); }},
             {'R', is_casual_ ? "rated" : "casual", [this] { is_casual_ = !is_casual_; }},
             caller_.way_back()});
        return frame;
    }

    bool press(door::Key key) override { return pager_.press(key); }

    // A line's number, and after it any clock.
    Verdict enter(const std::string& line) override {
        const auto [first, clock] = cut(line, ' ');
        const auto number = parse_number<std::size_t>(first);
        if (!number) {
            return open_game_named(caller_, line);
        }
        if (*number < 1 || *number > listed_.size()) {
            caller_.message = caller_.templates.phrase("door.no_such_row");
        } else if (const auto& [is_a_game, name] = listed_[*number - 1]; is_a_game) {
            open_game(caller_, GameId::parse(name).value());
        } else {
            give_and_open(caller_, "challenge",
                          {{{"opponent", name},
                            {"clock", clock.empty() ? usual_clocks.at(clock_) : std::string{clock}},
                            {"casual", is_casual_ ? "true" : "false"}}});
        }
        return Verdict::Taken;
    }

private:
    // It stays with its caller or its game while others come and go.
    std::size_t number_of(const Json& row) {
        const bool is_a_game = row.contains("game_id");
        const std::pair key{is_a_game, row[is_a_game ? "game_id" : "opponent"].get<std::string>()};
        if (std::ranges::count(listed_, key) == 0) {
            listed_.push_back(key);
        }
        return 1 + (std::ranges::find(listed_, key) - listed_.begin());
    }

    door::Caller& caller_;
    door::Pager pager_;
    std::vector<std::pair<bool, std::string>> listed_;
    std::size_t clock_ = 0;
    bool is_casual_ = false;
};

std::string who_else_is_on(door::Caller& caller, const ReadTransaction& state) {
    constexpr std::size_t most_named = 3;
    const Json callers = caller.report(state, "live")->at("callers");
    std::vector<std::string> names;
    for (std::size_t index = 0; index < std::min(callers.size(), most_named); ++index) {
        names.push_back(callers[index]["player_name"]);
    }
    return names.empty() ? ""
                         : caller.templates.phrase("door.on_now",
                                                   {{"names", join(names, ", ")},
                                                    {"has_more", callers.size() > most_named}});
}

}  // namespace

void Live::add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const {
    keys.push_back(caller.opening(
        'M', "live", [](door::Caller& each) { return std::make_shared<LobbyScreen>(each); }));
}

// Talk is typed at the prompt, so that the board and the clocks stay in view.
void Live::add_board_keys(door::Caller& caller, const GameContext& context,
                          std::vector<door::Choice>& keys) const {
    const auto& game = context.game;
    if (game.kind != this || !side_of(context.state, game.seats, caller.player)) {
        return;
    }
    const std::string id = game.id.text();
    keys.push_back({'T', "board_talk", [&caller, id] { caller.typed = "/say " + id + ' '; }});
    if (game.end) {
        keys.push_back({'M', "rematch", [&caller, id] {
                            give_and_open(caller, "rematch", {{{"game_id", id}}});
                        }});
    }
}

void Live::add_alert(door::Caller& caller, const ReadTransaction& state, door::Alert& alert) const {
    const Json own = alert_json(state, caller.templates, caller.player);
    if (own.is_null()) {
        alert.text = caller.screens.size() == 1 ? who_else_is_on(caller, state) : "";
        return;
    }
    const GameId game = GameId::parse(own["game_id"].get<std::string>()).value();
    const commands::Fields fields{{{"game_id", game.text()}}};
    if (own["is_challenge"] == true) {
        alert.choices = {
            {'!', "accept", [&caller, fields] { give_and_open(caller, "accept", fields); }, false},
            {'~', "decline", [&caller, fields] { caller.give("decline", fields); }, false}};
    } else if (std::ranges::none_of(caller.screens, [&](const door::ScreenPtr& screen) {
                   return board_of(screen) == game;
               })) {
        alert.choices = {{'!', "open", [&caller, game] { go_to_game(caller, game); }, false}};
    }
    alert.text = alert.choices.empty() ? "" : caller.templates.phrase("door.live_alert", own);
}

void Live::on_arrival(door::Caller& caller) const {
    if (const auto game = most_pressing_for(caller.read(), caller.player);
        game && game->has_begun) {
        open_game(caller, game->id);
    }
}

}  // namespace chesshive::modes::live
