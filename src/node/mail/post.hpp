// Queues this node's mail: events for the sync echo, and netmail.
#pragma once

#include "node/write_transaction.hpp"
#include "tosser/compose.hpp"

namespace chesshive::node {

// It is stamped now, unless a time is given.
hive::Event sign(WriteTransaction& update, const hive::Statement& statement,
                 const hive::SigningKey& key, std::optional<Time> time = std::nullopt);

// The links that a message is for, and what it is to them.
struct Audience {
    ftn::Links links;
    store::Purpose purpose = store::Purpose::Send;
};

// Sends a signed event, in parts if it is too long for a body. Returns the number of messages.
int send(WriteTransaction& update, const hive::Record& event, const std::string& subject,
         const Audience& audience);

// Signs a statement and sends it to every link. One that state depends on enters the log.
void post(WriteTransaction& update, const hive::Statement& statement,
          std::optional<Time> time = std::nullopt);

// Posts `new_game` for each active game that was not among these, and returns them.
std::vector<GameId> announce_new_games(WriteTransaction& update, const std::vector<GameId>& before);

void announce_end(WriteTransaction& update, GameId game);

struct Letter {
    std::string subject;
    std::string text;
    std::optional<std::string> reply_to;
    bool has_ansi = false;
};

// From the robot, to the uplink alone, since other links may not carry the area.
void send_echomail(WriteTransaction& update, std::string_view area, const Letter& letter);

// From the robot. Returns the message's MSGID.
std::string send_netmail(WriteTransaction& update, const ftn::Recipient& recipient,
                         const Letter& letter);

}  // namespace chesshive::node
