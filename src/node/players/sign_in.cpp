#include "node/players/sign_in.hpp"

#include <fmt/core.h>

#include "node/mail/addressing.hpp"
#include "node/players/people.hpp"

namespace chesshive::node {
namespace {

using store::TokenKind;

// 144 bits: short enough that a link fits on a line of netmail.
std::string issue(WriteTransaction& update, TokenKind kind, const Player& player,
                  Duration lifetime) {
    std::string token = update.node.draw<hive::Bytes<18, struct TokenTag>>().text();
    update.store.tokens.add(hive::hash(token), kind, player, update.now, lifetime);
    return token;
}

constexpr std::chrono::minutes freshness{15};

hive::Hash fresh_mark(std::string_view session) {
    return hive::hash("fresh " + std::string{session});
}

constexpr std::size_t shortest_password = 8;
constexpr std::size_t longest_password = 200;

std::optional<std::string> password_hash(const ReadTransaction& state, const Player& player) {
    for (const auto& name : names_of(state, player)) {
        if (auto hashed = state.store.passwords.of(name)) {
            return hashed;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> web_address(const ReadTransaction& state) {
    const auto& configured = state.settings.web_url;
    return configured ? configured : state.store.slots.get(store::slot::listened_at);
}

std::string issue_link(WriteTransaction& update, const Player& player, Duration lifetime) {
    return "/login?token=" + issue(update, TokenKind::Link, player, lifetime);
}

std::optional<std::string> open_session(WriteTransaction& update, std::string_view token) {
    const auto player = update.store.tokens.holder(hive::hash(token), TokenKind::Link, update.now);
    if (!player) {
        return std::nullopt;
    }
    update.store.tokens.remove(hive::hash(token));
    std::string session = start_session(update, *player);
    update.store.tokens.add(fresh_mark(session), TokenKind::Fresh, *player, update.now, freshness);
    return session;
}

std::string start_session(WriteTransaction& update, const Player& player) {
    record_proved(update, identify(update, player));
    return issue(update, TokenKind::Session, player, session_lifetime);
}

std::optional<Player> session_holder(const ReadTransaction& state, std::string_view token) {
    const auto holder = state.store.tokens.holder(hive::hash(token), TokenKind::Session, state.now);
    return holder ? std::optional{identify(state, *holder)} : std::nullopt;
}

bool is_fresh_session(const ReadTransaction& state, std::string_view token) {
    return state.store.tokens.holder(fresh_mark(token), TokenKind::Fresh, state.now).has_value();
}

void close_session(WriteTransaction& update, std::string_view token) {
    update.store.tokens.remove(hive::hash(token));
}

bool has_password(const ReadTransaction& state, const Player& player) {
    return password_hash(state, player).has_value();
}

void lock_out(WriteTransaction& update, const Player& player) {
    for (const auto& name : names_of(update, player)) {
        update.store.passwords.remove(name);
        update.store.tokens.remove_all_of(name);
    }
}

Result<Done> set_password(WriteTransaction& update, const Player& player,
                          const std::string& password) {
    if (const auto length = count_characters(password);
        length < shortest_password || length > longest_password) {
        return Error{fmt::format("a password has from {} to {} characters", shortest_password,
                                 longest_password)};
    }
    const auto& hashed = update.node.deferred_results.result_of(
        {"hash", [password] { return hive::hash_password(password); }});
    lock_out(update, player);
    update.store.passwords.set(player, hashed);
    record_proved(update, player);
    return Done{};
}

// A name with no password takes as long to refuse as any other.
bool is_password(const WriteTransaction& update, const Player& player,
                 const std::string& password) {
    const auto hashed = password_hash(update, player);
    const auto check = [hashed, password]() -> std::string {
        if (!hashed) {
            hive::hash_password(password);
        }
        return hashed && hive::is_password_of(*hashed, password) ? "right" : "wrong";
    };
    return update.node.deferred_results.result_of({"check " + hashed.value_or(""), check}) ==
           "right";
}

}  // namespace chesshive::node
