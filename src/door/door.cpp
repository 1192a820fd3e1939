#include "door/door.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "door/drawing.hpp"
#include "door/layout.hpp"
#include "door/screens.hpp"
#include "node/mail/codes.hpp"
#include "render/json_building.hpp"
#include "render/player_views.hpp"

namespace chesshive::door {
namespace {

using Clock = std::chrono::steady_clock;
using Kind = Key::Kind;

// A comment of the greatest length, in the widest characters.
constexpr std::size_t longest_line = 820;
// How long a change to a live game may go unnoticed.
constexpr Milliseconds live_patience{15};
constexpr Milliseconds attendance_interval{500};
// A BBS clears the screen as soon as a door ends.
constexpr Duration notice_life{5};

class Visit {
public:
    Visit(Caller& caller, Terminal& terminal, const Limits& limits)
        : caller_(caller), terminal_(terminal), limits_(limits) {}

    // Returns the phrase that says why it has ended.
    std::string run() {
        caller_.attend(node::Attendance::Begins);
        caller_.open(home_screen(caller_));
        const auto modes = render::presentations(caller_.read());
        for (const auto* const mode : modes) {
            mode->on_arrival(caller_);
        }
        terminal_.write(caller_.has_ansi ? "\x1B[0m\x1B[2J" : "");
        caller_.look_for_changes();
        draw();
        for (auto active_at = began_; !caller_.screens.empty() && !terminal_.has_hung_up();) {
            if (limits_.time_left && Clock::now() - began_ >= *limits_.time_left) {
                return "door.time_up";
            }
            if (Clock::now() - active_at >= limits_.idleness) {
                return "door.idle";
            }
            const bool is_live = !frame_.topic.empty();
            const auto key = terminal_.read_key(is_live ? live_patience : Terminal::moment);
            active_at = key || is_live ? Clock::now() : active_at;
            if (key) {
                // A screen may close itself.
                const ScreenPtr screen = caller_.screens.back();
                press(*screen, *key);
            } else {
                keep_up();
            }
        }
        return "door.goodbye";
    }

private:
    // A terminal with no ANSI scrolls at each drawing, so it gets only what cannot wait.
    void keep_up() {
        if (Clock::now() - attended_at_ >= attendance_interval) {
            attended_at_ = Clock::now();
            caller_.attend(node::Attendance::Continues);
        }
        const auto topics = caller_.look_for_changes();
        const bool concerns_callers = topics.contains(store::topic::callers);
        const bool is_stale = caller_.has_ansi
                                  ? concerns_callers || topics.contains(store::topic::anything) ||
                                        (frame_.lasts && Clock::now() - drawn_at_ >= *frame_.lasts)
                                  : concerns_callers && renew_alert(caller_.read());
        if (is_stale || (!frame_.topic.empty() && topics.contains(frame_.topic))) {
            draw();
        }
    }

    // Says whether it has changed. One that asks for a key rings the bell.
    bool renew_alert(const ReadTransaction& state) {
        Alert alert;
        for (const auto* const mode : render::presentations(state)) {
            mode->add_alert(caller_, state, alert);
        }
        const bool is_new = alert.text != caller_.alert.text;
        if (is_new && !alert.choices.empty()) {
            terminal_.write("\a");
        }
        caller_.alert = std::move(alert);
        return is_new;
    }

    void press(Screen& screen, Key key) {
        std::string& typed = caller_.typed;
        if (const auto choice = choice_for(key)) {
            caller_.message.clear();
            layout_.lines.clear();
            choice->act();
        } else if (screen.press(key)) {
            return draw();
        } else if (key.kind == Kind::Byte || key.kind == Kind::Backspace) {
            return edit(key);
        } else if (key.kind == Kind::Quit) {
            caller_.screens.clear();
        } else if (key.kind == Kind::Escape) {
            caller_.message.clear();
            if (std::exchange(typed, "").empty() && caller_.screens.size() > 1) {
                caller_.go_back();
            }
        } else if (key.kind == Kind::Enter) {
            layout_.lines.clear();
            enter(screen);
        }
        draw();
    }

