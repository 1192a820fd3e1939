#include "tosser/links.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

bool fits(Address written, Address known) {
    written.zone = written.zone == 0 ? known.zone : written.zone;
    return written == known;
}

}  // namespace

Result<Link> Link::parse(std::string_view text) {
    text = trim(text);
    const auto gap = std::min(text.find_first_of(", \t"), text.size());
    const auto address = Address::parse_numeric(text.substr(0, gap));
    if (!address) {
        return Error{fmt::format("\"{}\" is not an address such as 999:1/100",
                                 printable(text.substr(0, gap)))};
    }
    auto password = trim(text.substr(gap));
    password = trim(password.substr(password.starts_with(',') ? 1 : 0));
    if (password.size() > limits::password_bytes) {
        return Error{
            fmt::format("the password for {} has {} characters, but a packet holds only {}",
                        address->text(), password.size(), limits::password_bytes)};
    }
    if (std::ranges::any_of(password, [](char c) { return c <= ' ' || c > '~' || c == '#'; })) {
        return Error{
            fmt::format("the password for {} must be ASCII, with no space or #", address->text())};
    }
    return Link{*address, std::string{password}};
}

std::vector<Address> Links::own() const {
    std::vector addresses{self};
    addresses.insert(addresses.end(), akas.begin(), akas.end());
    addresses.insert(addresses.end(), former.begin(), former.end());
    return addresses;
}

bool Links::is_own(Address address) const {
    return std::ranges::count(own(), address) > 0;
}

Address Links::facing(Address other) const {
    const auto kinship = [&](Address mine) {
        const bool shares_zone = mine.zone == other.zone;
        return std::tuple{shares_zone, shares_zone && mine.net == other.net,
                          mine.boss() == other.boss()};
    };
    Address best = self;
    for (const Address aka : akas) {
        best = kinship(aka) > kinship(best) ? aka : best;
    }
    return best;
}

const Link* Links::find(Address address) const {
    const auto found = std::ranges::find(all, address, &Link::address);
    return found == all.end() ? nullptr : &*found;
}

Result<PacketHeader> Links::authenticate(PacketHeader header) const {
    auto link = std::ranges::find_if(
        all, [&](const Link& each) { return fits(header.origin, each.address); });
    // A BBS writes to a point's AKA from its own AKA in that network.
    if (link == all.end() && std::ranges::any_of(akas, [&](Address aka) {
            return aka.point != 0 && fits(header.origin, aka.boss());
        })) {
        link = std::ranges::find(all, self.boss(), &Link::address);
    }
    if (link == all.end()) {
        return Error{fmt::format("it comes from {}, which is not a link", header.origin.text())};
    }
    if (!link->password.empty() && !equal_ignoring_case(trim(header.password), link->password)) {
        return Error{fmt::format("the packet password from {} is {}", link->address.text(),
                                 header.password.empty() ? "missing" : "wrong")};
    }
    // A type 2 header cannot name a point, so our boss's address stands for ours.
    if (std::ranges::none_of(own(), [&](Address mine) {
            return fits(header.destination, mine) || fits(header.destination, mine.boss());
        })) {
        return Error{fmt::format("it is addressed to {}, but this node is {}",
                                 header.destination.text(), self.text())};
    }
    return PacketHeader{link->address, facing(link->address)};
}

const Link* Links::route(Address recipient) const {
    for (const Address hop : {recipient, recipient.boss()}) {
        if (const Link* const link = find(hop)) {
            return link;
        }
    }
    const Address sender = facing(recipient);
    if (all.empty() || recipient.boss() == sender) {
        return nullptr;
    }
    const auto uplink =
        std::ranges::find_if(all, [&](const Link& each) { return facing(each.address) == sender; });
    return sender == self || uplink == all.end() ? &all.front() : &*uplink;
}

}  // namespace chesshive::ftn
