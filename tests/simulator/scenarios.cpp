#include "simulator/scenarios.hpp"

#include <fmt/format.h>

#include "engine/notation.hpp"
#include "modes/all/modes.hpp"
#include "modes/duels/ratings.hpp"
#include "node/sync/membership.hpp"
#include "simulator/duellists.hpp"
#include "simulator/economy.hpp"
#include "simulator/fairness.hpp"
#include "simulator/forger.hpp"
#include "simulator/forgery.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;
using Way = Conditions::Way;
using std::chrono::days;

void expect(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error{"it is not true that " + what};
    }
}

template <int Days>
void usual_play(World& world) {
    world.pass(days{Days});
}

// Two days of play, the fault for ten, and two more once it is mended.
template <class Fault>
void outage(World& world, Station& station, Fault set_fault) {
    world.pass(days{2});
    station.is_healthy = false;
    set_fault(true);
    world.pass(days{10});
    set_fault(false);
    world.pass(days{2});
}

constexpr int the_arbiter = 0;
constexpr int a_member = 1;
enum class Mail { Held, Purged };

// Its players go on playing all the while.
template <int Index, Mail Fate>
void cut_off(World& world) {
    Station& station = world[Index];
    outage(world, station, [&](bool faulty) {
        station.can_send = station.can_receive = !faulty;
        if (Fate == Mail::Purged) {
            world.hub.purge(station);
        }
    });
}

void arbiter_down(World& world) {
    outage(world, world.arbiter(), [&](bool faulty) { world.arbiter().is_down = faulty; });
}

void arbiter_mute(World& world) {
    outage(world, world.arbiter(), [&](bool faulty) { world.arbiter().can_send = !faulty; });
}

void arbiter_gone(World& world) {
    world.pass(days{2});
    world.arbiter().is_down = true;
    world.pass(days{8});
}

template <int Index, int DaysAhead>
void wrong_clock(World& world) {
    Station& station = world[Index];
    outage(world, station, [&](bool faulty) { station.skew = days{faulty ? DaysAhead : 0}; });
}
constexpr int back_to_1970 = -20'486;

template <int Index>
void restored_backup(World& world) {
    Station& station = world[Index];
    station.is_healthy = false;
    world.pass(days{2});
    store::Store backup{":memory:", store::Database::Open::Create};
    station.store.database.copy_to(backup.database);
    const Time backed_up = world.now;
    world.pass(days{4});
    backup.database.copy_to(station.store.database);
    world.referee.record_restored(station, backed_up);
    world.pass(days{3});
}

void backdater(World& world) {
    world[a_member].skew = -3h;
    world.pass(days{7});
}

void long_absence(World& world) {
    Station& station = world[a_member];
    world.pass(days{2});
    station.is_healthy = false;
    station.is_down = true;
    for (int day = 0; day < 300; ++day) {
        world.pass(days{1});
        world.hub.purge(station);
    }
    station.is_down = false;
    world.pass(days{1});
}

template <bool WithArbiter>
void partition(World& world) {
    world.pass(days{2});
    Station& one = world[WithArbiter ? the_arbiter : 2];
    Station& other = world[a_member];
    one.is_healthy = other.is_healthy = false;
    one.side = other.side = 1;
    world.pass(days{5});
    one.side = other.side = 0;
    world.pass(days{2});
}

void expulsion(World& world) {
    world.pass(days{4});
    Station& station = world[a_member];
    expect(static_cast<bool>(world.arbiter().change(
               [&](node::WriteTransaction& update) { return expel(update, station.address()); })),
           "the arbiter can expel");
    world.pass(days{3});
    expect(!node::ReadTransaction{station.node}.is_member(), "an expelled node learns of it");
    station.is_down = true;
}

void rotation(World& world) {
    world.pass(days{2});
    Station& station = world[a_member];
    station.keys.add(station.node.draw<hive::Seed>());
    const auto admit = [&](node::WriteTransaction& update) {
        return node::admit(update, station.address(),
                           fingerprint(station.keys.newest().public_key()));
    };
    for (int day = 0; !world.arbiter().change(admit); ++day) {
        expect(day < 7, "a new key reaches the arbiter");
        world.pass(days{1});
    }
    world.pass(days{3});
    expect(has_newest_key_listed(node::ReadTransaction{station.node}), "the new key is listed");
}

// The sysops pin the new key over the next two days, while play goes on.
void succession(World& world) {
    world.pass(days{3});
    world.arbiter().is_down = true;
    world.pass(days{2});
    Station& heir = world[a_member];
    expect(static_cast<bool>(heir.change(node::take_over)), "a member can take over");
    for (std::size_t index = 2; index < world.stations.size(); ++index) {
        world.pass(Duration{days{2}} / std::ssize(world.stations));
        expect(static_cast<bool>(world[index].change([&](node::WriteTransaction& update) {
                   return pin_arbiter(update, heir.invite());
               })),
               "a member can pin the heir");
    }
    world.pass(days{3});
    expect(world.now - *heir.store.slots.get(store::slot::last_advance) < days{2},
           "the heir seals");
}

