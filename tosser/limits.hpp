// How much mail is read at once. Each limit is far above what real tossers send.
#pragma once

#include <cstddef>

namespace chesshive::ftn::limits {

// A packet or a bundle as it lies in the inbound. Tossers start a new packet at about 250 KB.
constexpr std::size_t file_bytes = std::size_t{16} << 20;

// All the packets of one bundle, unpacked.
constexpr std::size_t unpacked_bytes = std::size_t{16} << 20;
constexpr int bundle_entries = 1'000;

// In one file. The shortest real messages could hardly be more.
constexpr std::size_t messages = 100'000;

// One message's text. Gates split mail at a sixteenth of this.
constexpr std::size_t message_bytes = std::size_t{256} << 10;

// Fields of a packet, without their terminators (FTS-0001).
constexpr std::size_t password_bytes = 8;
constexpr std::size_t name_bytes = 35;
constexpr std::size_t subject_bytes = 71;

// The origin line, SEEN-BY and PATH (FSC-0074).
constexpr std::size_t line_bytes = 79;

}  // namespace chesshive::ftn::limits
