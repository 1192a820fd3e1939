// The one path that every command takes, whichever way it came in.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::commands {

// The actor may be named by any of their names.
Outcome carry_out(WriteTransaction& update, Actor actor, const Command& act);

// The same, if the verb's mode is on and there is a player.
Outcome attempt(WriteTransaction& update, const Actor& actor, const Verb& verb, const Command& act);

// Adds the outcome to the reply, with whatever the act shows.
void tell_outcome(Reply& reply, const Verb& verb, const Command& act, const Outcome& outcome);

// Adds a question's answer to the reply.
void tell_answer(const Verb& verb, const Command& question, Reply& reply);

// An act and its outcome, or a question and its answer.
void obey(WriteTransaction& update, const Actor& actor, const Verb& verb, const Command& command,
          Reply& reply);

// How much of a line that is not understood is quoted back.
constexpr std::size_t quoted_bytes = 40;

// For a line that only looks like the verb's command. It is quoted unless it is empty.
Refusal not_understood(Templates& templates, const Verb& verb, std::string_view line);

// To somebody who needs no mail and no key.
struct Answer {
    std::string gist;  // the first paragraph
    std::string text;
    std::optional<Outcome> outcome;  // none if a question is answered
    std::optional<store::PuzzlePrompt> prompt{};

    bool was_refused() const { return outcome && !*outcome; }
};

Answer answer_with(const Reply& reply);

// The verb that a line begins with, if any.
const Verb* verb_of(const Verbs& verbs, std::string_view line);

// Adds the answer to what follows the verb. If that is not understood, it quotes what was typed.
void obey_sentence(WriteTransaction& update, const Actor& actor, const Verb& verb,
                   const Sentence& sentence, std::string_view typed, Reply& reply);

// Adds the answer to a tidy line that begins with this verb. The sentence holds the whole line.
void obey_typed(WriteTransaction& update, const Actor& actor, const Verb& verb, Sentence line,
                Reply& reply);

// Obeys a line that somebody has typed at this node. Nothing if it begins with no verb.
std::optional<Answer> obey_line(WriteTransaction& update, Templates& templates,
                                const Player& player, std::string_view line,
                                std::optional<Ply> ply = std::nullopt);

// A question's answer as data.
Report report_for(const Verb& verb, const Command& question, const Reply& reply);

// Why a verb of this mode cannot be given, if the mode is off.
std::optional<Refusal> refusal_if_off(const ReadTransaction& state, std::string_view mode,
                                      std::string_view word);

}  // namespace chesshive::commands
