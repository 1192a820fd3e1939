// The caller's club rating, and a new game against a bot.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "door/screens.hpp"

namespace chesshive::door {
namespace {

class ClubScreen : public Screen {
public:
    explicit ClubScreen(Caller& caller) : caller_(caller) {}

    Frame draw(const node::ReadTransaction& state) override {
        const auto club = *verb_of(caller_.verbs, "CLUB")
                               ->from({})
                               .report({state, caller_.templates, caller_.player});
        const auto view = render::view_of(club, caller_.colours())
                              .set("is_black", is_black_)
                              .set("is_casual", is_casual_);
        Frame frame{caller_.templates.render("door/club.txt", view),
                    caller_.templates.phrase("door.hint.club")};
        if (const auto& games = club.at("in_play"); !games.empty()) {
            const auto game = hive::GameId::parse(games.front().at("game_id").get<std::string>());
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
        const auto answer = caller_.give_line(
            "CHALLENGE BOT " + line + (is_black_ ? " BLACK" : "") + (is_casual_ ? " CASUAL" : ""));
        if (!answer.was_refused()) {
            open_game(caller_, std::get<hive::GameId>((*answer.outcome)->facts.front().value));
        }
        return Verdict::Taken;
    }

private:
    Caller& caller_;
    bool is_black_ = false;
    bool is_casual_ = false;
};

}  // namespace

ScreenPtr club_screen(Caller& caller) {
    return std::make_shared<ClubScreen>(caller);
}

}  // namespace chesshive::door
