// A game's actions as keys and menus.
#include <nlohmann/json.hpp>

#include "door/screens.hpp"
#include "render/actions.hpp"

namespace chesshive::door {
namespace {

// One choice is made, and then it closes.
class MenuScreen : public Screen {
public:
    MenuScreen(Caller& caller, std::string question, std::vector<Choice> choices)
        : frame_{.body = '\n' + std::move(question) + '\n',
                 .choices = std::move(choices),
                 .is_menu = true} {
        for (auto& choice : frame_.choices) {
            choice.act = [&caller, act = choice.act] {
                caller.go_back();
                act();
            };
        }
        frame_.choices.push_back(caller.way_back());
    }

    Frame draw(const ReadTransaction& /*state*/) override { return frame_; }

private:
    Frame frame_;
};

Choice key_for(Caller& caller, const node::Game& game, const render::Action& action) {
    if (!action.inputs.empty()) {
        return asking(caller, action.key, action.name, action.word, game.id);
    }
    const auto& [field, value] = action.choice;
    const commands::Fields fields{
        {{"game_id", game.id.text()}, {std::string{field}, std::string{value}}}};
    return {action.key, action.key_name.empty() ? action.name : std::string{action.key_name},
            [&caller, endpoint = action.endpoint, fields] { caller.give(endpoint, fields); }};
}

// The actions have passed through this many of their menus.
std::vector<Choice> keys_within(Caller& caller, const node::Game& game,
                                const render::Actions& actions, std::size_t depth) {
    std::vector<Choice> keys;
    for (const auto& action : actions) {
        if (action.menus.size() == depth) {
            keys.push_back(key_for(caller, game, action));
            continue;
        }
        const auto menu = action.menus[depth];
        if (std::ranges::count(keys, menu.key, &Choice::key) > 0) {
            continue;
        }
        auto within = actions;
        std::erase_if(within, [&](const render::Action& each) {
            return each.menus.size() == depth || each.menus[depth].key != menu.key;
        });
        const std::string question = "door.ask." + std::string{menu.question};
        keys.push_back(caller.opening(menu.key, std::string{menu.name}, [=](Caller& asked) {
            return std::make_shared<MenuScreen>(
                asked, asked.templates.phrase(question, render::with_identity({}, game)),
                keys_within(asked, game, within, depth + 1));
        }));
    }
    return keys;
}

}  // namespace

std::vector<Choice> action_keys(Caller& caller, const node::Game& game, render::Actions actions) {
    std::erase_if(actions, [](const render::Action& each) { return each.key == 0; });
    return keys_within(caller, game, actions, 0);
}

}  // namespace chesshive::door
