// Packets as bytes: types 2 (FTS-0001), 2+ (FSC-0039, FSC-0048) and 2.2 (FSC-0045) in, 2+ out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/address.hpp"
#include "base/result.hpp"
#include "base/time.hpp"

namespace chesshive::ftn {

namespace attribute {

constexpr std::uint16_t private_mail = 1U << 0;
constexpr std::uint16_t file_attach = 1U << 4;
constexpr std::uint16_t file_request = 1U << 11;
constexpr std::uint16_t is_receipt = 1U << 13;
constexpr std::uint16_t update_request = 1U << 15;

}  // namespace attribute

// A message as it travels. Its strings are bytes in whatever character set the text names, and
// its addresses have no zone or point.
struct PackedMessage {
    Address origin;
    Address destination;
    std::uint16_t attributes = 0;
    std::string date;
    std::string to;
    std::string from;
    std::string subject;
    std::string text;

    bool operator==(const PackedMessage&) const = default;
};

// One hop. A zone is 0 where a type 2 packet leaves it out.
struct PacketHeader {
    Address origin;
    Address destination;
    std::string password;
};

struct Packet {
    PacketHeader header;
    std::vector<PackedMessage> messages;
};

// All or nothing: a packet that is damaged anywhere gives no message.
Result<Packet> read_packet(std::string_view bytes);

// Fields that are too long are cut, since one such field makes some tossers refuse the packet.
std::string pack_message(const PackedMessage& message);

// `messages` are packed messages, one after another.
std::string write_packet(const PacketHeader& header, Time time, std::string_view messages);

// The packed messages of a packet that we wrote.
std::string_view messages_of(std::string_view packet);

// Adds the messages of one packet to the end of another, which must be whole.
std::string append_packet(std::string_view packet, std::string_view addition);

}  // namespace chesshive::ftn
