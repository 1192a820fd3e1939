// New messages. Whatever text goes in, no line of it comes out as a control line.
#pragma once

#include <optional>
#include <string>

#include "tosser/message.hpp"

namespace chesshive::ftn {

// It ends every message.
constexpr std::string_view tear_line = "--- ChessHive\r";

struct Draft {
    Address author;
    std::string from;
    std::string subject;
    std::string text;  // UTF-8, in lines ended by '\n'
    Time time;
    std::uint32_t serial = 0;   // for the MSGID; must not recur within three years (FTS-0009)
    bool has_ansi = false;      // escape characters are kept
    bool is_automatic = false;  // marked so that no other ChessHive answers it
    std::string origin = "ChessHive";  // the text of echomail's origin line
};

// How to reach a person.
struct Recipient {
    std::string name;
    Address address;
    Charset charset;  // used if it can hold the whole message, and otherwise UTF-8
    std::optional<Gateway> gateway;

    bool operator==(const Recipient&) const = default;
};

Recipient sender_of(const Message& message);

// Has no SEEN-BY or PATH yet: see distribute.
PackedMessage compose_echomail(const Draft& draft, std::string_view area);

PackedMessage compose_netmail(const Draft& draft, const Recipient& recipient,
                              const std::optional<std::string>& reply_to = std::nullopt);

std::string msgid_of(Address author, std::uint32_t serial);

}  // namespace chesshive::ftn
