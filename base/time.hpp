// Instants and UTC days, and their one written form (RFC 3339).
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace chesshive {

using Time = std::chrono::sys_seconds;
using Day = std::chrono::sys_days;
using Duration = std::chrono::seconds;
// For the clocks of live games. All else counts whole seconds.
using Milliseconds = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Milliseconds>;

inline Day utc_day(Time time) {
    return std::chrono::floor<std::chrono::days>(time);
}

// 2026-02-05T14:23:00Z
std::string format_time(Time time);

// 2026-02-05
std::string format_day(Day day);

// Reads YYYY-MM-DDThh:mm:ss, an optional fraction (dropped), then Z, +hh:mm or -hh:mm. The instant
// must fall in the years 1970 to 9999. This grammar is part of the wire format.
std::optional<Time> parse_time(std::string_view text);

}  // namespace chesshive
