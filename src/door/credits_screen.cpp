// The caller's balance and statement.
#include "door/screens.hpp"

namespace chesshive::door {

ScreenPtr credits_screen(Caller& caller) {
    return text_screen(caller, [&caller](const node::ReadTransaction& state) {
        return Frame{.body = caller.ask(state, "CREDITS"),
                     .choices = {{'B', "buy", [&caller] { caller.give_line("BUY"); }}}};
    });
}

}  // namespace chesshive::door
