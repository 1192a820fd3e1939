// Typed commands, and the verbs by which every way in makes them.
#pragma once

#include <functional>

#include "commands/call.hpp"
#include "commands/fields.hpp"
#include "commands/reply.hpp"
#include "commands/sentence.hpp"
#include "render/presentation.hpp"

namespace chesshive::commands {

using Report = Result<Json, Refusal>;

// An act changes something, and may then `show` more than its outcome.
template <class Typed>
concept Act = requires(const Typed& typed, WriteTransaction& update, const Actor& actor) {
    { typed.carry_out(update, actor) } -> std::same_as<Outcome>;
};

// A question only tells, and may also `report` its answer as data.
template <class Typed>
concept Question = requires(const Typed& typed, Reply& reply) {
    typed.tell(reply);
};

// When an act must be shown to be its owner's. Each says so as `static constexpr auto proof`. A
// question never must, since its answer goes only to the owner.
enum class Proof {
    Unsaid,  // taken for Always
    Never,   // it is public and cheap
    ByCase,  // the act itself refuses an unproved actor where it must, with node::unproved
    Always,
};

// Holds an act or a question of any type. What that lacks is left empty.
struct Command {
    template <class Typed>
    requires Act<Typed> || Question<Typed> Command(const Typed& typed) {
        if constexpr (requires { Typed::proof; }) {
            proof = Typed::proof;
        } else if constexpr (Question<Typed>) {
            proof = Proof::Never;
        }
        if constexpr (Act<Typed>) {
            carry_out = std::bind_front(&Typed::carry_out, typed);
        } else {
            tell = std::bind_front(&Typed::tell, typed);
        }
        if constexpr (requires { &Typed::show; }) {
            show = std::bind_front(&Typed::show, typed);
        }
        if constexpr (requires { &Typed::report; }) {
            report = std::bind_front(&Typed::report, typed);
        }
    }

    Proof proof = Proof::Unsaid;
    std::function<Outcome(WriteTransaction&, const Actor&)> carry_out;
    std::function<void(Reply&, const Outcome&)> show;
    std::function<void(Reply&)> tell;
    std::function<Report(const Reply&)> report;
    std::string_view mode{};  // that must be on, where its verb branches
};

enum class Stage { Waiting, InPlay, Ended };

// Where several modes have one word, each but one says which of its commands are theirs.
struct Branch {
    // Those that begin with this word, or give the option of this name.
    static Branch by_option(const std::string& name);
    // Those on a game that has this letter.
    static Branch by_series(char letter);

    std::function<bool(Sentence)> has_sentence{};
    std::function<bool(const Fields&)> has_fields{};
};

struct Verb {
    std::string_view word;  // in netmail and in the door

    // One that has a name is also a command of the program, and with a dash for any space an
    // endpoint of the API.
    std::string_view name{};
    std::string_view operands{};  // as the usage shows them
    std::string_view summary{};
    std::vector<std::string> fields{};  // in the order of the operands

    bool takes_prose = false;     // so the rest of its line is never another command
    bool needs_no_key = false;    // even from somebody whose name is protected
    bool works_when_off = false;  // as it serves other modes too
    bool finds_its_game = false;  // if none is named, among those of its own mode

    bool is_for_sysops = false;    // so it is a command of the program alone
    bool needs_no_player = false;  // at the command line
    bool is_for_hosts = false;  // of a sysop's verb: a host that has `host_secret` may give it too
    bool is_personal = false;   // of a question: it has no answer for the public
    bool gives_a_link = false;  // that signs its reader in
    // Fields that the program takes as options.
    std::vector<Option> options{};
    Branch branch{};

    // Of several games against one opponent, their name stands first for those at this stage.
    Stage stage = Stage::InPlay;

    bool takes_a_game() const { return !fields.empty() && fields.front() == "game_id"; }

    // The rest is filled in by `verb_for` and `verbs_of`.
    std::string_view mode{};
    bool is_question = false;
    // Nothing unless the arguments are of the right form, whatever may come of them.
    std::function<std::optional<Command>(Sentence)> read{};
    std::function<Command(const Fields&)> from{};
};

using Verbs = std::vector<Verb>;

// The type has a static `read`, and if the verb has a name a static `from`.
template <class Typed>
Verb verb_for(Verb verb) {
    verb.is_question = Question<Typed>;
    verb.read = [](Sentence sentence) -> std::optional<Command> { return Typed::read(sentence); };
    if constexpr (requires { &Typed::from; }) {
        verb.from = [](const Fields& fields) -> Command { return Typed::from(fields); };
    }
    return verb;
}

// A base for the commands that take no arguments.
template <class Typed>
struct Bare {
    static std::optional<Typed> read(Sentence sentence) {
        return sentence.arguments.empty() ? std::optional{Typed{}} : std::nullopt;
    }
    static Typed from(const Fields& /*fields*/) { return {}; }
};

// A base for those that take only a game.
template <class Typed>
struct OnGame {
    static std::optional<Typed> read(Sentence sentence) {
        const auto id = sentence.take_game();
        return sentence.arguments.empty() ? std::optional{Typed{{id}}} : std::nullopt;
    }
    static Typed from(const Fields& fields) { return {{fields.game()}}; }

    std::optional<GameId> id;
};

template <class Typed>
void add_verb(Verbs& verbs, Verb verb) {
    verbs.push_back(verb_for<Typed>(std::move(verb)));
}

// A command of the program that no player gives, done in one transaction. It returns what to print.
struct Tool {
    std::string_view name;
    std::string_view operands;
    std::string_view summary;
    std::vector<Option> options;
    std::string (*use)(WriteTransaction& update, const Call& call);
};

// Those of a node with these modes, whether they are on or off.
Verbs verbs_of(const node::Modes& modes);
Verbs sysops_verbs_of(const node::Modes& modes);

}  // namespace chesshive::commands
