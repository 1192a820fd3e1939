#include "commands/obey.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/opponents.hpp"
#include "node/mail/addressing.hpp"

namespace chesshive::commands {
namespace {

constexpr Reason unclear{"robot.not_understood"};
constexpr Reason no_charter{"no_games", Obstacle::Unavailable};
constexpr Reason mode_off{"robot.mode_off", Obstacle::Unavailable};
constexpr Reason old_arbiter{"robot.old_arbiter", Obstacle::Unavailable};
constexpr Reason local_off{"robot.local_off", Obstacle::Unavailable};

Reason why_off(const ReadTransaction& state, std::string_view mode) {
    if (!state.settings.knows(mode)) {
        return local_off;
    }
    if (state.charter() == nullptr) {
        return no_charter;
    }
    return state.rules().lacks(mode) ? old_arbiter : mode_off;
}

// A verb that two modes share has none of its own.
std::string_view mode_of(const Verb& verb, const Command& command) {
    return verb.mode.empty() ? command.mode : verb.mode;
}

}  // namespace

std::optional<Refusal> refusal_if_off(const ReadTransaction& state, std::string_view mode,
                                      std::string_view word) {
    if (mode.empty() || state.is_on(mode)) {
        return std::nullopt;
    }
    return Refusal{why_off(state, mode),
                   {{"verb", std::string{word}}, {"mode", ascii_upper(mode)}}};
}

Outcome carry_out(WriteTransaction& update, Actor actor, const Command& act) {
    actor.player = identify(update, actor.player);
    if (!actor.is_proved && act.proof != Proof::Never && act.proof != Proof::ByCase) {
        return Refusal{node::unproved};
    }
    auto outcome = act.carry_out(update, actor);
    if (outcome && actor.is_proved && !actor.player.name.empty()) {
        record_proved(update, actor.player);
    }
    return outcome;
}

Outcome attempt(WriteTransaction& update, const Actor& actor, const Verb& verb,
                const Command& act) {
    if (auto off = refusal_if_off(update, mode_of(verb, act), verb.word)) {
        return *std::move(off);
    }
    if (actor.player.name.empty() && !verb.needs_no_player) {
        return Refusal{hive::refusal::no_name};
    }
    return carry_out(update, actor, act);
}

void tell_outcome(Reply& reply, const Verb& verb, const Command& act, const Outcome& outcome) {
    reply.tell(outcome);
    if (act.show && !refusal_if_off(reply.state, mode_of(verb, act), verb.word)) {
        act.show(reply, outcome);
    }
}

void tell_answer(const Verb& verb, const Command& question, Reply& reply) {
    if (auto off = refusal_if_off(reply.state, mode_of(verb, question), verb.word)) {
        reply.tell(*std::move(off));
    } else {
        question.tell(reply);
    }
}

void obey(WriteTransaction& update, const Actor& actor, const Verb& verb, const Command& command,
          Reply& reply) {
    verb.is_question ? tell_answer(verb, command, reply)
                     : tell_outcome(reply, verb, command, attempt(update, actor, verb, command));
}

Report report_for(const Verb& verb, const Command& question, const Reply& reply) {
    if (auto off = refusal_if_off(reply.state, mode_of(verb, question), verb.word)) {
        return *std::move(off);
    }
    return question.report(reply);
}

Refusal not_understood(Templates& templates, const Verb& verb, std::string_view line) {
    return {unclear,
            {{"line", std::string{clamp_bytes(line, quoted_bytes)}},
             {"usage", templates.phrase("usage." + ascii_lower(verb.word))}}};
}

Answer answer_with(const Reply& reply) {
    return {reply.paragraphs.at(0), join(reply.paragraphs, "\n\n"), reply.outcome,
            reply.shown.prompt};
}

const Verb* verb_of(const Verbs& verbs, std::string_view line) {
    const auto found = std::ranges::find(verbs, ascii_upper(cut(line, ' ').first), &Verb::word);
    return found == verbs.end() ? nullptr : &*found;
}

void obey_sentence(WriteTransaction& update, const Actor& actor, const Verb& verb,
                   const Sentence& sentence, std::string_view typed, Reply& reply) {
    const auto arguments = Opponents{update, reply.player}.with_id(verb, sentence);
    if (!arguments) {
        reply.tell(arguments.error());
    } else if (const auto command =
                   verb.read({*arguments, sentence.answered, sentence.ply, sentence.game})) {
        obey(update, actor, verb, *command, reply);
    } else {
        reply.tell(not_understood(reply.templates, verb, typed));
    }
}

void obey_typed(WriteTransaction& update, const Actor& actor, const Verb& verb, Sentence line,
                Reply& reply) {
    obey_sentence(update, actor, verb, {cut(line.arguments, ' ').second, line.answered, line.ply},
                  line.arguments, reply);
}

std::optional<Answer> obey_line(WriteTransaction& update, Templates& templates,
                                const Player& player, std::string_view line,
                                std::optional<Ply> ply) {
    const std::string text = tidy(line);
    const Verbs verbs = verbs_of(update.settings.modes);
    const Verb* const verb = verb_of(verbs, text);
    if (verb == nullptr) {
        return std::nullopt;
    }
    Reply reply{update, templates, identify(update, player)};
    obey_typed(update, {player}, *verb, {.arguments = text, .ply = ply}, reply);
    return answer_with(reply);
}

}  // namespace chesshive::commands
