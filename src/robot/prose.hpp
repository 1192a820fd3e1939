// Finds the move in a sentence such as "I play Ng5 in game 3, thanks".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chesshive::robot {

// Gives it as the arguments of MOVE. A move that is only spoken of, asked about or hedged is none.
// `goes_on` says that the line's first words end a sentence of the line before.
std::optional<std::string> move_in_prose(std::string_view line, bool goes_on);

}  // namespace chesshive::robot
