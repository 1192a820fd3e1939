// A FidoNet address, zone:net/node.point, which names nodes and players alike.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace chesshive {

struct Address {
    std::uint16_t zone = 0;
    std::uint16_t net = 0;
    std::uint16_t node = 0;
    std::uint16_t point = 0;

    // Stands for a BBS that was on no network when it founded its hive. It is spelled `local`.
    static constexpr Address local() { return {.node = 1}; }

    // Reads `zone:net/node[.point][@domain]`. The domain is dropped; zone 0 is no address.
    static std::optional<Address> parse_numeric(std::string_view text);
    // The same, or `local`, which no mail can come from.
    static std::optional<Address> parse(std::string_view text);

    // The shortest spelling: no `.0`.
    std::string text() const;

    bool is_local() const { return *this == local(); }
    Address boss() const { return {zone, net, node, 0}; }

    auto operator<=>(const Address&) const = default;
};

}  // namespace chesshive
