// A message as its author meant it: decoded, with its control lines read.
#pragma once

#include <optional>
#include <string>

#include "tosser/charset.hpp"
#include "tosser/packet.hpp"

namespace chesshive::ftn {

constexpr std::string_view program_id = "ChessHive";

// Mail from another network is answered by way of its gateway (FSC-0035).
struct Gateway {
    Address address;
    std::string name;
    std::string foreign_address;

    bool operator==(const Gateway&) const = default;
};

struct Message {
    Charset charset;                  // the one that it was decoded from
    std::optional<std::string> area;  // none for netmail
    std::string from;
    std::string to;
    std::string subject;
    std::string text;  // without control lines, tear or origin; each line ends in '\n'
    std::optional<std::string> msgid;
    std::optional<std::string> reply_to;  // the MSGID of the message that this one answers
    std::optional<Address> origin;        // from the origin line
    Address author;
    Address recipient;  // of netmail
    std::optional<Gateway> gateway;
    bool subject_lists_files = false;
    bool is_automatic = false;  // marked as a receipt, or as a robot's answer
    bool is_rescanned = false;
    bool is_too_long = false;  // so that only its beginning has been read
};

// Never fails. `fallback` is the character set of mail that names none, outside `utf8_echo`.
Message read_message(const PackedMessage& packed, const PacketHeader& header,
                     const Charset& fallback, std::string_view utf8_echo = {});

}  // namespace chesshive::ftn
