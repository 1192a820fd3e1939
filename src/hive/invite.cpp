#include "hive/invite.hpp"

#include "base/text.hpp"

namespace chesshive::hive {
namespace {

constexpr std::string_view prefix = "hive1";
constexpr std::size_t address_bytes = 8;
constexpr std::size_t check_bytes = 2;

std::string check_of(std::string_view bytes) {
    return std::string{hash(bytes).raw().substr(0, check_bytes)};
}

std::uint16_t word_at(std::string_view bytes, std::size_t index) {
    return static_cast<std::uint16_t>(static_cast<unsigned char>(bytes[2 * index]) << 8 |
                                      static_cast<unsigned char>(bytes[2 * index + 1]));
}

}  // namespace

std::string Invite::text() const {
    std::string bytes{hive.raw()};
    bytes += arbiter_key.raw();
    for (const auto word : {arbiter.zone, arbiter.net, arbiter.node, arbiter.point}) {
        bytes += {static_cast<char>(word >> 8), static_cast<char>(word)};
    }
    return std::string{prefix} + to_base64(bytes + check_of(bytes));
}

Result<Invite> Invite::parse(std::string_view word) {
    std::string text{word};
    std::erase_if(text, [](char c) { return is_space(c) || c == '"' || c == '\''; });
    if (!text.starts_with(prefix)) {
        return Error{"an invite begins with hive1; the arbiter prints it with `chesshive invite`"};
    }
    constexpr std::size_t size = HiveId::size + PublicKey::size + address_bytes;
    const std::string whole = from_base64(text.substr(prefix.size())).value_or("");
    const auto bytes = std::string_view{whole}.substr(0, size);
    if (whole.size() != size + check_bytes || !whole.ends_with(check_of(bytes))) {
        return Error{"the invite is cut short or mistyped; ask the arbiter for it again"};
    }
    const auto place = bytes.substr(size - address_bytes);
    return Invite{*HiveId::from_raw(bytes.substr(0, HiveId::size)),
                  {word_at(place, 0), word_at(place, 1), word_at(place, 2), word_at(place, 3)},
                  *PublicKey::from_raw(bytes.substr(HiveId::size, PublicKey::size))};
}

}  // namespace chesshive::hive
