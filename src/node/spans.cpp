#include "node/spans.hpp"

#include <set>

#include "node/upkeep.hpp"

namespace chesshive::node {
namespace {

using hive::Span;
using store::Mark;
using Marks = std::span<const Mark>;

// A span with no more entries than this is sent whole rather than split.
constexpr std::size_t few = 8;
// About a kilobyte of report for each mode.
constexpr std::size_t most_spans = 40;
// More than a sync can hold.
constexpr std::size_t most_from_a_span = 100;

// Takes from the front of the marks those that are stamped at `first` or later.
Marks take_from(Marks& marks, Time first) {
    const auto end =
        std::ranges::partition_point(marks, [&](const Mark& mark) { return mark.time >= first; });
    const Marks taken{marks.begin(), end};
    marks = {end, marks.end()};
    return taken;
}

Span span_of(Marks marks, Time first) {
    Span span{first, static_cast<int>(marks.size())};
    for (const auto& mark : marks) {
        const auto& bytes = mark.id.data;
        span.sum += std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    }
    return span;
}

struct Difference {
    Time first;
    Time end;
    Marks ours;
    std::size_t theirs = 0;
};

std::vector<Difference> differences(Marks marks, const std::vector<Span>& spans) {
    std::vector<Difference> found;
    Time end = Time::max();
    for (const auto& span : spans) {
        const Marks ours = take_from(marks, span.first);
        if (span_of(ours, span.first) != span) {
            found.push_back({span.first, end, ours, static_cast<std::size_t>(span.count)});
        }
        end = span.first;
    }
    return found;
}

using Cuts = std::set<Time, std::greater<>>;

Cuts usual_cuts(Marks marks, Time now) {
    Cuts cuts{Time{}};
    if (!marks.empty()) {
        cuts.insert({std::max(now - tick_interval, Time{}), marks.back().time});
    }
    for (std::size_t count = few; count < marks.size(); count *= 2) {
        cuts.insert(marks[count - 1].time);
    }
    return cuts;
}

void cut_finer(Cuts& cuts, const Difference& difference) {
    const Marks ours = difference.ours;
    if (ours.size() <= few || cuts.size() + few > most_spans) {
        return;
    }
    cuts.insert({difference.first, ours.front().time});
    for (std::size_t piece = 1; piece < few; ++piece) {
        cuts.insert(ours[ours.size() * piece / few].time);
    }
}

// The spans of each mode that both nodes know.
template <class Visit>
void compare_with(const State& state, const hive::Report& report, Visit visit) {
    for (const auto& [mode, spans] : report.modes) {
        if (state.settings.knows(mode)) {
            const auto marks = state.store.entries.marks(mode);
            std::ranges::for_each(differences(marks, spans), visit);
        }
    }
}

}  // namespace

std::map<std::string, std::vector<Span>> own_spans(const State& state) {
    std::vector<hive::Report> heard;
    for (const auto& peer : state.store.peers.all()) {
        if (!peer.answered && (state.is_arbiter() || peer.node == state.pin().arbiter)) {
            heard.push_back(state.store.peers.report(peer.node).value().report);
        }
    }
    std::map<std::string, std::vector<Span>> spans;
    for (const auto& each : state.settings.modes) {
        if (each->is_local()) {
            continue;
        }
        const std::string mode{each->name()};
        const auto marks = state.store.entries.marks(mode);
        Cuts cuts = usual_cuts(marks, state.now);
        for (auto& report : heard) {
            for (const auto& difference : differences(marks, report.modes[mode])) {
                cut_finer(cuts, difference);
            }
        }
        Marks rest = marks;
        for (const Time first : cuts) {
            spans[mode].push_back(span_of(take_from(rest, first), first));
        }
    }
    return spans;
}

std::vector<store::Seq> entries_lacking(const State& state, const hive::Report& report) {
    // By how many must be sent for each one that is lacking, and then the latest first.
    std::multimap<std::pair<std::size_t, Duration>, store::Seq> chosen;
    compare_with(state, report, [&](const Difference& difference) {
        const auto& [first, end, ours, theirs] = difference;
        if (ours.size() < theirs || ours.empty()) {
            return;
        }
        const std::size_t waste = ours.size() / std::max<std::size_t>(1, ours.size() - theirs);
        // One that is catching up holds the latest. Chance sees to any other case in the end.
        const std::size_t start = theirs == 0 || state.random() % 2 == 0 ? theirs : state.random();
        for (std::size_t count = 0; count < std::min(ours.size(), most_from_a_span); ++count) {
            const Mark& mark = ours[(start + count) % ours.size()];
            chosen.emplace(std::pair{waste, state.now - mark.time}, mark.seq);
        }
    });
    std::vector<store::Seq> seqs;
    seqs.reserve(chosen.size());
    for (const auto& each : chosen) {
        seqs.push_back(each.second);
    }
    return seqs;
}

std::vector<store::Seq> recent_entries(const State& state) {
    std::vector<store::Seq> seqs;
    for (const auto& mode : state.settings.modes) {
        for (const auto& mark : state.store.entries.marks(mode->name())) {
            if (std::chrono::abs(state.now - mark.time) <= tick_interval + std::chrono::hours{1}) {
                seqs.push_back(mark.seq);
            }
        }
    }
    return seqs;
}

bool agrees_on(const State& state, const hive::Report& report, const std::string& mode) {
    const auto spans = report.modes.find(mode);
    return spans != report.modes.end() &&
           differences(state.store.entries.marks(mode), spans->second).empty();
}

bool calls_for_an_answer(const State& state, const hive::Report& report, Time heard_at) {
    bool calls = false;
    compare_with(state, report, [&](const Difference& difference) {
        const auto& [first, end, ours, theirs] = difference;
        const bool holds_own = std::ranges::count(ours, state.address(), &Mark::node) > 0;
        const bool is_settled = end <= heard_at - tick_interval;
        calls = calls || ours.size() < theirs || (is_settled && holds_own);
    });
    return calls;
}

}  // namespace chesshive::node
