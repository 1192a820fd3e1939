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
    std::vector<Address> akas{};
    std::vector<Address>
        former{};  // mail still on its way to one is taken, and none leaves from it

    // The main one first, and the former ones last.
    std::vector<Address> own() const;
    bool is_own(Address address) const;

    // The main address or the AKA that shares most with another: its boss, its net or its zone.
    Address facing(Address other) const;
    Address facing_uplink() const { return all.empty() ? self : facing(all.front().address); }

    // Null if the address is no link.
    const Link* find(Address address) const;

    // Checks a packet's sender, password and destination, and fills in what a type 2 header lacks.
    // A link with no password set takes packets with any.
    Result<PacketHeader> authenticate(PacketHeader header) const;

    // The next hop for netmail: the recipient, its boss, the first link of the AKA that faces it,
    // or else the uplink. Null if there is no link, or for an unknown point of our own, whose mail
    // the uplink would only send back.
    const Link* route(Address recipient) const;
};

}  // namespace chesshive::ftn
