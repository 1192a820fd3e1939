#include "node/local_time.hpp"

#include <date/tz.h>

#include <algorithm>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace chesshive::node {
namespace {

const date::time_zone& locate(const std::string& zone) {
    try {
        return *date::locate_zone(zone);
    } catch (const std::runtime_error&) {
        throw Failure{ExitCode::Config, "the system knows no time zone " + zone};
    }
}

}  // namespace

// Where a clock change skips or repeats midnight, the day starts at its first instant.
LocalDay local_day(const std::string& zone, Time time) {
    const auto& rules = locate(zone);
    const auto day = date::floor<date::days>(rules.to_local(time));
    return {rules.to_sys(day, date::choose::earliest),
            rules.to_sys(day + date::days{1}, date::choose::earliest)};
}

std::string format_local(const std::string& zone, Time time) {
    const auto info = locate(zone).get_info(time);
    const std::string wall = format_time(time + info.offset);
    return wall.substr(0, 10) + ' ' + wall.substr(11, 5) + ' ' + info.abbrev;
}

bool is_zone(const std::string& name) {
    return std::ranges::binary_search(date::get_tzdb().zones, name, {}, &date::time_zone::name);
}

// The library reads the whole list of zones, which an exact name spares.
std::optional<std::string> find_zone(const std::string& name) {
    std::error_code unreadable;
    if (!name.empty() && name.front() >= 'A' && name.front() <= 'Z' &&
        name.find('.') == std::string::npos &&
        is_regular_file(Path{"/usr/share/zoneinfo"} / name, unreadable)) {
        return name;
    }
    for (const auto& zone : date::get_tzdb().zones) {
        if (equal_ignoring_case(zone.name(), name)) {
            return zone.name();
        }
    }
    return std::nullopt;
}

std::string system_zone() {
    return date::current_zone()->name();
}

}  // namespace chesshive::node