    // A line that comes all at once, such as "SAY 3 Hello" or "Q" with its Enter, is taken whole.
    std::optional<Choice> choice_for(Key key) {
        const char pressed = key.kind == Kind::Enter ? '\r' : ascii_upper(key.byte);
        const auto found = std::ranges::find(frame_.choices, pressed, &Choice::key);
        if (found == frame_.choices.end() || !caller_.typed.empty()) {
            return std::nullopt;
        }
        const auto rest = pressed > ' ' ? terminal_.line_ahead() : std::nullopt;
        if (rest && rest->empty()) {
            terminal_.read_key();
        } else if (rest && is_a_line(pressed + *rest)) {
            return std::nullopt;
        }
        return *found;
    }

    bool is_a_line(std::string text) const {
        return verb_of(caller_.verbs, text) != nullptr || GameId::parse(text) ||
               !node::take_codes(text).empty();
    }

    void edit(Key key) {
        std::string& typed = caller_.typed;
        const bool adds = key.kind == Kind::Byte;
        if (adds ? key.byte == '\t' || typed.size() >= longest_line : typed.empty()) {
            return;
        }
        if (adds) {
            typed += key.byte;
        } else {
            typed.resize(terminal_.is_utf8() ? clamp_bytes(typed, typed.size() - 1).size()
                                             : typed.size() - 1);
        }
        if (caller_.has_ansi || typed.size() + 1 >= prompt_columns()) {
            draw_prompt();
        } else {
            terminal_.write(adds ? shown({&key.byte, 1}) : "\b \b");
        }
    }

    void enter(Screen& screen) {
        const std::string typed = std::exchange(caller_.typed, "");
        std::string line = terminal_.decode(typed);
        caller_.message.clear();
        if (frame_.takes_a_secret) {
            screen.enter(line);
            return;
        }
        // A code is never a comment, and is taken on any screen.
        if (const auto codes = node::take_codes(line);
            !codes.empty() && !caller_.unproved_names(caller_.read()).empty()) {
            name_screen(caller_)->enter(codes.front());
            return;
        }
        line = tidy(line);
        const bool is_command = line.starts_with('/');
        if (equal_ignoring_case(line, "Q") || equal_ignoring_case(line, "QUIT")) {
            return caller_.go_back();
        }
        const auto verdict = line.empty() ? Screen::Verdict::Taken
                             : is_command ? Screen::Verdict::Unknown
                                          : screen.enter(line);
        if (verdict == Screen::Verdict::Refused) {
            caller_.typed = typed;
        } else if (verdict == Screen::Verdict::Unknown) {
            obey(screen, trim(std::string_view{line}.substr(is_command ? 1 : 0)));
        }
    }

    // A command of the netmail robot's. On a game's screen the gist of an act is enough.
    void obey(const Screen& screen, std::string_view line) {
        const auto* const verb = verb_of(caller_.verbs, line);
        if (verb == nullptr) {
            caller_.message = caller_.templates.phrase("door.not_understood");
        } else if (verb->word == "INBOX") {
            caller_.screens.resize(1);
        } else {
            ask_first(
                caller_, question_before(caller_, *verb, {cut(line, ' ').second, screen.board()}),
                [this, line = std::string{line}, board = screen.board()] { give(line, board); });
        }
    }

    void give(const std::string& line, std::optional<store::Shown> board) {
        const auto answer = caller_.give_line(line, board);
        if (!answer.outcome || !board || answer.gist.find('\n') != std::string::npos) {
            caller_.message.clear();
            caller_.open(text_screen(caller_, answer.text));
        }
    }

    void show_help() { caller_.open(text_screen(caller_, caller_.ask(caller_.read(), "HELP"))); }

    void draw() {
        if (!caller_.screens.empty()) {
            draw_top_screen();
            if (frame_.once_shown && !terminal_.has_hung_up()) {
                frame_.once_shown();
            }
        }
    }

