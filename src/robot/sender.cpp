#include "robot/sender.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"

namespace chesshive::robot {
namespace {

// Too many for anyone to find another foreign address with the same.
constexpr std::size_t tag_digits = 12;

// "Ann Lee ~3fa9c1d2e0b4": the same at every node, and yet it does not publish her address.
Player gated_player(std::string_view from, const ftn::Gateway& gateway) {
    const auto hash = hive::hash(ascii_lower(gateway.name + '\n' + gateway.foreign_address));
    const std::string tag = " ~" + hive::to_hex(hash.raw()).substr(0, tag_digits);
    return node::make_player(
        std::string{clamp_bytes(tidy(from), hive::limits::name_bytes - tag.size())} + tag,
        gateway.address);
}

bool has_a_gateways_tag(std::string_view name) {
    const std::string folded = fold_case_and_spacing(name);
    const auto mark = folded.rfind('~');
    return mark != std::string::npos && folded.size() - mark == tag_digits + 1 &&
           folded.find_first_not_of("0123456789abcdef", mark + 1) == std::string::npos;
}

Sender gated_sender(const ReadTransaction& state, const ftn::Message& message) {
    const auto& gateway = message.gateway.value();
    const store::Contact contact{message.charset.name(), gateway.name, gateway.foreign_address};
    const auto known = state.store.mail_users.find_gated(gateway.address, contact);
    const auto named = known ? known->player : gated_player(message.from, gateway);
    return {identify(state, named), named, contact};
}

}  // namespace

// The sysop may have joined names at several BBSes, and then each BBS has its own addressee.
std::optional<Sender> identify_sender(const ReadTransaction& state, const ftn::Message& message) {
    if (message.gateway) {
        return gated_sender(state, message);
    }
    if (has_a_gateways_tag(message.from)) {
        return std::nullopt;
    }
    const auto written = node::make_player(message.from, message.author);
    const std::string spelling = own_spelling(state, written);
    const auto named =
        equal_ignoring_case(written.name, spelling) ? written : Player{spelling, written.address};
    Sender sender{identify(state, named), named, {message.charset.name()}, named != written};
    const auto stored = mail_user_for(state, sender.player);
    const auto& settings = state.settings;
    if (home_of(settings, stored.player.address) != home_of(settings, named.address)) {
        return sender;
    }
    // Format 2 kept somebody behind a gateway under their plain name.
    if (stored.contact.gateway) {
        return Sender{sender.player, stored.player, stored.contact, true};
    }
    if (!equal_ignoring_case(stored.player.name, named.name)) {
        sender.addressee.name = stored.player.name;
    }
    return sender;
}

}  // namespace chesshive::robot
