// How a player comes to be known to the web server: a link that works once, then a session.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

constexpr Duration session_lifetime = std::chrono::days{30};

// Where the server is reached, with no slash at the end: as configured, or else where it last
// listened. Nothing if it never has.
std::optional<std::string> web_address(const ReadTransaction& state);

// Returns what follows that address in the link.
std::string issue_link(WriteTransaction& update, const Player& player, Duration lifetime);

// Uses up a link's token, and returns a session's.
std::optional<std::string> open_session(WriteTransaction& update, std::string_view token);
std::optional<Player> session_holder(const ReadTransaction& state, std::string_view token);
// Whether a link opened it in the last quarter of an hour.
bool is_fresh_session(const ReadTransaction& state, std::string_view token);
void close_session(WriteTransaction& update, std::string_view token);

bool has_password(const ReadTransaction& state, const Player& player);

// Takes away the person's password, links and sessions.
void lock_out(WriteTransaction& update, const Player& player);

// These two hash, so they throw deferred work. A new password ends the person's links and sessions.
Result<Done> set_password(WriteTransaction& update, const Player& player,
                          const std::string& password);
bool is_password(const WriteTransaction& update, const Player& player, const std::string& password);

// A new session's token.
std::string start_session(WriteTransaction& update, const Player& player);

}  // namespace chesshive::node