    void draw_top_screen() {
        const auto state = caller_.read();
        drawn_at_ = Clock::now();
        caller_.player = identify(state, caller_.player);
        renew_alert(state);
        Layout next = lay_out_top_screen(state);
        if (!next.has_room_for_message && !caller_.message.empty()) {
            caller_.open(text_screen(caller_, std::exchange(caller_.message, "")));
            next = lay_out_top_screen(state);
        }
        show(std::move(next));
    }

    Layout lay_out_top_screen(const ReadTransaction& state) {
        frame_ = caller_.screens.back()->draw(state);
        if (!frame_.takes_a_secret) {
            std::ranges::copy(caller_.alert.choices, std::back_inserter(frame_.choices));
        }
        if (caller_.player.name.empty() && !frame_.takes_a_secret) {
            frame_.hint = caller_.why_watching(state);
        }
        if (!frame_.takes_prose) {
            frame_.choices.push_back({'?', "help", [this] { show_help(); }});
        }
        auto status = render::merged(
            caller_.colours(), {{"name", state.masks().name_of(caller_.player)},
                                {"allowance", render::allowance_view(state, caller_.player)}});
        if (limits_.time_left) {
            status["minutes"] = std::chrono::ceil<std::chrono::minutes>(*limits_.time_left -
                                                                        (Clock::now() - began_))
                                    .count();
        }
        return lay_out(caller_, frame_, std::move(status));
    }

    // Only the lines that differ are written, each over the last, so that a slow line keeps up.
    void show(Layout next) {
        std::vector<std::string> lines = next.lines;
        for (std::size_t row = 0; caller_.has_ansi && row < lines.size(); ++row) {
            const bool is_there = row < layout_.lines.size() && layout_.lines[row] == lines[row];
            lines[row] = is_there ? "" : lines[row] + "\x1B[K";
        }
        terminal_.write((caller_.has_ansi ? "\x1B[H" : "\n") + join(lines, "\n"));
        layout_ = std::move(next);
        draw_prompt();
    }

    std::string shown(std::string_view typed) const {
        return frame_.takes_a_secret ? std::string(count_characters(typed), '*') : printable(typed);
    }

    std::size_t prompt_columns() const { return render::columns - layout_.prompt_column - 3; }

    void draw_prompt() {
        const std::string text = shown(terminal_.decode(caller_.typed));
        std::string_view end = text;
        for (auto width = width_of(end); width > prompt_columns();
             end.remove_prefix(first_character(end).size())) {
            width -= width_of(first_character(end));
        }
        const auto column = layout_.prompt_column;
        const std::string_view erase = caller_.has_ansi ? "\x1B[K" : end.empty() ? "" : " \b";
        terminal_.write(fmt::format("\r{}> {}{}", column > 0 ? fmt::format("\x1B[{}C", column) : "",
                                    end, erase));
    }

    Caller& caller_;
    Terminal& terminal_;
    const Limits& limits_;
    const Clock::time_point began_ = Clock::now();
    Clock::time_point attended_at_ = began_;
    Clock::time_point drawn_at_ = began_;
    Frame frame_;
    Layout layout_;
};

}  // namespace

void visit(Caller& caller, Terminal& terminal, const Limits& limits) {
    caller.has_ansi = terminal.has_ansi();

    const std::string farewell = Visit{caller, terminal, limits}.run();
    caller.attend(terminal.has_hung_up() ? node::Attendance::BreaksOff : node::Attendance::Ends);
    terminal.write('\n' + caller.templates.phrase(farewell) + '\n');
}

void give_notice(const Caller& caller, Terminal& terminal) {
    if (const Json inbox = caller.inbox(caller.read()); inbox["count"] > 0) {
        terminal.write(caller.templates.phrase("door.notice", inbox) + '\n');
        const auto deadline = Clock::now() + notice_life;
        while (!terminal.read_key() && !terminal.has_hung_up() && Clock::now() < deadline) {
        }
    }
}

}  // namespace chesshive::door
