#include "robot/conversation.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace chesshive::robot {

using render::View;

void Conversation::say(std::string_view text) {
    paragraphs.emplace_back(text.substr(0, text.find_last_not_of('\n') + 1));
    bytes += text.size();
}

void Conversation::say_phrase(const std::string& key, const View& view) {
    say(templates.phrase(key, view));
}

void Conversation::refuse(std::string_view text) {
    say(text);
    was_refused = true;
}

void Conversation::refuse_with(const std::string& key, const View& view) {
    refuse(templates.phrase(key, view));
}

void Conversation::say_template(const std::string& name, const View& view) {
    say(templates.render(name, view));
}

std::optional<hive::Line> Conversation::find_game(hive::GameId game) {
    auto line = node::find_game(update, game);
    if (!line) {
        refuse(explain(templates, line.error(), update, {game, "", player()}));
        return std::nullopt;
    }
    return *std::move(line);
}

std::optional<std::pair<hive::GameId, hive::Line>> Conversation::game_in(
    std::string_view& arguments) {
    auto game = take_game(arguments);
    if (!game && answered) {
        game = answered->game;
    }
    if (!game) {
        refuse_with("robot.which_game");
        return std::nullopt;
    }
    auto line = find_game(*game);
    return line ? std::optional{std::pair{*game, *std::move(line)}} : std::nullopt;
}

bool Conversation::may_act() {
    const auto bar = bar_to_acting(update, player());
    if (bar) {
        refuse(explain(templates, *bar, update, {{}, "", player()}));
    }
    return !bar;
}

void Conversation::show_board(hive::GameId game, const hive::Line& line, View view) {
    view.set("board", with_notes(game_view(templates, game, line),
                                 {update, templates, game, line, player()}))
        .set("by_mail", is_by_mail);
    // The daily limit is told once, at the foot of the reply.
    const auto bar = bar_to_moving(update, game, line, player(), {.limit = 1});
    if (bar && !line.end) {
        view.set("bar", explain(templates, *bar, update, {game, "", player()}));
    }
    say_template("mail/board.txt", view);
    std::erase_if(shown, [&](const store::Shown& each) { return each.game == game; });
    shown.push_back({game, line.length() + 1});
}

std::optional<hive::GameId> take_game(std::string_view& text) {
    std::string_view rest = trim(text);
    for (const std::string_view prefix : {"game", "#"}) {
        if (equal_ignoring_case(rest.substr(0, prefix.size()), prefix)) {
            rest = trim(rest.substr(prefix.size()));
        }
    }
    const auto end = std::min(rest.find_first_of(" :,"), rest.size());
    const auto game = hive::GameId::parse(rest.substr(0, end));
    if (game) {
        text = trim(rest.substr(std::min(end + 1, rest.size())));
    }
    return game;
}

bool is_nothing(std::string_view arguments) {
    return arguments.empty();
}

bool is_one_game(std::string_view arguments) {
    return take_game(arguments) && arguments.empty();
}

bool is_any_game(std::string_view arguments) {
    return arguments.empty() || is_one_game(arguments);
}

}  // namespace chesshive::robot
