#include "commands/claims.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "node/mail/addressing.hpp"
#include "node/mail/codes.hpp"
#include "node/players/accounts.hpp"
#include "node/players/sign_in.hpp"
#include "render/phrases.hpp"

namespace chesshive::commands {
namespace {

// These are for each account, so that nobody can use up those of the name's owner.
constexpr int codes_per_day = 3;
constexpr int tries_per_day = 10;

constexpr Reason nothing_to_prove{"claim.none", Obstacle::Rule};
constexpr Reason too_many_tries{"claim.too_many", Obstacle::Limit};
constexpr Reason wrong_secret{"claim.wrong", Obstacle::Rule};

std::optional<Refusal> refusal_to_claim(WriteTransaction& update, const store::Account& account,
                                        std::string_view what, int most) {
    if (unproved_names(update, account).empty()) {
        return Refusal{nothing_to_prove};
    }
    const auto counter = fmt::format("{} {} {}", what, account.alias.key(), account.real.key());
    return update.store.mail_users.count_reply(counter, utc_day(update.now)) > most
               ? std::optional{Refusal{too_many_tries}}
               : std::nullopt;
}

}  // namespace

Outcome mail_a_code(WriteTransaction& update, Templates& templates, const store::Account& account) {
    if (auto refusal = refusal_to_claim(update, account, "codes", codes_per_day)) {
        return *std::move(refusal);
    }
    const Json view{
        {"alias", update.masks().name_of(account.alias)},
        {"real_name", account.real == account.alias ? "" : update.masks().name_of(account.real)}};
    const std::string text = wrap(templates.render("mail/claim.txt", view), render::columns);
    for (const auto& name : unproved_names(update, account)) {
        send_with_code(update, recipient_for(update, identify(update, name)),
                       {templates.phrase("subject.claim"), text}, templates.phrase("robot.code"));
    }
    return Success{"claim.mailed", {{"names", list_unproved_names(update, templates, account)}}};
}

Outcome prove_name(WriteTransaction& update, const store::Account& account,
                   const std::string& secret) {
    if (auto refusal = refusal_to_claim(update, account, "tries", tries_per_day)) {
        return *std::move(refusal);
    }
    std::string rest = secret;
    const auto codes = node::take_codes(rest);
    for (const auto& name : unproved_names(update, account)) {
        const auto person = identify(update, name);
        if (!mails_with(update, recipient_for(update, person), codes).empty() ||
            is_password(update, person, secret)) {
            give_account_to(update, account, name);
            return Success{"claim.proved", {{"name", person}}};
        }
    }
    return Refusal{wrong_secret};
}

std::string list_unproved_names(const ReadTransaction& state, Templates& templates,
                                const store::Account& account) {
    std::vector<std::string> names;
    for (const auto& each : unproved_names(state, account)) {
        names.push_back(state.masks().name_of(each));
    }
    return names.empty() ? "" : render::list(templates, names, "or");
}

}  // namespace chesshive::commands
