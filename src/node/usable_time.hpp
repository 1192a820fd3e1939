// The time in which people could act: the one measure of every deadline that decides something.
// Each node adds it up from run to run, so no stamp, outage or wrong clock has a say in it.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::node {

enum class Standstill { Paused, MailFailing, CatchingUp };

// Why no time counts just now, if none does.
std::optional<Standstill> standstill(const ReadTransaction& state);
void set_paused(WriteTransaction& update, bool is_paused);

// For a new home, or for one of an earlier release that last ran then. Little of the time that its
// upgrade has taken will count.
void start_counting(WriteTransaction& update);
void continue_counting(store::Slots slots, Time last);
// At the start of each run, counts the step from the one before.
void count_time(WriteTransaction& update);

// All that has counted so far. Only the difference between two readings has a meaning.
Duration usable_time(const ReadTransaction& state);
// What the latest run counted, and the most that a run may: twice the usual interval.
Duration last_step(const ReadTransaction& state);
Duration longest_step(const ReadTransaction& state);

// Whether the latest run counted another time than its clock showed, which moves every deadline.
bool have_deadlines_moved(const ReadTransaction& state);

// The latest date that two runs in a row have both reached.
Time agreed_time(const ReadTransaction& state);

// Notes a packet for the uplink, so that later runs can tell whether mail leaves.
void watch_packet(store::Slots& slots, std::uint32_t serial);
// Whether the mail of the run that had this reading has left the node.
bool has_mail_left(const ReadTransaction& state, Duration reading);

struct Timer {
    std::string_view kind;
    std::string subject;
    std::string token{};  // with another one, it starts again
};

// How long it has run. The second starts it if it must.
std::optional<Duration> read_timer(const ReadTransaction& state, const Timer& timer);
Duration run_timer(WriteTransaction& update, const Timer& timer);
void stop_timer(WriteTransaction& update, const Timer& timer);
// The subjects of those that have run so long.
std::vector<std::string> timers_past(const ReadTransaction& state, std::string_view kind,
                                     Duration wait);

// Whether a date may be acted on. Time that was lost just before it is made up first, up to a day.
// It must be asked in every run, from when the date is set.
bool has_come(WriteTransaction& update, const Timer& timer, Time date);

}  // namespace chesshive::node
