#include "node/mail/addressing.hpp"

#include <algorithm>

#include "node/players/people.hpp"
#include "node/players/sign_in.hpp"

namespace chesshive::node {
namespace {

std::optional<std::string> proved_mail_name(const ReadTransaction& state, const Player& player) {
    for (const auto& name : names_of(state, player)) {
        if (auto found = state.store.proofs.mail_name_of(name.key())) {
            return found;
        }
    }
    return std::nullopt;
}

// A challenge is the least sure, since its challenger spelled it.
std::string spelling_in_play(const ReadTransaction& state, const Player& player) {
    const auto& store = state.store;
    const std::string key = player.key();
    if (auto name = store.entries.first_name_of(key)) {
        return *std::move(name);
    }
    if (const auto career = store.careers.of(key, std::nullopt)) {
        return career->player.name;
    }
    for (const auto game : store.games.unended_with_a_seat_for(key)) {
        const auto seats = store.games.summary(game).value().seats;
        if (const auto seat = std::ranges::find(seats, key, &Byline::key); seat != seats.end()) {
            return seat->player.name;
        }
    }
    return player.name;
}

}  // namespace

std::string own_spelling(const ReadTransaction& state, const Player& name) {
    const auto person = identify(state, name);
    const std::string key = Player{name.name, home_of(state.settings, name.address)}.key();
    const auto joined = state.store.people.names_of(person.key());
    const auto found = std::ranges::find(joined, key, &Player::key);
    return found != joined.end() ? found->name : mail_user_for(state, person).player.name;
}

store::MailUser mail_user_for(const ReadTransaction& state, const Player& player) {
    if (auto stored = state.store.mail_users.find(player.key())) {
        return *std::move(stored);
    }
    auto name = proved_mail_name(state, player);
    if (!name) {
        const bool is_joined = names_of(state, player).size() > 1;
        name = is_joined ? player.name : spelling_in_play(state, player);
    }
    return {player.key(), {*name, player.address}, {state.settings.charset.name()}, state.now};
}

ftn::Recipient recipient_at(const Player& addressee, const store::Contact& contact) {
    ftn::Recipient recipient{
        addressee.name, addressee.address,
        ftn::Charset::parse(contact.charset.value_or("")).value_or(ftn::Charset::utf8())};
    if (contact.gateway) {
        recipient.gateway = {addressee.address, *contact.gateway,
                             contact.gated_address.value_or("")};
    }
    return recipient;
}

ftn::Recipient recipient_for(const ReadTransaction& state, const Player& player) {
    auto user = mail_user_for(state, player);
    user.player.address = present_address(state.settings, user.player.address);
    return recipient_at(user.player, user.contact);
}

bool was_ever_proved(const ReadTransaction& state, const Player& player) {
    return proved_mail_name(state, player).has_value();
}

void record_proved(WriteTransaction& update, const Player& player) {
    if (!was_ever_proved(update, player)) {
        update.store.proofs.add_person(player.key(), mail_user_for(update, player).player.name);
    }
}

void set_mail_name(WriteTransaction& update, const Player& name) {
    const auto person = identify(update, name);
    auto user = mail_user_for(update, person);
    user.player = name;
    user.contact = {user.contact.charset};
    user.key.reset();
    update.store.mail_users.save(user);
    lock_out(update, person);
    for (const auto& each : names_of(update, person)) {
        update.store.accounts.release(each);
    }
}

}  // namespace chesshive::node
