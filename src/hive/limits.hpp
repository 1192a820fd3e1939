// The limits of the wire format. Every node must refuse the same events, so none may ever change.
#pragma once

#include <cstddef>
#include <cstdint>

namespace chesshive::hive::limits {

// A message body stays under the size at which gates and old tossers split or cut mail.
constexpr std::size_t body_bytes = 16'000;
constexpr std::size_t line_columns = 79;

// A part's share of a larger event: this fills a body once it is written in base64.
constexpr std::size_t part_bytes = 10'000;

// Enough for a seal of the longest legal game, with another player on every ply.
constexpr int parts = 1'024;

// For a move, or a player's entry. Several times a real one, yet small enough that a padded one
// cannot crowd out a sync.
constexpr std::size_t move_bytes = 4'000;

constexpr int json_depth = 16;
// A sync holds events two levels down, and must be able to relay any that is allowed.
constexpr int sync_depth = json_depth + 2;

// The largest integer that every JSON reader holds exactly.
constexpr std::int64_t json_integer = (std::int64_t{1} << 53) - 1;

constexpr std::int64_t game_number = 2'000'000'000;

// The fifty-move rule ends every game before ply 11,800.
constexpr int plies = 12'000;

constexpr int boards = 100;

// A packet's 35 characters, in any script.
constexpr std::size_t name_bytes = 128;

// 9999-12-31T23:59:59Z
constexpr std::int64_t unix_time = 253'402'300'799;

}  // namespace chesshive::hive::limits
