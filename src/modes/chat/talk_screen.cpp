// What is said about a game, or within a team, and a line on which to add to it.

#include "base/text.hpp"
#include "door/screens.hpp"
#include "modes/chat/chat.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes {
namespace {

using door::Caller;
using door::Frame;
using door::Key;

constexpr std::size_t talk_lines = door::screen_lines - 2;
constexpr std::size_t shortest_unasked = 4;

bool has_action(const GameContext& context, std::string_view name) {
    return std::ranges::count(actions_of(context), name, &render::Action::name) > 0;
}

class TalkScreen : public door::Screen {
public:
    TalkScreen(Caller& caller, GameId game) : caller_(caller), game_(game) {}

    // Pages are counted back from the latest.
    Frame draw(const ReadTransaction& state) override {
        const auto game = state.game(game_);
        auto notes = game ? render::notes_json({state, caller_.templates, *game, caller_.player})
                          : Json::object();
        const bool has_team =
            game && notes.contains("team_talk") &&
            (game->end ||
             has_action({state, caller_.templates, *game, caller_.player}, "tell-team"));
        is_to_team_ = has_team && !prefers_everyone_;
        notes.update({{"game", game_.text()}, {"to_team", is_to_team_}});
        const auto view = render::merged(caller_.colours(), std::move(notes));
        const std::string talk =
            wrap(caller_.templates.render("door/talk.txt", view), render::columns);
        const auto lines = split(trim(talk), '\n');
        const std::size_t count = lines.size() - 1;
        pages_back_ = std::min(pages_back_, (std::max<std::size_t>(count, 1) - 1) / talk_lines);
        const auto end = lines.end() - static_cast<std::ptrdiff_t>(pages_back_ * talk_lines);
        const auto first = end - std::min<std::ptrdiff_t>(talk_lines, end - lines.begin() - 1);

        Frame frame{.body = '\n' + std::string{lines.front()} + '\n' + join({first, end}, "\n"),
                    .hint = caller_.templates.phrase("door.hint.comment", view),
                    .takes_prose = true};
        if (first - lines.begin() > 1) {
            frame.choices.push_back({'<', "earlier", [this] { ++pages_back_; }});
        }
        if (pages_back_ > 0) {
            frame.choices.push_back({'>', "later", [this] { --pages_back_; }});
        }
        if (has_team) {
            frame.choices.push_back({'\t', is_to_team_ ? "to_everyone" : "to_team",
                                     [this] { prefers_everyone_ = !prefers_everyone_; }});
        }
        frame.choices.push_back(caller_.way_back('\r'));
        ply_ = game ? game->length() + 1 : 0;
        return frame;
    }

    bool press(Key key) override {
        if (key.kind == Key::Kind::Up || key.kind == Key::Kind::PageUp) {
            ++pages_back_;
        } else if (key.kind == Key::Kind::Down || key.kind == Key::Kind::PageDown) {
            pages_back_ -= pages_back_ > 0 ? 1 : 0;
        } else {
            return false;
        }
        return true;
    }

    // So short a line may be the rest of a word whose T opened this screen.
    Verdict enter(const std::string& line) override {
        if (line.size() < shortest_unasked && std::exchange(asked_about_, line) != line) {
            caller_.message = caller_.templates.phrase("door.so_short");
            return Verdict::Refused;
        }
        pages_back_ = 0;
        const auto answer = caller_.give(is_to_team_ ? "tell-team" : "say",
                                         {{{"game_id", game_.text()}, {"text", line}}});
        return answer.was_refused() ? Verdict::Refused : Verdict::Taken;
    }

    std::optional<store::Shown> board() const override { return store::Shown{game_, ply_}; }

private:
    Caller& caller_;
    GameId game_;
    Ply ply_ = 0;
    std::size_t pages_back_ = 0;
    std::string asked_about_;
    bool prefers_everyone_ = false;
    bool is_to_team_ = false;
};

}  // namespace

door::Choice talk_key(Caller& caller, GameId game) {
    return caller.opening('T', "board_talk", [game](Caller& each) {
        return std::make_shared<TalkScreen>(each, game);
    });
}

void Chat::add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const {
    const auto choose = [](Caller& each, GameId game) {
        if (each.read().summary(game)) {
            talk_key(each, game).act();
        } else {
            open_game(each, game);
        }
    };
    keys.push_back(listing(caller, 'T', {"talk", choose}));
}

void Chat::add_board_keys(Caller& caller, const GameContext& context,
                          std::vector<door::Choice>& keys) const {
    keys.push_back(talk_key(caller, context.game.id));
}

}  // namespace chesshive::modes
