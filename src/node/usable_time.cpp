#include "node/usable_time.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "node/sync/catching_up.hpp"

namespace chesshive::node {
namespace {

using namespace std::chrono_literals;
using store::Slot;

constexpr Slot<Time> last_run{"time.last_run"};
constexpr Slot<Time> run_before{"time.run_before"};
constexpr Slot<Duration> total_counted{"time.total"};
constexpr Slot<Duration> last_counted{"time.last_step"};
constexpr Slot<Duration> most_counted{"time.longest_step"};
constexpr Slot<std::string> recent_gaps{"time.gaps"};
// From the last run that came by the schedule to the last one of any kind.
constexpr Slot<Duration> off_schedule{"time.off_schedule"};
constexpr Slot<bool> mail_failing{"time.mail_failing"};

// The oldest packet that the uplink has not taken, or 0; when it was packed; and its wait since.
constexpr Slot<std::uint32_t> unsent_packet{"time.unsent_packet"};
constexpr Slot<Duration> unsent_since{"time.unsent_since"};
constexpr Slot<Duration> unsent_for{"time.unsent_for"};
// The longest wait of those that it has lately taken. It fades within a week.
constexpr Slot<Duration> usual_wait{"time.usual_wait"};
// When the first that it took was packed, and whether it has taken one of a day later. Some nodes
// have no mailer at all, and are played in the door and on the pages.
constexpr Slot<Duration> first_taken{"time.first_taken"};
constexpr Slot<bool> mail_is_carried{"time.mail_is_carried"};

constexpr std::size_t gaps_kept = 16;
// Runs that are closer together were started by hand.
constexpr Duration shortest_gap = 1min;
// It is also assumed of a node until that has shown another.
constexpr Duration longest_interval = 24h;
// An uplink may call only once a day.
constexpr Duration longest_unsent = 25h;

// The third longest of the latest gaps. Two outages do not raise it, and runs that come in bursts
// do not lower it. Until there are three, it is the shortest.
Duration usual_interval(std::vector<std::int64_t> gaps) {
    std::ranges::sort(gaps, std::greater{});
    return Duration{gaps.at(std::min<std::size_t>(2, gaps.size() - 1))};
}

// A clock that goes back shows that the gap before was none.
void note_gap(store::Slots& slots, Duration gap) {
    const std::string text = slots.get(recent_gaps).value_or("");
    std::vector<std::int64_t> gaps;
    for (const auto word : words(text)) {
        gaps.push_back(parse_number<std::int64_t>(word).value());
    }
    if (gap > 0s) {
        gaps.insert(gaps.begin(), std::min(gap, longest_interval).count());
    } else if (!gaps.empty()) {
        gaps.erase(gaps.begin());
    }
    gaps.resize(std::min(gaps.size(), gaps_kept));
    slots.set(recent_gaps, fmt::to_string(fmt::join(gaps, " ")));
    slots.set(most_counted, 2 * (gaps.empty() ? longest_interval : usual_interval(gaps)));
}

Duration step_until_now(const ReadTransaction& state) {
    const Duration gap = state.now - state.store.slots.get(last_run).value_or(state.now);
    return std::clamp<Duration>(gap, 0s, longest_step(state));
}

bool is_outbox_stuck(WriteTransaction& update, Duration step) {
    auto& slots = update.store.slots;
    const auto& links = update.settings.links.all;
    const auto packet = slots.get(unsent_packet).value_or(0);
    const Duration usual = std::max<Duration>(slots.get(usual_wait).value_or(0s) - step / 7, 0s);
    slots.set(usual_wait, usual);
    if (packet == 0) {
        return false;
    }
    if (links.empty() || !update.node.mailbox.is_unsent(links.front().address, packet)) {
        slots.set(unsent_packet, 0);
        slots.set(usual_wait, std::clamp(slots.get(unsent_for).value(), usual, longest_unsent));
        const Duration reading = slots.get(unsent_since).value();
        const Duration first = slots.get(first_taken).value_or(reading);
        slots.set(first_taken, first);
        slots.set(mail_is_carried, reading - first >= 24h);
        return false;
    }
    const Duration waited = slots.get(unsent_for).value_or(0s) + step;
    slots.set(unsent_for, waited);
    return waited > std::min(2 * usual + 1h, longest_unsent) && slots.get(mail_is_carried) == true;
}

std::optional<Duration> start_of(const ReadTransaction& state, const Timer& timer) {
    return state.store.database.first<Duration>(
        "SELECT start FROM timers WHERE kind = ? AND subject = ? AND token = ?", timer.kind,
        timer.subject, timer.token);
}

void set_start(WriteTransaction& update, const Timer& timer, Duration reading) {
    update.store.database.run("REPLACE INTO timers VALUES (?, ?, ?, ?)", timer.kind, timer.subject,
                              timer.token, reading);
}

}  // namespace

std::optional<Standstill> standstill(const ReadTransaction& state) {
    if (state.store.slots.get(store::slot::paused) == true) {
        return Standstill::Paused;
    }
    if (state.store.slots.get(mail_failing) == true) {
        return Standstill::MailFailing;
    }
    return is_catching_up(state) ? std::optional{Standstill::CatchingUp} : std::nullopt;
}

void set_paused(WriteTransaction& update, bool is_paused) {
    for (const auto* const mode : update.modes()) {
        mode->before_pause_changes(update);
    }
    auto& slots = update.store.slots;
    slots.set(total_counted, usable_time(update));
    slots.set(last_run, update.now);
    slots.set(store::slot::paused, is_paused);
}

void start_counting(WriteTransaction& update) {
    update.store.slots.set(last_run, update.now);
}

void continue_counting(store::Slots slots, Time last) {
    slots.set(last_run, std::max(last, slots.get(last_run).value_or(last)));
    slots.set(most_counted, 2h);
}

void count_time(WriteTransaction& update) {
    auto& slots = update.store.slots;
    const auto before = slots.get(last_run);
    const Duration gap =
        update.now - before.value_or(update.now) + slots.get(off_schedule).value_or(0s);
    const bool is_on_schedule = update.node.is_on_schedule;
    slots.set(off_schedule, is_on_schedule ? 0s : gap);
    if (is_on_schedule && slots.get(run_before) && std::chrono::abs(gap) >= shortest_gap) {
        note_gap(slots, gap);
    }
    const Duration step = step_until_now(update);
    const bool is_failing = is_outbox_stuck(update, step) || update.node.has_poll_failed;
    slots.set(mail_failing, is_failing);
    const Duration counted = standstill(update) ? 0s : step;
    slots.set(total_counted, slots.get(total_counted).value_or(0s) + counted);
    slots.set(last_counted, counted);
    slots.set(run_before, before.value_or(Time{}));
    slots.set(last_run, update.now);
    review_catching_up(update, is_failing ? 0s : step);
}

Duration usable_time(const ReadTransaction& state) {
    const Duration since_the_run = step_until_now(state);
    return state.store.slots.get(total_counted).value_or(0s) +
           (since_the_run == 0s || standstill(state) ? 0s : since_the_run);
}

Duration last_step(const ReadTransaction& state) {
    return state.store.slots.get(last_counted).value_or(0s);
}

Duration longest_step(const ReadTransaction& state) {
    return state.store.slots.get(most_counted).value_or(2 * longest_interval);
}

bool have_deadlines_moved(const ReadTransaction& state) {
    const auto& slots = state.store.slots;
    return slots.get(run_before).value_or(Time{}) + last_step(state) != slots.get(last_run);
}

Time agreed_time(const ReadTransaction& state) {
    return std::min(state.now, state.store.slots.get(run_before).value_or(Time{}));
}

void watch_packet(store::Slots& slots, std::uint32_t serial) {
    if (slots.get(unsent_packet).value_or(0) == 0) {
        slots.set(unsent_packet, serial);
        slots.set(unsent_since, slots.get(total_counted).value_or(0s));
        slots.set(unsent_for, 0s);
    }
}

bool has_mail_left(const ReadTransaction& state, Duration reading) {
    const auto& slots = state.store.slots;
    return slots.get(mail_is_carried) != true || slots.get(unsent_packet) == 0U ||
           slots.get(unsent_since) > reading;
}

std::optional<Duration> read_timer(const ReadTransaction& state, const Timer& timer) {
    const auto start = start_of(state, timer);
    return start ? std::optional{std::max<Duration>(usable_time(state) - *start, 0s)}
                 : std::nullopt;
}

Duration run_timer(WriteTransaction& update, const Timer& timer) {
    const auto waited = read_timer(update, timer);
    if (!waited) {
        set_start(update, timer, usable_time(update));
    }
    return waited.value_or(0s);
}

void stop_timer(WriteTransaction& update, const Timer& timer) {
    update.store.database.run("DELETE FROM timers WHERE kind = ? AND subject = ?", timer.kind,
                              timer.subject);
}

std::vector<std::string> timers_past(const ReadTransaction& state, std::string_view kind,
                                     Duration wait) {
    return state.store.database.column<std::string>(
        "SELECT subject FROM timers WHERE kind = ? AND start <= ?", kind,
        usable_time(state) - wait);
}

// The timer's start is the reading at which the date is expected. A date that is suddenly a month
// past has more likely met a wrong clock than an outage, so then all of its wait is owed.
bool has_come(WriteTransaction& update, const Timer& timer, Time date) {
    const Duration reading = usable_time(update);
    const Duration overdue = update.now - date;
    const Duration most_owed = overdue > std::chrono::days{30} ? overdue : 24h;
    const Duration owed = std::min(start_of(update, timer).value_or(reading) - reading, most_owed);
    const Duration left = std::max(-overdue, owed);
    set_start(update, timer, reading + left);
    return left <= 0s && agreed_time(update) >= date && !standstill(update);
}

}  // namespace chesshive::node
