#include "base/time.hpp"

#include <algorithm>

#include <fmt/compile.h>

#include "base/text.hpp"

namespace chesshive {
namespace {

using namespace std::chrono;

// In a shape, `0` stands for any digit.
bool has_shape(std::string_view text, std::string_view shape) {
    return std::ranges::equal(
        text, shape, [](char c, char wanted) { return wanted == '0' ? is_digit(c) : c == wanted; });
}

unsigned number_at(std::string_view text, std::size_t offset, std::size_t length) {
    return parse_number<unsigned>(text.substr(offset, length)).value_or(0);
}

std::optional<Duration> parse_offset(std::string_view text) {
    if (text.starts_with('.')) {
        const auto end = text.find_first_not_of("0123456789", 1);
        if (end == 1 || end == std::string_view::npos) {
            return std::nullopt;
        }
        text.remove_prefix(end);
    }
    if (text == "Z") {
        return Duration{0};
    }
    if (!has_shape(text, "+00:00") && !has_shape(text, "-00:00")) {
        return std::nullopt;
    }
    const hours hour{number_at(text, 1, 2)};
    const minutes minute{number_at(text, 4, 2)};
    if (hour > 23h || minute > 59min) {
        return std::nullopt;
    }
    return text[0] == '-' ? -(hour + minute) : hour + minute;
}

}  // namespace

std::string format_day(Day day) {
    const year_month_day date{day};
    return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}"), int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()});
}

std::string format_time(Time time) {
    const hh_mm_ss clock{time - utc_day(time)};
    return fmt::format(FMT_COMPILE("{}T{:02}:{:02}:{:02}Z"), format_day(utc_day(time)),
                       clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::optional<Time> parse_time(std::string_view text) {
    constexpr std::string_view shape = "0000-00-00T00:00:00";
    if (!has_shape(text.substr(0, shape.size()), shape)) {
        return std::nullopt;
    }
    const year_month_day date{year{static_cast<int>(number_at(text, 0, 4))},
                              month{number_at(text, 5, 2)}, day{number_at(text, 8, 2)}};
    const hours hour{number_at(text, 11, 2)};
    const minutes minute{number_at(text, 14, 2)};
    const seconds second{number_at(text, 17, 2)};
    const auto offset = parse_offset(text.substr(shape.size()));
    if (!date.ok() || hour > 23h || minute > 59min || second > 59s || !offset) {
        return std::nullopt;
    }
    const Time time = Day{date} + hour + minute + second - *offset;
    if (time < Time{} || time >= Day{year{10000} / January / 1}) {
        return std::nullopt;
    }
    return time;
}

}  // namespace chesshive
