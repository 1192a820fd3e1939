#include "tosser/packet.hpp"

#include <fmt/core.h>

#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t header_bytes = 58;
constexpr std::size_t date_offset = 14;
constexpr std::size_t date_bytes = 20;
constexpr std::uint16_t type_two = 2;
constexpr std::string_view end_marker = "\0\0"sv;

// The bits that mean something to the next system; the rest are local (FTS-0001).
constexpr std::uint16_t travelling_attributes = 0x7413;

std::uint16_t word_at(std::string_view bytes, std::size_t offset) {
    return static_cast<std::uint16_t>(static_cast<unsigned char>(bytes[offset]) |
                                      static_cast<unsigned char>(bytes[offset + 1]) << 8);
}

void put_words(std::string& bytes, std::initializer_list<unsigned> words) {
    for (const unsigned word : words) {
        bytes += {static_cast<char>(word), static_cast<char>(word >> 8)};
    }
}

std::string_view before_nul(std::string_view bytes) {
    return bytes.substr(0, bytes.find('\0'));
}

void put_fixed(std::string& bytes, std::string_view text, std::size_t size) {
    std::string field{text};
    field.resize(size);
    bytes += field;
}

PacketHeader read_header(std::string_view bytes) {
    const auto word = [&](std::size_t offset) { return word_at(bytes, offset); };
    PacketHeader header{{word(34), word(20), word(0)},
                        {word(36), word(22), word(2)},
                        std::string{before_nul(bytes.substr(26, limits::password_bytes))}};
    const int capabilities = word(44) & 0x7FFF;
    const int swapped_copy = (word(40) >> 8 | word(40) << 8) & 0x7FFF;
    if (word(16) == 2) {  // 2.2
        header.origin.point = word(4);
        header.destination.point = word(6);
    } else if (capabilities % 2 == 1 && capabilities == swapped_copy) {  // 2+
        header.origin.zone = word(46) != 0 ? word(46) : word(34);
        header.destination.zone = word(48) != 0 ? word(48) : word(36);
        header.origin.point = word(50);
        header.destination.point = word(52);
        if (header.origin.net == 0xFFFF && header.origin.point != 0) {
            header.origin.net = word(38);
        }
    }
    return header;
}

// Nothing if the bytes end first.
std::optional<PackedMessage> take_message(std::string_view& bytes) {
    if (bytes.size() < date_offset + date_bytes) {
        return std::nullopt;
    }
    const auto word = [&](std::size_t offset) { return word_at(bytes, offset); };
    PackedMessage message{{0, word(6), word(2)},
                          {0, word(8), word(4)},
                          word(10),
                          std::string{before_nul(bytes.substr(date_offset, date_bytes))}};
    bytes.remove_prefix(date_offset + date_bytes);
    for (auto* const field : {&message.to, &message.from, &message.subject, &message.text}) {
        *field = before_nul(bytes);
        if (field->size() == bytes.size()) {
            return std::nullopt;
        }
        bytes.remove_prefix(field->size() + 1);
    }
    return message;
}

}  // namespace

Result<Packet> read_packet(std::string_view bytes) {
    if (bytes.size() < header_bytes) {
        return Error{fmt::format("it has {} bytes, too few for a packet", bytes.size())};
    }
    if (word_at(bytes, 18) != type_two) {
        return Error{"it is not a packet of type 2, 2+ or 2.2"};
    }
    Packet packet{read_header(bytes)};
    std::string_view rest = bytes.substr(header_bytes);
    while (!rest.starts_with(end_marker)) {
        const auto number = packet.messages.size() + 1;
        if (rest.size() < end_marker.size()) {
            return Error{"the packet is cut short: its end marker is missing"};
        }
        if (word_at(rest, 0) != type_two) {
            return Error{
                fmt::format("the packet is damaged at byte {}, where message {} should begin",
                            bytes.size() - rest.size(), number)};
        }
        if (number > limits::messages) {
            return Error{fmt::format("it has more than {} messages", limits::messages)};
        }
        auto message = take_message(rest);
        if (!message) {
            return Error{fmt::format("the packet is cut short in message {}", number)};
        }
        packet.messages.push_back(*std::move(message));
    }
    // Padding may follow, but the end of another message shows that the marker is a false one.
    if (rest.find("\r\0"sv) != std::string_view::npos) {
        return Error{"the packet is damaged: more mail follows its end marker"};
    }
    return packet;
}

std::string pack_message(const PackedMessage& message) {
    std::string bytes;
    put_words(bytes, {type_two, message.origin.node, message.destination.node, message.origin.net,
                      message.destination.net,
                      static_cast<unsigned>(message.attributes & travelling_attributes), 0});
    put_fixed(bytes, message.date.substr(0, date_bytes - 1), date_bytes);
    const auto put_string = [&](std::string_view text, std::size_t most) {
        bytes += before_nul(text).substr(0, most);
        bytes += '\0';
    };
    put_string(message.to, limits::name_bytes);
    put_string(message.from, limits::name_bytes);
    put_string(message.subject, limits::subject_bytes);
    put_string(message.text, std::string::npos);
    return bytes;
}

std::string write_packet(const PacketHeader& header, Time time, std::string_view messages) {
    constexpr unsigned no_product_code = 0xFE;
    const auto& [from, to, password] = header;
    const std::chrono::year_month_day date{utc_day(time)};
    const auto second = static_cast<unsigned>((time - utc_day(time)).count());
    std::string bytes;
    put_words(bytes,
              {from.node, to.node, static_cast<unsigned>(int{date.year()}),
               unsigned{date.month()} - 1, unsigned{date.day()}, second / 3600, second / 60 % 60,
               second % 60, 0, type_two, from.net, to.net, no_product_code});
    put_fixed(bytes, password, limits::password_bytes);
    put_words(bytes, {from.zone, to.zone, 0, 0x0100, 0, 0x0001, from.zone, to.zone, from.point,
                      to.point, 0, 0});
    return bytes.append(messages).append(end_marker);
}

std::string_view messages_of(std::string_view packet) {
    return packet.substr(header_bytes, packet.size() - header_bytes - end_marker.size());
}

std::string append_packet(std::string_view packet, std::string_view addition) {
    std::string_view rest = packet.substr(header_bytes);
    while (!rest.starts_with(end_marker)) {
        take_message(rest).value();
    }
    return std::string{packet.substr(0, packet.size() - rest.size())}.append(
        addition.substr(header_bytes));
}

}  // namespace chesshive::ftn
