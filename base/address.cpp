#include "base/address.hpp"

#include <fmt/compile.h>

#include <array>

#include "base/text.hpp"

namespace chesshive {

std::optional<Address> Address::parse(std::string_view text) {
    return text == local().text() ? local() : parse_numeric(text);
}

std::optional<Address> Address::parse_numeric(std::string_view text) {
    const auto [zone_text, after_zone] = cut(cut(text, '@').first, ':');
    const auto [net_text, after_net] = cut(after_zone, '/');
    const auto [node_text, point_text] = cut(after_net, '.');
    const bool has_point = node_text.size() != after_net.size();

    const auto zone = parse_number<std::uint16_t>(zone_text);
    const auto net = parse_number<std::uint16_t>(net_text);
    const auto node = parse_number<std::uint16_t>(node_text);
    const auto point = parse_number<std::uint16_t>(has_point ? point_text : "0");
    if (!zone || !net || !node || !point || *zone == 0) {
        return std::nullopt;
    }
    return Address{*zone, *net, *node, *point};
}

std::string Address::text() const {
    if (is_local()) {
        return "local";
    }
    std::array<char, sizeof "65535:65535/65535.65535"> text{};
    char* const end = fmt::format_to(text.data(), FMT_COMPILE("{}:{}/{}"), zone, net, node);
    return {text.data(), point == 0 ? end : fmt::format_to(end, FMT_COMPILE(".{}"), point)};
}

}  // namespace chesshive
