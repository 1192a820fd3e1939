#include "door/door.hpp"

#include "base/text.hpp"
#include "commands/obey.hpp"
#include "door/drawing.hpp"

namespace chesshive::door {

render::View Caller::colours() const {
    render::View view;
    for (const auto& [name, code] : {std::pair{"plain", "0"},
                                     {"bright", "0;1"},
                                     {"gold", "0;1;33"},
                                     {"good", "0;1;32"},
                                     {"soft", "0;36"},
                                     {"bar", "0;1;37;44"}}) {
        view.set(name, has_ansi ? std::string{"\x1B["} + code + 'm' : "");
    }
    return view;
}

namespace {

using Clock = std::chrono::steady_clock;
using Kind = Key::Kind;

constexpr std::size_t longest_line = 240;
constexpr std::size_t prompt_columns = 70;

// Exactly this many lines.
std::string fit(std::string_view text, std::size_t count) {
    const auto lines = split(text, '\n');
    std::vector<std::string> kept{lines.begin(), lines.end()};
    kept.resize(count);
    return join(kept, "\n");
}

class Visit {
public:
    Visit(Caller& caller, Terminal& terminal, const Limits& limits)
        : caller_(caller), terminal_(terminal), limits_(limits) {
        screens_.push_back(list_screen(caller));
    }

    // Returns the phrase that says why it has ended.
    std::string run() {
        terminal_.write(caller_.has_ansi ? "\x1B[0m\x1B[2J" : "");
        draw();
        for (auto last_key = began_; !screens_.empty() && !terminal_.has_hung_up();) {
            if (limits_.time_left && Clock::now() - began_ >= *limits_.time_left) {
                return "door.time_up";
            }
            if (Clock::now() - last_key >= limits_.idleness) {
                return "door.idle";
            }
            if (const auto key = terminal_.read_key()) {
                last_key = Clock::now();
                press(*key);
            } else if (caller_.has_ansi && version_ != caller_.node.store.database.version()) {
                draw();
            }
        }
        return "door.goodbye";
    }

private:
    void press(Key key) {
        std::string& typed = caller_.typed;
        if (screens_.back()->press(key)) {
            return draw();
        }
        if (key.kind == Kind::Byte && typed.size() < longest_line) {
            typed += key.byte;
            return caller_.has_ansi ? draw_prompt() : terminal_.write(printable({&key.byte, 1}));
        }
        if (key.kind == Kind::Backspace && !typed.empty()) {
            typed.resize(terminal_.is_utf8() ? clamp_bytes(typed, typed.size() - 1).size()
                                             : typed.size() - 1);
            return caller_.has_ansi ? draw_prompt() : terminal_.write("\b \b");
        }
        if (key.kind == Kind::Quit) {
            screens_.clear();
        } else if (key.kind == Kind::Escape) {
            enter(std::exchange(typed, "").empty() && screens_.size() > 1 ? "Q" : "");
        } else if (key.kind == Kind::Enter) {
            enter(tidy(terminal_.decode(std::exchange(typed, ""))));
        }
    }

    void enter(const std::string& line) {
        caller_.message.clear();
        const std::string word = ascii_upper(line);
        auto next = word == "Q" || word == "QUIT" ? Screen::Next{.goes_back = true}
                                                  : screens_.back()->enter(line);
        if (!next.is_understood) {
            const auto answer = answer_to(word == "?" ? "HELP" : line);
            next.opens = answer ? text_screen(*answer) : nullptr;
            caller_.message = answer ? "" : caller_.templates.phrase("door.not_understood");
        }
        if (next.goes_back) {
            screens_.pop_back();
        } else if (next.opens) {
            screens_.push_back(std::move(next.opens));
        }
        if (!screens_.empty()) {
            draw();
        }
    }

    // A line that is a command of the netmail robot's, such as VOTE, is answered in words.
    std::optional<std::string> answer_to(std::string_view line) {
        if (equal_ignoring_case(line, "HELP")) {
            return caller_.templates.render("door/help.txt",
                                            render::rules_view(node::State{caller_.node}));
        }
        node::Update update{caller_.node};
        const auto answer = commands::obey_line(update, caller_.templates, caller_.player, line);
        update.commit();
        caller_.send_and_publish();
        return answer ? std::optional{answer->text} : std::nullopt;
    }

    // Each line is written over the last, since clearing the screen would flicker.
    void draw() {
        version_ = caller_.node.store.database.version();
        const node::State state{caller_.node};
        caller_.player = identify(state, caller_.player);
        const auto used = Clock::now() - began_;
        auto view =
            caller_.colours()
                .set("name", caller_.player.name)
                .set("allowance", render::allowance_view(state, caller_.player))
                .set("body", fit(screens_.back()->draw(state), screen_lines))
                .set("message", fit(wrap(caller_.message, render::columns), 2))
                .set("help", caller_.templates.phrase("door.help." + screens_.back()->help()));
        if (limits_.time_left) {
            view.set("minutes",
                     std::chrono::ceil<std::chrono::minutes>(*limits_.time_left - used).count());
        }
        const std::string frame =
            clip(caller_.templates.render("door/frame.txt", view), render::columns);
        const auto lines = split(frame, '\n');
        terminal_.write((caller_.has_ansi ? "\x1B[H" : "\n") +
                        join({lines.begin(), lines.end()}, caller_.has_ansi ? "\x1B[K\n" : "\n"));
        draw_prompt();
    }

    void draw_prompt() {
        const std::string text = printable(terminal_.decode(caller_.typed));
        std::string_view end = text;
        while (count_characters(end) > prompt_columns) {
            end.remove_prefix(first_character(end).size());
        }
        terminal_.write("\r> " + std::string{end} + (caller_.has_ansi ? "\x1B[K" : ""));
    }

    Caller& caller_;
    Terminal& terminal_;
    const Limits& limits_;
    const Clock::time_point began_ = Clock::now();
    std::vector<std::unique_ptr<Screen>> screens_;
    std::int64_t version_ = 0;
};

}  // namespace

void visit(Caller& caller, Terminal& terminal, const Limits& limits) {
    caller.has_ansi = terminal.has_ansi();
    const std::string farewell = Visit{caller, terminal, limits}.run();
    terminal.write('\n' + caller.templates.phrase(farewell) + '\n');
}

}  // namespace chesshive::door
