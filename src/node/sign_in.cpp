#include "node/sign_in.hpp"

namespace chesshive::node {
namespace {

using store::TokenKind;

// 144 bits: short enough that a link fits on a line of netmail.
std::string issue(Ledger& ledger, TokenKind kind, const hive::Player& player, Duration lifetime) {
    std::string token = ledger.node.draw<hive::Bytes<18, struct TokenTag>>().text();
    ledger.store.tokens.add(hive::hash(token), kind, player, ledger.now, lifetime);
    return token;
}

}  // namespace

std::optional<std::string> web_address(const State& state) {
    const auto& configured = state.node.settings.web_url;
    return configured ? configured : state.store.notes.get(store::note::listened_at);
}

std::string issue_link(Ledger& ledger, const hive::Player& player, Duration lifetime) {
    return "/login?token=" + issue(ledger, TokenKind::Link, player, lifetime);
}

std::optional<std::string> open_session(Ledger& ledger, std::string_view token) {
    const auto player = ledger.store.tokens.holder(hive::hash(token), TokenKind::Link, ledger.now);
    if (!player) {
        return std::nullopt;
    }
    ledger.store.tokens.remove(hive::hash(token));
    return issue(ledger, TokenKind::Session, *player, session_lifetime);
}

std::optional<hive::Player> session_holder(const State& state, std::string_view token) {
    return state.store.tokens.holder(hive::hash(token), TokenKind::Session, state.now);
}

void close_session(Ledger& ledger, std::string_view token) {
    ledger.store.tokens.remove(hive::hash(token));
}

}  // namespace chesshive::node
