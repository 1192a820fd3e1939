#include "modes/duels/terms.hpp"

#include <fmt/core.h>

namespace chesshive::modes::duels {
namespace {

using std::chrono::days;
using std::chrono::minutes;

// Since they first began in 1969.
Duration running_until(const PlayingHours& hours, Time time) {
    const Duration since = time.time_since_epoch() + days{1} - hours.start;
    return since / days{1} * hours.length + std::min<Duration>(since % days{1}, hours.length);
}

}  // namespace

Duration PlayingHours::within(Time from, Time to) const {
    return running_until(*this, to) - running_until(*this, from);
}

Time PlayingHours::after(Time from, Duration running) const {
    const Duration last_second = running_until(*this, from) + running - Duration{1};
    const Time end{days{last_second / length - 1} + start + last_second % length + Duration{1}};
    return std::max(from, end);
}

Terms Terms::read(Words& words) {
    constexpr int minutes_a_day = minutes{days{1}}.count();
    Terms terms{std::chrono::hours{std::max<std::int64_t>(1, words.number(24 * most_days))},
                words.word() == "rated"};
    if (words.has_more()) {
        terms.tournament = words.word();
        terms.hours = {minutes{words.number(minutes_a_day - 1)},
                       minutes{std::max<std::int64_t>(60, words.number(minutes_a_day))}};
    }
    return terms;
}

std::string pace_of(const Terms& terms) {
    const auto hours = static_cast<std::size_t>(terms.allowance.count());
    return hours % 24 == 0 ? counted(hours / 24, "day") : counted(hours, "hour");
}

std::string Terms::text() const {
    return fmt::format("{} {}", allowance.count(), is_rated ? "rated" : "casual") +
           (is_paired()
                ? fmt::format(" {} {} {}", tournament, hours.start.count(), hours.length.count())
                : "");
}

}  // namespace chesshive::modes::duels
