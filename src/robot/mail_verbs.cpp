#include "robot/mail_verbs.hpp"

#include <regex>
#include "node/mail/addressing.hpp"
#include "robot/player_key.hpp"

namespace chesshive::robot {
namespace {

struct Protect : commands::Bare<Protect> {
    static constexpr auto proof = commands::Proof::Never;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        auto user = mail_user_for(update, actor.player);
        const bool is_in_use = user.key && user.key_in_use;
        if (!user.key) {
            user.key = draw_key(update.node);
            update.store.mail_users.save(user);
        }
        return Success{"mail/key.txt", {{"key", *user.key}, {"in_use", is_in_use}}};
    }
};

struct Unprotect : commands::Bare<Unprotect> {
    static constexpr auto proof = commands::Proof::Always;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        auto user = mail_user_for(update, actor.player);
        user.key.reset();
        user.key_in_use = false;
        update.store.mail_users.save(user);
        return Success{"robot.unprotect"};
    }
};

// YES and NO. The robot does what they ask itself, so these are left only the case of a mail that
// holds nothing.
struct Confirmation {
    static constexpr auto proof = commands::Proof::ByCase;

    static std::optional<Confirmation> read(commands::Sentence sentence) {
        static const std::regex courtesies{
            "((please|thanks|thank you|do it|go ahead|i (did|did not|didn't|sent)( send)?( "
            "(it|this|that))?|"
            "confirm(ed)?|"
            "((that|it) (was|is|wasn't|isn't) )?(not )?me)[,.! ]*){0,3}",
            std::regex::icase};
        const auto said = sentence.arguments;
        return std::regex_match(said.begin(), said.end(), courtesies)
                   ? std::optional{Confirmation{}}
                   : std::nullopt;
    }

    Outcome carry_out(WriteTransaction& /*update*/, const Actor& actor) const {
        return Refusal{{actor.is_proved ? "robot.nothing_held" : "robot.needs_code"}};
    }
};

}  // namespace

commands::Verbs mail_verbs() {
    using commands::verb_for;
    return {verb_for<Protect>({.word = "PROTECT", .needs_no_key = true}),
            verb_for<Unprotect>({"UNPROTECT"}), verb_for<Confirmation>({yes}),
            verb_for<Confirmation>({no})};
}

}  // namespace chesshive::robot
