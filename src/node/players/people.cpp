#include "node/players/people.hpp"

#include <fmt/core.h>

#include "node/players/sign_in.hpp"

namespace chesshive::node {
namespace {

// The addresses whose callers count at the boss that the node was founded under. With `bbs_address`
// set, the node's other addresses may be other people's systems.
std::vector<Address> home_addresses(const Settings& settings) {
    std::vector addresses{settings.identity(), settings.identity().boss()};
    for (const Address own : settings.bbs ? std::vector<Address>{} : settings.links.own()) {
        addresses.insert(addresses.end(), {own, own.boss()});
    }
    return addresses;
}

bool is_at_home(const Settings& settings, Address address) {
    return std::ranges::count(home_addresses(settings), address) > 0;
}

}  // namespace

Player make_player(std::string_view name, Address address) {
    return {tidy(clamp_bytes(tidy(name), hive::limits::name_bytes)), address};
}

std::string describe(const Player& player) {
    return player.address.is_local() ? player.name
                                     : fmt::format("{} at {}", player.name, player.address.text());
}

Address bbs_address(const Settings& settings) {
    return settings.bbs.value_or(settings.identity().boss());
}

Address home_of(const Settings& settings, Address address) {
    return is_at_home(settings, address) ? settings.identity().boss() : address;
}

Address present_address(const Settings& settings, Address address) {
    const auto& links = settings.links;
    const bool has_moved = is_at_home(settings, address) && !settings.bbs &&
                           links.facing(address).boss() != address.boss();
    return has_moved ? links.self.boss() : address;
}

Player identify(const ReadTransaction& state, Player named) {
    named.address = home_of(state.settings, named.address);
    const std::string person = state.store.people.person_of(named.key());
    return person == named.key() ? named : state.store.people.names_of(person).at(0);
}

Player local_player(const ReadTransaction& state, std::string_view name) {
    return identify(state, make_player(name, bbs_address(state.settings)));
}

Player named_here(const ReadTransaction& state, std::string_view text) {
    const auto at = text.rfind('@');
    const auto address =
        at == std::string_view::npos ? std::nullopt : Address::parse(trim(text.substr(at + 1)));
    return make_player(address ? text.substr(0, at) : text,
                       address.value_or(bbs_address(state.settings)));
}

std::string name_here(const ReadTransaction& state, const Player& player) {
    const bool is_enough = identify(state, named_here(state, player.name)).key() == player.key();
    return is_enough ? player.name : player.name + '@' + player.address.text();
}

std::string public_name_here(const ReadTransaction& state, const Player& player) {
    const Player person = identify(state, player);
    return state.masks().covers(player) || state.masks().covers(person) ? ""
                                                                        : name_here(state, person);
}

bool has_history(const ReadTransaction& state, const Player& player) {
    return state.store.careers.has_played(player.key()) ||
           state.store.entries.has_any_by(player.key()) ||
           std::ranges::any_of(state.settings.modes,
                               [&](const auto& mode) { return mode->remembers(state, player); });
}

// Somebody may also write from a member's point to another node, and then is a person of their own.
Player look_up(const ReadTransaction& state, Player named) {
    if (state.store.events.was_chartered(named.address) && !has_history(state, named)) {
        named.address = named.address.boss();
    }
    return identify(state, std::move(named));
}

std::vector<Player> names_of(const ReadTransaction& state, const Player& player) {
    auto names = state.store.people.names_of(player.key());
    return names.empty() ? std::vector{player} : names;
}

bool is_banned(const ReadTransaction& state, const Player& player) {
    return std::ranges::any_of(names_of(state, player), [&](const Player& each) {
        const bool is_local =
            each.address == state.address().boss() || each.address == bbs_address(state.settings);
        const auto is_banned_at = [&](Address address) {
            return state.store.mail_users.is_banned({each.name, address});
        };
        return is_banned_at(each.address) ||
               (is_local && std::ranges::any_of(home_addresses(state.settings), is_banned_at));
    });
}

Result<Done> join_names(WriteTransaction& update, const Player& player, const Player& other) {
    if (player.key() == other.key()) {
        return Error{"those are one person already, who plays as " + describe(player)};
    }
    auto& store = update.store;
    const bool moves_history =
        has_history(update, other) || !store.games.unended_with_a_seat_for(other.key()).empty();
    auto names = names_of(update, player);
    std::ranges::copy(names_of(update, other), std::back_inserter(names));
    store.people.set_names(names);
    store.mail_users.merge(other.key(), player.key());
    store.holds.hand_over(other.key(), player.key());
    store.notifications.hand_over(other.key(), player.key());
    if (moves_history) {
        update.rebuild();
    }
    update.node.log.info(fmt::format("{} now plays as {}", describe(other), describe(player)));
    return Done{};
}

// They may have been two humans, so every link, session and password ends, and a caller must show
// again which they are. The key and other settings go with the name that their mail goes to. The
// other stays protected, and must ask for a new key.
Result<Done> part_name(WriteTransaction& update, const Player& name) {
    auto& store = update.store;
    const Player leaving{name.name, home_of(update.settings, name.address)};
    const Player person = identify(update, leaving);
    auto rest = names_of(update, person);
    std::erase_if(rest, [&](const Player& each) { return each.key() == leaving.key(); });
    if (rest.empty()) {
        return Error{describe(leaving) + " is joined to no other name"};
    }
    lock_out(update, person);
    for (const auto& each : names_of(update, person)) {
        store.accounts.release(each);
        store.proofs.remove_person(each.key());
    }
    store.people.set_names({leaving});
    store.people.set_names(rest);
    for (const auto& each : rest) {
        store.people.keep_apart(leaving.key(), each.key());
    }
    if (const auto user = store.mail_users.find(person.key())) {
        const Player writer = identify(update, user->player);
        const Player& silent = writer.key() == leaving.key() ? rest.front() : leaving;
        if (writer.key() != person.key()) {
            store.mail_users.merge(person.key(), writer.key());
        }
        store.mail_users.save(
            {silent.key(), silent, {}, user->heard_at, std::nullopt, user->key_in_use});
    }
    if (has_history(update, person)) {
        update.rebuild();
    }
    update.node.log.info(
        fmt::format("{} is parted from {}", describe(leaving), describe(rest.front())));
    return Done{};
}

}  // namespace chesshive::node
