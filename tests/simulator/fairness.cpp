#include "simulator/fairness.hpp"

#include "modes/duels/duels.hpp"
#include "node/sync/catching_up.hpp"
#include "node/sync/membership.hpp"
#include "simulator/duellists.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

// The judge looks once an hour, and an outage or a slip may cost two of a node's hourly steps.
constexpr Duration leeway_of_a_fault = 2h;

void demand(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error{"it is unfair that " + what};
    }
}

// Keeps the hours in which people could truly act at each station, and holds each result to them.
class Judge {
public:
    explicit Judge(World& world) : world_(world) {}

    void watch() {
        for (auto& station : world_.stations) {
            if (!station.is_down && !station.is_mailer_dead) {
                working_[station.address()] += 1h;
                watch_games(station);
            }
        }
        watch_the_tournament();
    }

    void allow_for_a_fault() { leeway_ += leeway_of_a_fault; }

    std::string tournament;
    Time starts;
    bool was_restored = false;

private:
    // For how long a game has stood at this ply at this station.
    Duration waited(Address station, const store::GameSummary& game, Ply plies) {
        return working_[station] -
               since_.try_emplace({station, game.id, plies}, working_[station]).first->second;
    }

    void watch_games(Station& station) {
        const node::ReadTransaction state{station.node};
        for (const auto* const kind : state.kinds()) {
            for (const auto id : state.listed(*kind)) {
                if (!settled_.contains({station.address(), id})) {
                    watch_game(state, *kind, state.summary(id).value());
                }
            }
        }
    }

    void watch_game(const node::ReadTransaction& state, const node::Kind& kind,
                    const store::GameSummary& game) {
        const Address here = state.address();
        const Duration stood = game.is_waiting ? 0h : waited(here, game, game.plies);
        const std::string name = "game " + game.id.text();
        if (game.id.is_hashed()) {
            watch_duel(state, game, stood);
        } else if (state.is_arbiter() && kind.traits().is_by_vote) {
            // The hive answers at once for a side that nobody has joined.
            const bool is_new = game.plies > 0 && ballots_.insert({game.id, game.plies}).second;
            demand(!is_new || state.game(game.id)->plies.back().byline.player.name == "ChessHive" ||
                       waited(here, game, game.plies - 1) + leeway_ >= 24h,
                   "a ballot closes early in " + name);
        } else if (state.is_arbiter() && game.status() == chess::Status::Abandoned) {
            demand(stood + leeway_ >= days{7}, name + " is abandoned");
        }
        if (game.final) {
            settled_.insert({here, game.id});
        }
    }

    void watch_duel(const node::ReadTransaction& state, const store::GameSummary& game,
                    Duration stood) {
        const Byline& mover = game.seats.at(game.plies % 2);
        if (game.is_waiting || mover.node != state.address()) {
            return;
        }
        const auto duel = modes::duels::find_duel(state, game.id).value();
        const std::string name = "game " + game.id.text();
        const bool was_called = !state.store.entries.on("duels", game.id.text(), "timeout").empty();
        if (game.status() == chess::Status::Timeout ||
            (game.status() == chess::Status::Abandoned && was_called)) {
            demand(mover.player.name == "Slow" && stood + leeway_ >= duel.terms.allowance,
                   "time is called in " + name);
        }
        demand(!game.final || !duel.terms.is_rated || !game.end->verdict() || game.plies >= 2,
               name + " is rated unplayed");
        // A restored node has its turns to count again, and a vacation here is of a day.
        const bool may_be_late = was_restored && state.is_arbiter();
        const auto vacations =
            state.store.entries.count_by(mover.player, "duels", "vacation", {}, Time::max());
        demand(game.end || may_be_late || stood <= duel.terms.allowance + days{1 + vacations},
               "somebody who left has not lost " + name);
    }

    void watch_the_tournament() {
        const auto& entries = world_.arbiter().store.entries;
        const auto fields = entries.on("tournaments", tournament, "field");
        demand(fields.empty() || world_.now >= starts, "the tournament starts early");
        demand(fields.size() <= 1, "the tournament has two fields");
        for (const auto& each : entries.on("tournaments", tournament, "cancel")) {
            demand(each.text == "unplayed", "the tournament is cancelled");
        }
    }

