// The systems that this node trades packets with. The first is the uplink.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tosser/packet.hpp"

namespace chesshive::ftn {

struct Link {
    Address address;
    std::string password;

    // ADDRESS[,PASSWORD]. A refusal never repeats the password.
    static Result<Link> parse(std::string_view text);
};

struct Links {
    Address self;
    std::vector<Link> all;

    // Null if the address is no link.
    const Link* find(Address address) const;

    // Checks a packet's sender, password and destination, and fills in what a type 2 header lacks.
    // A link with no password set takes packets with any.
    Result<PacketHeader> authenticate(PacketHeader header) const;

    // The next hop for netmail: the recipient, its boss, or else the uplink. Null if there is no
    // link, or for an unknown point of our own, whose mail the uplink would only send back.
    const Link* route(Address recipient) const;
};

}  // namespace chesshive::ftn
