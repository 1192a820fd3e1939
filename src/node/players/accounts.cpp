#include "node/players/accounts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"
#include "node/players/sign_in.hpp"

namespace chesshive::node {
namespace {

using store::Account;

bool is_held_by_an_account(const ReadTransaction& state, const Player& person) {
    return std::ranges::any_of(names_of(state, person), [&](const Player& each) {
        return state.store.accounts.is_played_by_any(each);
    });
}

bool is_known(const ReadTransaction& state, const Player& name) {
    const Player person = identify(state, name);
    return names_of(state, person).size() > 1 || has_history(state, person) ||
           state.store.mail_users.find(person.key()) || was_ever_proved(state, person) ||
           has_password(state, person);
}

// Somebody behind a gateway is no caller of its BBS.
bool is_spelled_by_its_owner(const ReadTransaction& state, const Player& name) {
    return !is_known(state, name) || (equal_ignoring_case(name.name, own_spelling(state, name)) &&
                                      !mail_user_for(state, identify(state, name)).contact.gateway);
}

// The one of its two names that an account gets at its first call.
std::optional<Player> name_to_give(const ReadTransaction& state, const Account& account) {
    const auto& [alias, real] = account;
    const Player person = identify(state, real);
    if (identify(state, alias).key() == person.key()) {
        const bool is_theirs = is_spelled_by_its_owner(state, real) &&
                               (alias.key() == real.key() || is_spelled_by_its_owner(state, alias));
        return is_theirs && !is_held_by_an_account(state, person) ? std::optional{alias}
                                                                  : std::nullopt;
    }
    // A banned caller gains nothing by their other name.
    const bool is_real_banned = is_banned(state, person);
    if (!is_real_banned && !is_known(state, alias)) {
        return alias;
    }
    const bool is_alias_banned = !is_real_banned && is_banned(state, identify(state, alias));
    return is_alias_banned || is_known(state, real) ? std::nullopt : std::optional{real};
}

bool may_be_joined(const ReadTransaction& state, const Player& one, const Player& other) {
    return !state.store.people.are_kept_apart(one.key(), other.key()) && !is_banned(state, one) &&
           !is_banned(state, other);
}

}  // namespace

Account account_named(const Settings& settings, std::string_view alias, std::string_view real) {
    const Player first = make_player(alias, bbs_address(settings));
    const Player second = make_player(real, bbs_address(settings));
    return {first.name.empty() ? second : first, second.name.empty() ? first : second};
}

std::optional<Player> identify_caller(const ReadTransaction& state, const Account& account) {
    auto name = state.store.accounts.player_of(account);
    name = name ? name : name_to_give(state, account);
    if (!name || name->name.empty()) {
        return std::nullopt;
    }
    const Player person = identify(state, *name);
    const bool evades_a_ban =
        is_banned(state, identify(state, account.real)) && !is_banned(state, person);
    return evades_a_ban ? std::nullopt : std::optional{person};
}

// Netmail is delivered to a real name, so that is where a new person's goes if it is theirs.
std::optional<Player> admit_caller(WriteTransaction& update, const Account& account) {
    auto& store = update.store;
    const auto& [alias, real] = account;
    if (alias.name.empty() || store.accounts.player_of(account)) {
        return identify_caller(update, account);
    }
    const bool is_first_call = store.accounts.add(account);
    if (const auto name = name_to_give(update, account)) {
        const Player person = identify(update, *name);
        if (!is_known(update, alias) && !is_known(update, real) &&
            may_be_joined(update, alias, real)) {
            (void)join_names(update, person, identify(update, real));
        }
        if (!was_ever_proved(update, person)) {
            const bool has_real_name = identify(update, real).key() == person.key();
            store.proofs.add_person(person.key(), (has_real_name ? real : *name).name);
        }
        store.accounts.set_player(account, *name);
    }
    for (const auto& name :
         is_first_call ? unproved_names(update, account) : std::vector<Player>{}) {
        update.node.log.info(fmt::format("the caller {} ({}) has not shown that they are {}",
                                         alias.name, real.name, name.name));
    }
    return identify_caller(update, account);
}

std::vector<Player> unproved_names(const ReadTransaction& state, const Account& account) {
    const auto own = identify_caller(state, account);
    std::vector<Player> names;
    for (const Player& name : {account.real, account.alias}) {
        const Player person = identify(state, name);
        const bool is_listed = !names.empty() && identify(state, names[0]).key() == person.key();
        const bool is_anothers =
            !own || (own->key() != person.key() && may_be_joined(state, *own, person));
        if (!is_listed && is_anothers && is_known(state, name) && !is_banned(state, person)) {
            names.push_back(name);
        }
    }
    return names;
}

void give_account_to(WriteTransaction& update, const Account& account, const Player& name) {
    const Player person = identify(update, name);
    record_proved(update, person);
    if (const auto before = update.store.accounts.player_of(account)) {
        (void)join_names(update, person, identify(update, *before));
    }
    update.store.accounts.set_player(account, name);
}

Result<Done> join_for_the_sysop(WriteTransaction& update, const Player& name, const Player& other) {
    auto joined = join_names(update, look_up(update, name), look_up(update, other));
    for (const auto& account : update.store.accounts.all()) {
        const auto has = [&](const Player& alias, const Player& real) {
            return equal_ignoring_case(account.alias.name, alias.name) &&
                   equal_ignoring_case(account.real.name, real.name) &&
                   identify(update, account.alias).key() == look_up(update, alias).key();
        };
        if ((has(name, other) || has(other, name)) && !update.store.accounts.player_of(account)) {
            give_account_to(update, account, account.alias);
            joined = Done{};
        }
    }
    return joined;
}

void note_call(WriteTransaction& update, const Player& player, std::optional<GameId> game) {
    if (auto user = update.store.mail_users.find(player.key())) {
        user->heard_at = update.now;
        update.store.mail_users.save(*user);
    }
    update.store.bookmarks.note_call(player.key(), update.now, game);
}

}  // namespace chesshive::node
