// One screen of the door: what it shows, and what its keys do.
#pragma once

#include "door/keys.hpp"
#include "node/read_transaction.hpp"

namespace chesshive::door {

// Those of a screen that has the whole width.
constexpr std::size_t screen_lines = 18;

// What one key does when nothing has been typed. Its name is that of the phrase `door.key.NAME`.
struct Choice {
    char key;  // a capital, a sign, '\t' or '\r'
    std::string name;
    std::function<void()> act;
    bool is_listed = true;  // among the keys, unless the body shows it
};

struct Frame {
    std::string body;
    std::string hint{};  // shown while there is no message
    std::vector<Choice> choices{};
    std::string board{};          // beside which all the rest goes
    bool is_menu = false;         // its choices are listed in its body
    bool takes_prose = false;     // so letters are no keys, and a command needs a slash
    bool takes_a_secret = false;  // so what is typed is not shown, and is entered just as it is
    std::function<void()> once_shown{};  // may write, as `draw` may not
    // A live game's, whose changes are shown at once. To watch it is not to be idle.
    std::string topic{};
    std::optional<Milliseconds> lasts{};  // until the passing of time changes it
};

// What is shown above the message on any screen. Its words name its keys.
struct Alert {
    std::string text{};
    std::vector<Choice> choices{};
};

class Screen {
public:
    virtual ~Screen() = default;

    virtual Frame draw(const ReadTransaction& state) = 0;

    // Says whether it has used a key that is none of its choices. If not, that edits the prompt.
    virtual bool press(Key /*key*/) { return false; }

    // A line that it does not know may be a command. One that it refuses stays at the prompt.
    enum class Verdict { Unknown, Taken, Refused };
    virtual Verdict enter(const std::string& /*line*/) { return Verdict::Unknown; }

    // What a command is for, if it names no game.
    virtual std::optional<store::Shown> board() const { return std::nullopt; }
};

using ScreenPtr = std::shared_ptr<Screen>;

class Caller;

// Turns the pages of a screen.
class Pager {
public:
    // The first item of this page, out of so many. It adds the keys for the pages around it.
    std::size_t offer(Frame& frame, std::size_t items, std::size_t per_page);
    bool press(Key key);
    // The same for pages that are only read: Enter and the space bar go on, and then go back.
    bool turn(Caller& caller, Key key);
    bool has_more() const { return has_more_; }

    std::size_t page = 0;

private:
    bool has_more_ = false;
};

}  // namespace chesshive::door
