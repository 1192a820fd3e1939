#include "node/addressing.hpp"

#include <algorithm>

#include "node/people.hpp"
#include "node/sign_in.hpp"

namespace chesshive::node {
namespace {

std::optional<std::string> proved_mail_name(const State& state, const hive::Player& player) {
    for (const auto& name : names_of(state, player)) {
        if (auto found = state.store.proofs.mail_name_of(name.key())) {
            return found;
        }
    }
    return std::nullopt;
}

// A challenge is the least sure, since its challenger spelled it.
std::string spelling_in_play(const State& state, const hive::Player& player) {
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
        for (const auto& seat : seats) {
            if (seat.key() == key) {
                return seat.player.name;
            }
        }
    }
    return player.name;
}

}  // namespace

std::string own_spelling(const State& state, const hive::Player& name) {
    const auto person = identify(state, name);
    const std::string key = hive::Player{name.name, home_of(state.settings, name.address)}.key();
    const auto joined = state.store.people.names_of(person.key());
    const auto found = std::ranges::find(joined, key, &hive::Player::key);
    return found != joined.end() ? found->name : reader_for(state, person).player.name;
}

store::Reader reader_for(const State& state, const hive::Player& player) {
    if (auto stored = state.store.readers.find(player.key())) {
        return *std::move(stored);
    }
    auto name = proved_mail_name(state, player);
    if (!name) {
        const bool is_joined = names_of(state, player).size() > 1;
        name = is_joined ? player.name : spelling_in_play(state, player);
    }
    return {player.key(), {*name, player.address}, {state.settings.charset.name()}, state.now};
}

ftn::Recipient recipient_at(const hive::Player& addressee, const store::Contact& contact) {
    ftn::Recipient recipient{
        addressee.name, addressee.address,
        ftn::Charset::parse(contact.charset.value_or("")).value_or(ftn::Charset::utf8())};
    if (contact.gateway) {
        recipient.gateway = {addressee.address, *contact.gateway,
                             contact.gated_address.value_or("")};
    }
    return recipient;
}

ftn::Recipient recipient_for(const State& state, const hive::Player& player) {
    auto reader = reader_for(state, player);
    reader.player.address = present_address(state.settings, reader.player.address);
    return recipient_at(reader.player, reader.contact);
}

bool was_ever_proved(const State& state, const hive::Player& player) {
    return proved_mail_name(state, player).has_value();
}

void record_proved(Update& update, const hive::Player& player) {
    if (!was_ever_proved(update, player)) {
        update.store.proofs.add_person(player.key(), reader_for(update, player).player.name);
    }
}

void set_mail_name(Update& update, const hive::Player& name) {
    const auto person = identify(update, name);
    auto reader = reader_for(update, person);
    reader.player = name;
    reader.contact = {reader.contact.charset};
    reader.key.reset();
    update.store.readers.save(reader);
    lock_out(update, person);
    for (const auto& each : names_of(update, person)) {
        update.store.accounts.release(each);
    }
}

}  // namespace chesshive::node
