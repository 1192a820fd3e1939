// Pages of text, and questions.
#include "base/text.hpp"
#include "door/layout.hpp"
#include "door/screens.hpp"

namespace chesshive::door {
namespace {

class TextScreen : public Screen {
public:
    TextScreen(Caller& caller, std::function<Frame(const ReadTransaction&)> write)
        : caller_(caller), write_(std::move(write)) {}

    Frame draw(const ReadTransaction& state) override {
        Frame frame = write_(state);
        const std::string text =
            wrap(frame.body.substr(0, frame.body.find_last_not_of('\n') + 1), render::columns);
        const auto lines = split(text, '\n');
        const auto first = pager_.offer(frame, lines.size(), body_lines(caller_) - 1);
        frame.body =
            '\n' + join({lines.begin() + static_cast<std::ptrdiff_t>(first), lines.end()}, "\n");
        frame.choices.push_back(caller_.way_back());
        return frame;
    }

    bool press(Key key) override { return pager_.turn(caller_, key); }

    Verdict enter(const std::string& line) override { return open_game_named(caller_, line); }

private:
    Caller& caller_;
    std::function<Frame(const ReadTransaction&)> write_;
    Pager pager_;
};

class QuestionScreen : public Screen {
public:
    QuestionScreen(Caller& caller, std::string name, std::string_view word,
                   std::optional<GameId> game)
        : caller_(caller), name_(std::move(name)), word_(word), game_(game) {}

    Frame draw(const ReadTransaction& /*state*/) override {
        return {.body = '\n' + wrap(caller_.templates.phrase("door.ask." + name_), render::columns),
                .hint = caller_.templates.phrase("door.hint.question"),
                .choices = {caller_.way_back('\r')},
                .takes_prose = true};
    }

    Verdict enter(const std::string& line) override {
        if (caller_.give_typed(word_, {.arguments = line, .game = game_}).was_refused()) {
            return Verdict::Refused;
        }
        caller_.go_back();
        return Verdict::Taken;
    }

private:
    Caller& caller_;
    std::string name_;
    std::string_view word_;
    std::optional<GameId> game_;
};

}  // namespace

ScreenPtr text_screen(Caller& caller, std::function<Frame(const ReadTransaction&)> write) {
    return std::make_shared<TextScreen>(caller, std::move(write));
}

ScreenPtr text_screen(Caller& caller, std::string text) {
    return text_screen(
        caller, [text = std::move(text)](const ReadTransaction& /*state*/) { return Frame{text}; });
}

Choice asking(Caller& caller, char key, const std::string& name, std::string_view word,
              std::optional<GameId> game) {
    return caller.opening(key, name, [=](Caller& asked) {
        return std::make_shared<QuestionScreen>(asked, name, word, game);
    });
}

Choice answering(Caller& caller, char key, std::string name, std::string_view word) {
    const auto answer = [&caller, word](const ReadTransaction& state) {
        return Frame{caller.ask(state, word)};
    };
    return caller.opening(key, std::move(name),
                          [answer](Caller& asking) { return text_screen(asking, answer); });
}

}  // namespace chesshive::door
