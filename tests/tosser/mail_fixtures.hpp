// Mail for the tosser's tests.
#pragma once

#include "tosser/compose.hpp"

namespace chesshive::ftn {

inline Address at(std::string_view text) {
    return Address::parse(text).value();
}

inline Time noon() {
    return parse_time("2026-02-05T12:34:56Z").value();
}

inline PackedMessage packed(std::string text) {
    return {{0, 4, 158}, {0, 1, 5}, 0,    "05 Feb 26  12:34:56",
            "ChessHive", "Ann",     "Hi", std::move(text)};
}

inline PacketHeader hop() {
    return {at("999:1/100"), at("999:1/5"), "SECRET"};
}

inline std::string packet_of(const std::string& text) {
    return write_packet(hop(), noon(), pack_message(packed(text)));
}

inline Message read(const PackedMessage& message) {
    return read_message(message, hop(), Charset::cp437());
}

}  // namespace chesshive::ftn
