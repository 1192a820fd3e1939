// A game's actions as keys and menus.
#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "commands/opponents.hpp"
#include "door/screens.hpp"
#include "render/actions.hpp"
#include "render/phrases.hpp"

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

// With its question, which needs the game as the caller saw it.
struct Offer : render::Action {
    std::string question;
};

Choice key_for(Caller& caller, const node::Game& game, const Offer& action) {
    if (!action.inputs.empty()) {
        return asking(caller, action.key, action.name, action.word, game.id);
    }
    const auto& [field, value] = action.choice;
    const commands::Fields fields{
        {{"game_id", game.id.text()}, {std::string{field}, std::string{value}}}};
    return {action.key, action.key_name.empty() ? action.name : std::string{action.key_name},
            [&caller, action, fields] {
                ask_first(caller, action.question,
                          [&caller, action, fields] { caller.give(action.endpoint, fields); });
            }};
}

// The actions have passed through this many of their menus.
std::vector<Choice> keys_within(Caller& caller, const node::Game& game,
                                const std::vector<Offer>& actions, std::size_t depth) {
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
                asked,
                asked.templates.phrase(
                    question,
                    render::with_seats(asked.read().masks(), render::with_identity({}, game),
                                       asked.templates, game.seats, false)),
                keys_within(asked, game, within, depth + 1));
        }));
    }
    return keys;
}

}  // namespace

std::vector<Choice> action_keys(Caller& caller, const GameContext& context,
                                render::Actions actions) {
    std::vector<Offer> offers;
    for (auto& action : actions) {
        if (action.key != 0) {
            std::string question = question_of(context, action);
            offers.push_back({std::move(action), std::move(question)});
        }
    }
    return keys_within(caller, context.game, offers, 0);
}

void ask_first(Caller& caller, const std::string& question, const std::function<void()>& act) {
    if (question.empty()) {
        return act();
    }
    caller.open(
        std::make_shared<MenuScreen>(caller, wrap(question, render::columns),
                                     std::vector<Choice>{{'Y', "yes", act}, {'N', "no", [] {}}}));
}

// RESIGN aborts a game in which a side has yet to move.
std::string question_before(const Caller& caller, const commands::Verb& verb,
                            commands::Sentence sentence) {
    const auto state = caller.read();
    const auto arguments = commands::Opponents{state, caller.player}.with_id(verb, sentence);
    sentence.arguments = arguments ? std::string_view{*arguments} : sentence.arguments;
    const auto id = arguments ? sentence.take_game() : std::nullopt;
    const auto game = id ? state.game(*id) : std::nullopt;
    if (!game) {
        return "";
    }
    const GameContext context{state, caller.templates, *game, caller.player};
    const auto side = commands::parse_side(sentence.arguments);
    for (const auto& action : actions_of(context)) {
        const bool is_its_verb =
            action.word == verb.word || (action.word == "ABORT" && verb.word == "RESIGN");
        if (is_its_verb &&
            (!side || action.choice.second.empty() || action.choice.second == name(*side))) {
            return question_of(context, action);
        }
    }
    return "";
}

}  // namespace chesshive::door
