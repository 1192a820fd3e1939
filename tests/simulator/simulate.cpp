// Tells a scenario's story, heals the network, and measures how the hive comes back together.
#include <algorithm>

#include "node/audit.hpp"
#include "simulator/crowd.hpp"
#include "simulator/scenarios.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_to_agree = std::chrono::days{21};

template <class Read>
bool all_agree(World& world, Read read) {
    std::optional<std::string> first;
    return std::ranges::all_of(world.stations, [&](Station& station) {
        if (station.is_down) {
            return true;
        }
        const std::optional<std::string> text = read(station);
        first = first ? first : text;
        return !text || text == first;
    });
}

template <class Read>
std::string first_difference(World& world, Read read) {
    constexpr std::size_t context = 150;
    std::set<std::string> texts;
    for (auto& station : world.stations) {
        if (const std::optional<std::string> text =
                station.is_down ? std::nullopt : std::optional<std::string>{read(station)}) {
            texts.insert(*text);
        }
    }
    const std::string& one = *texts.begin();
    const std::string& other = *texts.rbegin();
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
    const auto from = at - std::min(at, context);
    return one.substr(from, 2 * context) + "\nagainst\n" + other.substr(from, 2 * context);
}

template <class Read>
Duration await_agreement(World& world, Time since, Read read) {
    while (!all_agree(world, read)) {
        if (world.now - since > time_to_agree) {
            throw std::runtime_error{"the nodes never agree: " + first_difference(world, read)};
        }
        world.pass(1h);
    }
    return world.now - since;
}

Figures heal(World& world, Time start) {
    Figures outcome;
    const Time last_fault = world.now;
    outcome.messages_per_day =
        world.hub.echo_messages * 24.0 / static_cast<double>((last_fault - start) / 1h);
    world.conditions.moves_per_day = 0;
    world.conditions.commands_per_day = 0;
    world.conditions.kills = 0;
    world.hub.faults = {};
    outcome.live_agreement =
        await_agreement(world, last_fault, [](Station& each) { return each.boards(); });
    // Only the arbiter's modes are repaired, so those who know just the same must agree on them.
    await_agreement(world, last_fault, [&](Station& each) {
        const bool is_alike =
            std::ranges::equal(each.settings.modes, world.arbiter().settings.modes, {},
                               &node::Mode::name, &node::Mode::name);
        return is_alike && !each.settings.modes.empty() ? std::optional{modes_as_seen_at(each)}
                                                        : std::nullopt;
    });
    outcome.full_agreement = await_agreement(
        world, last_fault, [&](Station& each) { return each.history(utc_day(last_fault)); });
    // Whoever knows a kind of game must come to hold its ballots, whatever else it knows.
    await_agreement(world, last_fault, [&](Station& each) {
        return std::to_string(static_cast<int>(world.referee.lacks_a_ballot(each)));
    });
    world.exchange();

    Station* witness = nullptr;
    for (auto& station : world.stations) {
        if (!station.is_down) {
            world.referee.check_outcome(station);
            witness = &station;
        }
    }
    if (const auto audit = node::audit(witness->node);
        !audit.false_events.empty() || !audit.wrong_state.empty()) {
        throw std::runtime_error{"a rebuild gives another state"};
    }
    outcome.moves = world.referee.moves();
    outcome.displaced = world.referee.displaced(*witness);
    outcome.deepest_rollback = world.referee.deepest_rollback();
    return outcome;
}

}  // namespace

Figures simulate(const Scenario& scenario, std::uint64_t seed) {
    World world{scenario.conditions, seed};
    const Time start = world.now;
    scenario.story(world);
    return heal(world, start);
}

}  // namespace chesshive::sim
