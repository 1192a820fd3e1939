// chesshive-soak [quick] [SCENARIO|all [FIRST_SEED [COUNT]]]
//
// Runs many seeds of every scenario, or of one, and prints what it measured as a Markdown table.
// `quick` runs one seed of each, on a smaller hive. `chesshive-soak pace` gives that of small
// boards, and `chesshive-soak list` the scenarios' names.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "simulator/regulars.hpp"
#include "simulator/scenarios.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;

// Enough seeds of the usual case to judge "99% of seeds", and few of the slow ones.
int usual_seeds(const Scenario& scenario) {
    if (scenario.name == "polls-5min") {
        return 300;
    }
    if (scenario.name == "duels" || scenario.name == "tournaments" ||
        scenario.name.starts_with("fair-results")) {
        return 1'000;
    }
    if (scenario.name == "forger") {
        return 200;
    }
    const auto& conditions = scenario.conditions;
    const bool is_long = conditions.moves_per_day < 5;  // few moves a day, and so a great many days
    return conditions.nodes > 10 || is_long ? 4 : 25;
}

struct Batch {
    std::vector<Figures> outcomes;
    int failures = 0;
};

Batch run_seeds(const Scenario& scenario, std::uint64_t first, std::uint64_t count,
                std::string_view size) {
    Batch batch;
    std::mutex lock;
    std::atomic<std::uint64_t> next = first;
    const auto work = [&] {
        for (auto seed = next++; seed < first + count; seed = next++) {
            try {
                const auto outcome = simulate(scenario, seed);
                const std::lock_guard held{lock};
                batch.outcomes.push_back(outcome);
            } catch (const std::exception& broken) {
                const std::lock_guard held{lock};
                fmt::print(stderr, "{}. To repeat it: chesshive-soak {}{} {}\n", broken.what(),
                           size, scenario.name, seed);
                ++batch.failures;
            }
        }
    };
    std::vector<std::thread> workers(std::max(1U, std::thread::hardware_concurrency()));
    std::ranges::generate(workers, [&] { return std::thread{work}; });
    std::ranges::for_each(workers, &std::thread::join);
    return batch;
}

void print_row(const Scenario& scenario, const std::vector<Figures>& outcomes) {
    Figures total;
    int deep = 0;
    int slow = 0;
    for (const auto& each : outcomes) {
        total.moves += each.moves;
        total.displaced += each.displaced;
        total.messages_per_day += each.messages_per_day / static_cast<double>(outcomes.size());
        total.deepest_rollback = std::max(total.deepest_rollback, each.deepest_rollback);
        total.live_agreement = std::max(total.live_agreement, each.live_agreement);
        total.full_agreement = std::max(total.full_agreement, each.full_agreement);
        deep += each.deepest_rollback > 6 ? 1 : 0;
        slow += each.live_agreement > 48h ? 1 : 0;
    }
    fmt::print("| {}{} | {} | {:.1f}% | {:.0f} | {} ({}) | {} ({}) | {} |\n", scenario.name,
               scenario.is_weak_spot ? " *" : "", outcomes.size(),
               100.0 * total.displaced / std::max(1, total.moves), total.messages_per_day,
               total.deepest_rollback, deep, total.live_agreement / 1h, slow,
               total.full_agreement / 1h);
    std::fflush(stdout);
}

Scenario shrunk(Scenario scenario) {
    auto& conditions = scenario.conditions;
    conditions.nodes = conditions.nodes > 10 ? 20 : std::min(conditions.nodes, 4);
    conditions.moves_per_day = std::min(conditions.moves_per_day, 12);
    return scenario;
}

void print_pace() {
    constexpr int seeds = 50;
    constexpr int never = 999;
    fmt::print(
        "| Who calls | Days to the first mate: median | Worst | Games finished | Abandoned | Calls "
        "with no move |\n"
        "|---|--:|--:|--:|--:|--:|\n");
    for (const auto& habits : known_habits()) {
        Pace total;
        std::vector<int> days;
        for (int seed = 1; seed <= seeds; ++seed) {
            const Pace pace = pace_of(habits, seed);
            days.push_back(pace.first_end.value_or(never));
            total.finished += pace.finished;
            total.abandoned += pace.abandoned;
            total.calls += pace.calls;
            total.calls_without_a_move += pace.calls_without_a_move;
        }
        std::ranges::sort(days);
        const auto shown = [&](int day) { return day == never ? "over 35" : std::to_string(day); };
        fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {} of {} |\n", habits.name,
                   shown(days[seeds / 2]), shown(days.back()), 1.0 * total.finished / seeds,
                   1.0 * total.abandoned / seeds, total.calls_without_a_move, total.calls);
    }
}

int soak(std::vector<std::string> arguments) {
    if (arguments == std::vector<std::string>{"pace"}) {
        print_pace();
        return 0;
    }
    if (arguments == std::vector<std::string>{"list"}) {
        for (const auto& scenario : scenarios()) {
            fmt::print("{}\n", scenario.name);
        }
        return 0;
    }
    const bool is_quick = std::erase(arguments, "quick") > 0;
    const auto number = [&](std::size_t index, std::uint64_t otherwise) {
        return index < arguments.size() ? std::stoull(arguments[index]) : otherwise;
    };
    fmt::print(
        "| Scenario | Seeds | Displaced | Messages a day | Deepest rollback (seeds over 6) "
        "| Hours to equal boards (seeds over 48) | Hours to equal archives |\n"
        "|---|--:|--:|--:|--:|--:|--:|\n");
    std::size_t passed = 0;
    int failed = 0;
    for (const auto& scenario : scenarios()) {
        if (!arguments.empty() && arguments[0] != scenario.name && arguments[0] != "all") {
            continue;
        }
        const auto seeds = number(2, is_quick || arguments.size() > 1 ? 1 : usual_seeds(scenario));
        const auto batch = run_seeds(is_quick ? shrunk(scenario) : scenario, number(1, 1), seeds,
                                     is_quick ? "quick " : "");
        print_row(scenario, batch.outcomes);
        passed += batch.outcomes.size();
        failed += batch.failures;
    }
    fmt::print("\n{} seeds passed, {} failed.\n", passed, failed);
    return failed == 0 && passed > 0 ? 0 : 1;
}

}  // namespace
}  // namespace chesshive::sim

int main(int count, char** arguments) {
    try {
        return chesshive::sim::soak({arguments + 1, arguments + count});
    } catch (const std::exception&) {
        std::fputs("usage: chesshive-soak [quick] [SCENARIO|all [FIRST_SEED [COUNT]]]\n", stderr);
        return 2;
    }
}
