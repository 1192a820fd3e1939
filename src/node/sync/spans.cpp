#include "node/sync/spans.hpp"

#include <set>

#include "node/sync/upkeep.hpp"

namespace chesshive::node {
namespace {

using hive::Span;

// A span with no more entries than this is sent whole rather than split.
constexpr int few = 8;
// About a kilobyte of report for each mode.
constexpr std::size_t most_spans = 40;
// More than a sync can hold.
constexpr int most_from_a_span = 100;
// More than all the messages of a sync can hold.
constexpr int most_recent = 200;

// One mode's entries at this node, each with a rank. The latest has 0.
struct Ranking {
    Span since(Time first) const { return entries.timeline().since(mode, first); }
    Time time_at(int rank) const { return entries.timeline().at(mode, rank).time; }

    const store::Entries& entries;
    std::string_view mode;
};

// Cuts spans from a ranking, the latest first.
class Cutter {
public:
    explicit Cutter(Ranking ranking) : ranking_(ranking) {}

    int taken() const { return taken_.count; }

    Span take_from(Time first) {
        const Span before = taken_;
        taken_ = first < before.first ? ranking_.since(first) : before;
        return {first, taken_.count - before.count, taken_.sum - before.sum};
    }

private:
    Ranking ranking_;
    Span taken_{Time::max()};
};

struct Difference {
    Time first;
    Time end;
    int rank = 0;  // of the latest of ours
    int ours = 0;
    int theirs = 0;
};

std::vector<Difference> differences(Ranking ranking, const std::vector<Span>& spans) {
    std::vector<Difference> found;
    Cutter cutter{ranking};
    Time end = Time::max();
    for (const auto& span : spans) {
        const int rank = cutter.taken();
        if (const Span ours = cutter.take_from(span.first); ours != span) {
            found.push_back({span.first, end, rank, ours.count, span.count});
        }
        end = span.first;
    }
    return found;
}

using Cuts = std::set<Time, std::greater<>>;

Cuts usual_cuts(Ranking ranking, Time now) {
    Cuts cuts{Time{}};
    const int all = ranking.since(Time{}).count;
    if (all > 0) {
        cuts.insert({std::max(now - tick_interval, Time{}), ranking.time_at(all - 1)});
    }
    for (int count = few; count < all; count *= 2) {
        cuts.insert(ranking.time_at(count - 1));
    }
    return cuts;
}

// The span is set apart even if we hold little of it. Left within a longer one, it would be
// answered with what we have already, and that may fill every sync.
void cut_finer(Cuts& cuts, Ranking ranking, const Difference& difference) {
    if (cuts.size() + few + 2 > most_spans) {
        return;
    }
    cuts.insert(difference.first);
    if (difference.end != Time::max()) {
        cuts.insert(difference.end);
    }
    for (int piece = 0; piece < few && difference.ours > few; ++piece) {
        cuts.insert(ranking.time_at(difference.rank + difference.ours * piece / few));
    }
}

// The spans of each mode that both nodes know.
template <class Visit>
void compare_with(const ReadTransaction& state, const hive::Report& report, Visit visit) {
    for (const auto& [mode, spans] : report.modes) {
        if (state.settings.knows(mode)) {
            for (const auto& difference : differences({state.store.entries, mode}, spans)) {
                visit(mode, difference);
            }
        }
    }
}

// Some of a span's entries, which go on from its latest once they reach its earliest.
std::vector<store::Mark> marks_from(const ReadTransaction& state, std::string_view mode,
                                    const Difference& span, int start) {
    const int count = std::min(span.ours, most_from_a_span);
    const auto& entries = state.store.entries;
    auto marks = entries.marks(mode, span.rank + start, std::min(count, span.ours - start));
    std::ranges::copy(entries.marks(mode, span.rank, count - static_cast<int>(marks.size())),
                      std::back_inserter(marks));
    return marks;
}

}  // namespace

std::map<std::string, std::vector<Span>> own_spans(const ReadTransaction& state) {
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
        const Ranking ranking{state.store.entries, mode};
        Cuts cuts = usual_cuts(ranking, state.now);
        for (auto& report : heard) {
            for (const auto& difference : differences(ranking, report.modes[mode])) {
                cut_finer(cuts, ranking, difference);
            }
        }
        Cutter cutter{ranking};
        for (const Time first : cuts) {
            spans[mode].push_back(cutter.take_from(first));
        }
    }
    return spans;
}

std::vector<store::Seq> entries_lacking(const ReadTransaction& state, const hive::Report& report) {
    // By how many must be sent for each one that is lacking, and then the latest first.
    std::multimap<std::pair<int, Duration>, store::Seq> chosen;
    compare_with(state, report, [&](const std::string& mode, const Difference& difference) {
        const auto& [first, end, rank, ours, theirs] = difference;
        if (ours < theirs || ours == 0) {
            return;
        }
        const int waste = ours / std::max(1, ours - theirs);
        // One that is catching up holds the latest. Chance sees to any other case in the end.
        const std::uint64_t start =
            theirs == 0 || state.random() % 2 == 0 ? theirs : state.random();
        for (const auto& mark :
             marks_from(state, mode, difference, static_cast<int>(start % ours))) {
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

std::vector<store::Seq> recent_entries(const ReadTransaction& state) {
    constexpr Duration recent = tick_interval + std::chrono::hours{1};
    std::vector<store::Seq> seqs;
    for (const auto& mode : state.settings.modes) {
        Cutter cutter{{state.store.entries, mode->name()}};
        const int ahead = cutter.take_from(state.now + recent + Duration{1}).count;
        const int count = std::min(cutter.take_from(state.now - recent).count, most_recent);
        for (const auto& mark : state.store.entries.marks(mode->name(), ahead, count)) {
            seqs.push_back(mark.seq);
        }
    }
    return seqs;
}

bool agrees_on(const ReadTransaction& state, const hive::Report& report, const std::string& mode) {
    const auto spans = report.modes.find(mode);
    return spans != report.modes.end() &&
           differences({state.store.entries, mode}, spans->second).empty();
}

bool is_behind(const ReadTransaction& state, const hive::Report& report, const std::string& mode) {
    const auto spans = report.modes.find(mode);
    return spans != report.modes.end() &&
           std::ranges::any_of(differences({state.store.entries, mode}, spans->second),
                               [](const Difference& each) { return each.ours <= each.theirs; });
}

bool calls_for_an_answer(const ReadTransaction& state, const hive::Report& report, Time heard_at) {
    bool calls = false;
    compare_with(state, report, [&](const std::string& mode, const Difference& difference) {
        const auto& [first, end, rank, ours, theirs] = difference;
        const bool is_settled = end <= heard_at - tick_interval;
        calls = calls || ours < theirs ||
                (is_settled && state.store.entries.has_any_from(state.address(), mode, first, end));
    });
    return calls;
}

}  // namespace chesshive::node