void newcomer(World& world) {
    world.pass(days{730});
    world.hub.faults = {};
    Station& station = world.add_station();
    world.pass(3h);
    expect(static_cast<bool>(world.arbiter().change([&](node::WriteTransaction& update) {
               return admit(update, station.address(), "");
           })),
           "a newcomer can be admitted");
    world.conditions.moves_per_day = 0;
    world.pass(21h);
    expect(station.boards() == world.arbiter().boards(), "it has the live boards within a day");
}

// A quiet move that keeps the game going, with a pawn's step often enough to stay the draw.
std::optional<chess::Move> stalling_move(chess::Game& game, Random& random) {
    const auto position = game.position();
    const auto moves = position.legal_moves();
    for (int tries = 0; tries < 1'000; ++tries) {
        const auto move = moves[random() % moves.size()];
        const bool resets_clock = position.after(move).halfmove_clock() == 0;
        chess::Game next = game;
        next.play(move);
        if (next.status() == chess::Status::Active &&
            (tries > 200 || resets_clock == (position.halfmove_clock() > 60))) {
            return move;
        }
    }
    return std::nullopt;
}

// Each ply has a player of its own, so the seal needs several parts.
void long_game(World& world) {
    constexpr hive::GameId game{1};
    for (int count = 0;
         node::ReadTransaction{world.arbiter().node}.summary(game)->sealed_plies < 600; ++count) {
        expect(count < 3'000, "a game reaches 600 plies");
        Station& station = world[world.random() % world.stations.size()];
        auto played = node::ReadTransaction{station.node}.game(game).value().replay();
        if (const auto move = stalling_move(played, world.random)) {
            (void)world.play(station, game, to_uci(*move), fmt::format("Player {}", count));
        }
        world.pass(20min);
    }
}

void later_version(World& world) {
    for (int round = 0; round < 20; ++round) {
        world.pass(6h);
        speak_from_the_future(world, world[a_member]);
    }
}

hive::Ply plies_by_vote(Station& station) {
    const node::ReadTransaction state{station.node};
    hive::Ply plies = 0;
    for (const auto* const kind : state.kinds()) {
        for (const auto game :
             kind->traits().is_by_vote ? state.listed(*kind) : std::vector<hive::GameId>{}) {
            plies += state.game(game)->length();
        }
    }
    return plies;
}

template <void (*Story)(World&)>
void with_ballots(World& world) {
    Story(world);
    expect(plies_by_vote(world.arbiter()) > 1, "ballots are closed");
}

template <bool IsDown>
void ballots_without_arbiter(World& world) {
    Station& arbiter = world.arbiter();
    world.pass(days{3});
    arbiter.is_healthy = false;
    arbiter.is_down = IsDown;
    arbiter.can_send = arbiter.can_receive = false;
    // It may still advance once on the reports that it holds.
    world.pass(7h);
    const auto before = plies_by_vote(arbiter);
    world.pass(days{6});
    expect(plies_by_vote(arbiter) == before && plies_by_vote(world[a_member]) <= before,
           "no ballot closes while the arbiter is away");
    arbiter.is_down = false;
    arbiter.can_send = arbiter.can_receive = true;
    world.pass(days{3});
    expect(plies_by_vote(arbiter) > before, "ballots close once it is back");
}

void duels_under_faults(World& world) {
    Duellists duellists{world};
    const auto live = std::bind_front(&Duellists::play_for, &duellists);
    live(days{3});
    suffer_a_fault(world, live);
    live(days{2});
    duellists.finish();
    const node::ReadTransaction state{world.arbiter().node};
    int unrated_seats = 0;
    for (const auto id :
         state.store.games.all(hive::GameRange::of_series(hive::GameId::hashed_series))) {
        const auto duel = modes::duels::find_duel(state, id).value();
        unrated_seats += duel.line.end->verdict() && duel.terms.is_rated ? 2 : 0;
    }
    for (const auto& each : modes::duels::ranking(state, 1'000)) {
        unrated_seats -= each.games;
    }
    expect(unrated_seats == 0, "each rated duel with a verdict is rated once");
}

constexpr Faults rough{.loss = 10, .loss_at_source = 5, .duplicates = 20, .delay = 4h};
constexpr Faults usual{.loss = 2, .duplicates = 5, .delay = 30s};
constexpr Faults harsh{.loss = 20, .loss_at_source = 10, .duplicates = 30, .delay = 12h};

Conditions ten(Duration poll = 1h, Way way = Way::Local) {
    return {10, 30, poll, way, usual};
}

Conditions led(int per_cent, Conditions conditions) {
    conditions.led = per_cent;
    return conditions;
}

Conditions with_modes(Faults faults = usual, int knowing = 10) {
    return {10, 30, 1h, Way::Local, faults, 30, knowing, 30};
}

// Every other station lacks one mode, and each seed begins with the next.
template <bool ArbiterLacksOne>
Conditions mixed() {
    Conditions conditions = with_modes();
    conditions.modes_at = [](std::size_t station, std::uint64_t seed) {
        auto known = modes::make_all();
        if ((station % 2 == 0) == ArbiterLacksOne) {
            known.erase(known.begin() +
                        static_cast<std::ptrdiff_t>((station / 2 + seed) % known.size()));
        }
        return known;
    };
    return conditions;
}

const std::array all{
    Scenario{"polls-5min", ten(5min), usual_play<10>},
    Scenario{"polls-5min-netmail", ten(5min, Way::Netmail), usual_play<10>},
    Scenario{"polls-1h", ten(), usual_play<10>},
    Scenario{"polls-1h-at-once", ten(1h, Way::LocalAtOnce), usual_play<10>},
    Scenario{"polls-1h-led", led(100, ten()), usual_play<10>},
    Scenario{"polls-1h-half-led", led(50, ten()), usual_play<10>},
    Scenario{"polls-5min-led", led(100, ten(5min)), usual_play<10>},
    Scenario{"polls-6h", ten(6h), usual_play<10>},
    Scenario{"harsh-network", {10, 30, 1h, Way::Local, harsh}, usual_play<10>, true},
    Scenario{"member-cut-off", ten(), cut_off<a_member, Mail::Held>},
    Scenario{"member-purged", ten(), cut_off<a_member, Mail::Purged>},
    Scenario{"arbiter-cut-off", ten(), cut_off<the_arbiter, Mail::Held>},
    Scenario{"arbiter-purged", ten(), cut_off<the_arbiter, Mail::Purged>},
    Scenario{"arbiter-down", ten(), arbiter_down},
    Scenario{"arbiter-mute", ten(), arbiter_mute},
    Scenario{"arbiter-gone", ten(), arbiter_gone},
    Scenario{"arbiter-in-1970", ten(), wrong_clock<the_arbiter, back_to_1970>},
    Scenario{"arbiter-a-year-ahead", ten(), wrong_clock<the_arbiter, 365>},
    Scenario{"arbiter-restored", ten(), restored_backup<the_arbiter>},
    Scenario{"member-in-1970", ten(), wrong_clock<a_member, back_to_1970>},
    Scenario{"member-a-year-ahead", ten(), wrong_clock<a_member, 365>},
    Scenario{"member-restored", ten(), restored_backup<a_member>},
    Scenario{"member-away-300-days", {3, 4, 1h, Way::Local, usual, 90}, long_absence},
    Scenario{"backdater", ten(), backdater},
    Scenario{"partition", ten(), partition<false>},
    Scenario{"partition-with-arbiter", ten(), partition<true>, true},
    Scenario{"expulsion", ten(), expulsion, true},
    Scenario{"rotation", ten(), rotation},
    Scenario{"succession", ten(), succession},
    Scenario{"hive-of-1", {1, 15, 1h, Way::Local, usual}, usual_play<10>},
    Scenario{"hive-of-2", {2, 30, 1h, Way::Local, usual}, usual_play<10>},
    Scenario{"hive-of-2-led", led(100, {2, 30, 1h, Way::Local, usual}), usual_play<10>},
    Scenario{"hive-of-30-led", led(100, {30, 30, 1h, Way::Local, usual}), usual_play<10>},
    Scenario{"hive-of-200", {200, 100, 5min, Way::Local, usual}, usual_play<4>},
    Scenario{"newcomer-after-2-years", {1, 4, 1h, Way::Local, usual, 100}, newcomer},
    Scenario{"game-of-600-plies", {3, 0, 5min, Way::Local, usual}, long_game},
    Scenario{"later-version", ten(), later_version},
    Scenario{"modes", with_modes(), with_ballots<usual_play<10>>},
    Scenario{"modes-harsh-network", with_modes(harsh), with_ballots<usual_play<10>>, true},
    Scenario{"modes-arbiter-down", with_modes(), ballots_without_arbiter<true>},
    Scenario{"modes-arbiter-cut-off", with_modes(), ballots_without_arbiter<false>},
    Scenario{"modes-member-purged", with_modes(), with_ballots<cut_off<a_member, Mail::Purged>>},
    Scenario{"modes-arbiter-restored", with_modes(), with_ballots<restored_backup<the_arbiter>>},
    Scenario{"modes-member-restored", with_modes(), with_ballots<restored_backup<a_member>>},
    Scenario{"modes-on-three-nodes", with_modes(usual, 3), with_ballots<usual_play<10>>},
    Scenario{"duels", {4, 2, 1h, Way::Local, rough, 30, 3}, duels_under_faults, true},
    Scenario{
        "tournaments", {3, 8, 1h, Way::Local, rough, 100, 3, 6, 5}, tournaments_under_faults, true},
    Scenario{"fair-results", {3, 3, 1h, Way::Local, usual, 100, 3, 4}, fair_results, true},
    Scenario{"fair-results-alone", {1, 1, 1h, Way::Local, usual, 100, 1, 3}, fair_results},
    Scenario{"forger", {3, 8, 1h, Way::Local, usual, 30, 3}, forger_among_players},
    Scenario{"mixed-newer-arbiter", mixed<false>(), with_ballots<usual_play<10>>},
    Scenario{"mixed-older-arbiter", mixed<true>(), with_ballots<usual_play<10>>},
};

}  // namespace

std::span<const Scenario> scenarios() {
    return all;
}

}  // namespace chesshive::sim
