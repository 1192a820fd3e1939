#include "tosser/links.hpp"

#include <algorithm>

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
    const auto address = Address::parse(text.substr(0, gap));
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

const Link* Links::find(Address address) const {
    const auto found = std::ranges::find(all, address, &Link::address);
    return found == all.end() ? nullptr : &*found;
}

Result<PacketHeader> Links::authenticate(PacketHeader header) const {
    const auto link = std::ranges::find_if(
        all, [&](const Link& each) { return fits(header.origin, each.address); });
    if (link == all.end()) {
        return Error{fmt::format("it comes from {}, which is not a link", header.origin.text())};
    }
    if (!link->password.empty() && !equal_ignoring_case(trim(header.password), link->password)) {
        return Error{fmt::format("the packet password from {} is {}", link->address.text(),
                                 header.password.empty() ? "missing" : "wrong")};
    }
    // A type 2 header cannot name a point, so our boss's address stands for ours.
    if (!fits(header.destination, self) && !fits(header.destination, self.boss())) {
        return Error{fmt::format("it is addressed to {}, but this node is {}",
                                 header.destination.text(), self.text())};
    }
    return PacketHeader{link->address, self};
}

const Link* Links::route(Address recipient) const {
    for (const Address hop : {recipient, recipient.boss()}) {
        if (const Link* const link = find(hop)) {
            return link;
        }
    }
    return all.empty() || recipient.boss() == self ? nullptr : &all.front();
}

}  // namespace chesshive::ftn
