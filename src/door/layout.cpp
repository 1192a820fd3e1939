#include "door/layout.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "door/drawing.hpp"
#include "render/json_building.hpp"

namespace chesshive::door {
namespace {

constexpr std::size_t terminal_lines = 24;
constexpr std::size_t panel_columns = render::columns - board_columns;
// The most lines of a message, below a page and beside the board.
constexpr std::size_t longest_page_message = 6;
constexpr std::size_t longest_panel_message = 9;

std::size_t count_lines(std::string_view text) {
    return split(text, '\n').size();
}

// Exactly this many lines.
std::string fit(std::string_view text, std::size_t count) {
    auto lines = split(text, '\n');
    lines.resize(count);
    return join({lines.begin(), lines.end()}, "\n");
}

// In rows of so many columns. A menu's stand in columns of one width.
std::string list_choices(const Caller& caller, const Frame& frame, std::size_t columns) {
    std::vector<std::string> labels;
    std::size_t widest = 0;
    for (const auto& [key, name, act, is_listed] : frame.choices) {
        if (!is_listed) {
            continue;
        }
        const std::string shown = key == '\t' ? "Tab" : key == '\r' ? "Enter" : std::string(1, key);
        labels.push_back(caller.templates.phrase(
            "door.choice",
            render::merged(
                caller.colours(),
                {{"key", shown}, {"does", caller.templates.phrase("door.key." + name)}})));
        widest = std::max(widest, width_of(labels.back()));
    }
    std::vector<std::string> rows{""};
    for (const auto& label : labels) {
        const std::size_t width = frame.is_menu ? widest + 1 : width_of(label);
        if (width_of(rows.back()) + width > columns) {
            rows.emplace_back();
        }
        rows.back() += label + std::string(width + 2 - width_of(label), ' ');
    }
    return join(rows, "\n");
}

std::string news_for(const Caller& caller) {
    return std::string{trim(caller.alert.text + '\n' + caller.message)};
}

std::string message_of(const Caller& caller, const Frame& frame, std::size_t columns) {
    const std::string news = news_for(caller);
    return wrap(news.empty() ? frame.hint : news, columns);
}

std::string as_a_page(const Caller& caller, const Frame& frame, Json view) {
    const std::string choices = list_choices(caller, frame, render::columns);
    const std::size_t room = body_lines(caller);
    std::string body = frame.body;
    if (frame.is_menu) {
        body = fit(body, std::min(count_lines(body), room - count_lines(choices))) + '\n' + choices;
    } else if (!frame.board.empty()) {
        body = beside(frame.board, plain_board_columns,
                      '\n' + wrap(body, render::columns - plain_board_columns));
    }
    view.update(
        {{"body", fit(body, room)},
         {"message", fit(message_of(caller, frame, render::columns), screen_lines + 2 - room)},
         {"help", fit(frame.is_menu ? "" : choices, 2)}});
    return fit(caller.templates.render("door/frame.txt", view), terminal_lines - 1) + '\n';
}

// The message and the keys take what room they need from the body.
std::string beside_the_board(const Caller& caller, const Frame& frame, Json view) {
    constexpr std::size_t columns = panel_columns;
    constexpr std::size_t own_lines = 5;  // of the template, and the prompt
    const std::string choices = list_choices(caller, frame, columns);
    std::string message = message_of(caller, frame, columns);
    message = fit(message, std::min(count_lines(message), longest_panel_message));
    const std::size_t taken = own_lines + count_lines(choices) + count_lines(message);
    const auto line_view = [](std::string_view line) { return Json{{"line", line}}; };
    view.update({{"body", fit(wrap(frame.body, columns),
                              terminal_lines - std::min(taken, terminal_lines - 1))},
                 {"message", render::json_list(split(message, '\n'), line_view)},
                 {"help", choices}});
    return beside(frame.board, board_columns,
                  fit(caller.templates.render("door/panel.txt", view), terminal_lines - 1));
}

}  // namespace

std::size_t body_lines(const Caller& caller) {
    return screen_lines + 2 -
           std::clamp<std::size_t>(count_lines(wrap(news_for(caller), render::columns)), 2,
                                   longest_page_message);
}

Layout lay_out(const Caller& caller, const Frame& frame, Json status) {
    const bool is_large = caller.has_ansi && !frame.board.empty();
    status["is_hint"] = news_for(caller).empty();
    const std::string text =
        clip((is_large ? beside_the_board : as_a_page)(caller, frame, std::move(status)),
             render::columns);
    const auto lines = split(text, '\n');
    const std::size_t message_lines =
        count_lines(wrap(news_for(caller), is_large ? panel_columns : render::columns));
    return {{lines.begin(), lines.end()},
            is_large ? board_columns : 0,
            message_lines <= (is_large ? longest_panel_message : longest_page_message)};
}

}  // namespace chesshive::door
