#include "node/sign_in.hpp"

#include "node/people.hpp"

namespace chesshive::node {
namespace {

using store::TokenKind;

// 144 bits: short enough that a link fits on a line of netmail.
std::string issue(Update& update, TokenKind kind, const hive::Player& player, Duration lifetime) {
    std::string token = update.node.draw<hive::Bytes<18, struct TokenTag>>().text();
    update.store.tokens.add(hive::hash(token), kind, player, update.now, lifetime);
    return token;
}

}  // namespace

std::optional<std::string> web_address(const State& state) {
    const auto& configured = state.settings.web_url;
    return configured ? configured : state.store.slots.get(store::slot::listened_at);
}

std::string issue_link(Update& update, const hive::Player& player, Duration lifetime) {
    return "/login?token=" + issue(update, TokenKind::Link, player, lifetime);
}

std::optional<std::string> open_session(Update& update, std::string_view token) {
    const auto player = update.store.tokens.holder(hive::hash(token), TokenKind::Link, update.now);
    if (!player) {
        return std::nullopt;
    }
    update.store.tokens.remove(hive::hash(token));
    return issue(update, TokenKind::Session, *player, session_lifetime);
}

std::optional<hive::Player> session_holder(const State& state, std::string_view token) {
    const auto holder = state.store.tokens.holder(hive::hash(token), TokenKind::Session, state.now);
    return holder ? std::optional{identify(state, *holder)} : std::nullopt;
}

void close_session(Update& update, std::string_view token) {
    update.store.tokens.remove(hive::hash(token));
}

}  // namespace chesshive::node
