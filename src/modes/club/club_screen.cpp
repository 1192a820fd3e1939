// The caller's club rating, and a new game against a bot.
#include "base/text.hpp"
#include "door/screens.hpp"
#include "modes/club/club.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

using door::Caller;
using door::Frame;

class ClubScreen : public door::Screen {
public:
    explicit ClubScreen(Caller& caller) : caller_(caller) {}

    Frame draw(const ReadTransaction& state) override {
        const auto report = caller_.report(state, "club");
        if (!report) {
            return {.body = caller_.why_watching(state), .choices = {caller_.way_back()}};
        }
        const Json& club = *report;
        const auto view = render::merged(caller_.colours(), club,
                                         {{"is_black", is_black_}, {"is_casual", is_casual_}});
        Frame frame{caller_.templates.render("door/club.txt", view),
                    caller_.templates.phrase("door.hint.club")};
        if (const auto& games = club.at("in_play"); !games.empty()) {
            const auto game = GameId::parse(games.front().at("game_id").get<std::string>());
            frame.choices.push_back({'G', "go_on", [this, game] { open_game(caller_, *game); }});
        }
        frame.choices.insert(
            frame.choices.end(),
            {{'S', is_black_ ? "as_white" : "as_black", [this] { is_black_ = !is_black_; }},
             {'R', is_casual_ ? "rated" : "casual", [this] { is_casual_ = !is_casual_; }},
             caller_.way_back()});
        return frame;
    }

    Verdict enter(const std::string& line) override {
        if (!parse_number<int>(line)) {
            return open_game_named(caller_, line);
        }
        if (!chess::Bot::parse(line)) {
            caller_.message = caller_.templates.phrase("door.hint.club");
            return Verdict::Taken;
        }
        const auto answer =
            caller_.give("challenge", {{{"bot", line},
                                        {"color", is_black_ ? "black" : "white"},
                                        {"casual", is_casual_ ? "true" : "false"}}});
        if (!answer.was_refused()) {
            open_game(caller_, std::get<GameId>((*answer.outcome)->facts.front().value));
        }
        return Verdict::Taken;
    }

private:
    Caller& caller_;
    bool is_black_ = false;
    bool is_casual_ = false;
};

}  // namespace

void Club::add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const {
    keys.push_back(caller.opening('B', "club",
                                  [](Caller& each) { return std::make_shared<ClubScreen>(each); }));
}

}  // namespace chesshive::modes