    World& world_;
    Duration leeway_ = 2h;
    std::map<Address, Duration> working_;
    std::map<std::tuple<Address, hive::GameId, Ply>, Duration> since_;
    std::set<std::pair<Address, hive::GameId>> settled_;
    std::set<std::pair<hive::GameId, Ply>> ballots_;
};

// It has admitted a member since the backup, and its config has changed, so it would sign a
// charter.
void restore_the_arbiter(World& world, Duellists& duellists) {
    Station& arbiter = world.arbiter();
    store::Store backup{":memory:", store::Database::Open::Create};
    arbiter.store.database.copy_to(backup.database);
    const Time backed_up = world.now;
    const Address newcomer{999, 5, static_cast<std::uint16_t>(1 + world.random() % 10'000)};
    const bool was_admitted = static_cast<bool>(arbiter.change(
        [&](node::WriteTransaction& update) { return admit_unsigned(update, newcomer); }));
    duellists.play_for(days{1 + world.random() % 3});
    backup.database.copy_to(arbiter.store.database);
    world.referee.record_restored(arbiter, backed_up);
    arbiter.settings.rules.numbers["min_moves_per_day"] = 2;
    arbiter.change([](node::WriteTransaction& update) {
        after_restore(update);
        return true;
    });
    duellists.play_for(days{2});
    demand(!was_admitted ||
               node::ReadTransaction{world[1].node}.charter()->member(newcomer) != nullptr,
           "a member is expelled by a restore");
}

void befall(World& world, Duellists& duellists, Judge& judge) {
    Station& station = world[world.random() % std::min<std::size_t>(2, world.stations.size())];
    const Duration length = 1h * (1 + world.random() % (24 * 9));
    const auto fault = world.random() % (world.stations.size() > 1 ? 5 : 4);
    station.is_healthy = false;
    judge.allow_for_a_fault();
    if (fault < 2) {
        bool& is_broken = fault == 0 ? station.is_down : station.is_mailer_dead;
        is_broken = true;
        duellists.play_for(length);
        is_broken = false;
    } else if (fault == 2) {
        station.skew = std::array<Duration, 3>{23h, days{40}, days{365}}.at(world.random() % 3);
        world.visit(station);
        station.skew = {};
    } else if (fault == 3) {
        station.skew = -24h;
        duellists.play_for(days{2});
        station.skew = {};
    } else {
        world.arbiter().is_healthy = false;
        judge.was_restored = true;
        restore_the_arbiter(world, duellists);
    }
}

void open_a_tournament(World& world, Judge& judge) {
    judge.starts = world.now + 1h * (24 + world.random() % 120);
    const auto made = world.order(
        world.arbiter(), "tournament create",
        {{{"name", "Open"},
          {"starts", format_time(judge.starts)},
          {"prize", "10"},
          {"move-hours", "48"},
          {"format", std::array{"knockout", "round-robin", "group"}.at(world.random() % 3)}}});
    judge.tournament = std::get<std::string>(made->facts.front().value);
    world.exchange();
    for (const char* const name : duellists_names) {
        Station& station = world[world.random() % world.stations.size()];
        if (world.command(station, name, "ENTER").was_refused()) {
            world.command(world.arbiter(), name, "ENTER");
        }
    }
}

}  // namespace

void fair_results(World& world) {
    for (auto& station : world.stations) {
        station.runs_when_idle = true;
    }
    // The nodes learn their interval before anybody plays, and before the judge looks.
    const Conditions conditions = std::exchange(world.conditions, {.poll = 1h});
    world.pass(4h);
    world.conditions = conditions;
    Judge judge{world};
    Duellists duellists{world};
    duellists.each_hour = [&] { judge.watch(); };
    open_a_tournament(world, judge);
    for (int round = 0; round < 3; ++round) {
        duellists.play_for(1h * (12 + world.random() % 36));
        befall(world, duellists, judge);
    }
    duellists.play_for(days{2});
    world.conditions.moves_per_day = 0;
    world.conditions.commands_per_day = 0;
    const auto& tables = world.arbiter().store.database;
    for (int day = 0; tables.query("SELECT 1 FROM tournaments WHERE NOT closed").next(); ++day) {
        demand(day < 30, "the tournament never ends");
        duellists.finish();
        duellists.play_for(days{1});
    }
    duellists.finish();
}

}  // namespace chesshive::sim
