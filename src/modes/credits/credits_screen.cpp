// The caller's balance and statement.
#include "door/screens.hpp"
#include "modes/credits/credits.hpp"

namespace chesshive::modes::credits {

void Credits::add_menu_keys(door::Caller& caller, std::vector<door::Choice>& keys) const {
    const auto statement = [&caller](const ReadTransaction& state) {
        return door::Frame{.body = caller.ask(state, "CREDITS"),
                           .choices = {{'B', "buy", [&caller] { caller.give("buy-move", {}); }}}};
    };
    keys.push_back(caller.opening(
        '$', "credits", [statement](door::Caller& each) { return text_screen(each, statement); }));
}

}  // namespace chesshive::modes::credits
