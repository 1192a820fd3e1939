// What somebody asks for with CHALLENGE, in words or in fields.
#pragma once

#include "commands/fields.hpp"
#include "modes/duels/terms.hpp"

namespace chesshive::modes::duels {

struct ChallengeRequest {
    std::string opponent{};  // empty for anyone
    std::optional<Color> side{};
    Terms terms{};
    bool is_new = false;  // the name is meant as it is, even if it is near a player's
};

// "Bob Smith@999:1/2 as black, 5 days, casual". Nothing for a sentence.
std::optional<ChallengeRequest> read_challenge(std::string_view text);
ChallengeRequest challenge_from(const commands::Fields& fields);

}  // namespace chesshive::modes::duels
