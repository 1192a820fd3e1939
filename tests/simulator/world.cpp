#include "simulator/world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/all/modes.hpp"
#include "node/sync/membership.hpp"
#include "simulator/crowd.hpp"
#include "tosser/compose.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;

// Who asks, by netmail, that some move be played.
constexpr std::string_view any_player = "Any Player";
constexpr int players_per_node = 12;

chess::Move choose_move(const chess::Position& position, bool is_short, Random& random) {
    auto trap = chess::Position::initial();
    for (const auto uci : words(is_short ? "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7" : "")) {
        const auto move = chess::from_uci(trap, uci).value();
        if (trap == position) {
            return move;
        }
        trap = trap.after(move);
    }
    const auto moves = position.legal_moves();
    const auto* const mate = std::ranges::find_if(
        moves, [&](chess::Move move) { return !position.after(move).has_legal_move(); });
    return mate != moves.end() ? *mate : moves[random() % moves.size()];
}

std::string player_name(std::uint64_t number) {
    return fmt::format("Player {}", number % players_per_node);
}

node::Actor actor_at(const node::ReadTransaction& state, std::string_view name) {
    Address home = state.address();
    home.net = 2;
    return {node::make_player(name, home), {"CP437"}};
}

}  // namespace

// The real robot, with the referee reading over its shoulder.
class World::Desk : public node::Correspondent {
public:
    Desk(World& world, Station& station) : world_(world), station_(station) {}

    void answer(node::WriteTransaction& update, const ftn::Message& request) override {
        request.from == any_player ? world_.play_some_move(update)
                                   : world_.robot_.answer(update, request);
    }

    void write_what_is_due(node::WriteTransaction& update) override {
        for (const auto& each : update.store.notifications.all_due(store::Channel::Letter)) {
            if (each.urgency == store::Urgency::Correction) {
                world_.referee.record_told(station_, each);
            }
        }
        world_.robot_.write_what_is_due(update);
    }

private:
    World& world_;
    Station& station_;
};

World::World(const Conditions& start, std::uint64_t seed)
    : conditions(start), random(seed), seed_(seed) {
    conditions.kills = 0;
    stations.emplace_back(Address{999, 1, 1}, random, now);
    arbiter().settings.modes = modes_for_newest_station();
    found_hive(arbiter().node);
    // Join requests matter only to the arbiter, so the others are spared them.
    for (int count = 1; count < conditions.nodes; ++count) {
        Station& station = add_station();
        visit(station);
        station.side = count;
    }
    for (auto& station : stations) {
        station.side = 0;
    }
    arbiter().settings.open_enrolment = true;
    exchange();
    arbiter().settings.open_enrolment = false;
    conditions.kills = start.kills;
    hub.faults = conditions.faults;
    hub.echo_messages = 0;
}

node::Modes World::modes_for_newest_station() const {
    if (conditions.modes_at) {
        return conditions.modes_at(stations.size() - 1, seed_);
    }
    return std::ssize(stations) <= conditions.nodes_with_modes ? modes::make_all() : node::Modes{};
}

Station& World::add_station() {
    const auto number = static_cast<std::uint16_t>(stations.size() + 1);
    Station& station = stations.emplace_back(Address{999, 1, number}, random, now);
    station.settings.modes = modes_for_newest_station();
    join_hive(station.node, arbiter().invite());
    // Real nodes do not tick in step.
    station.store.slots.set(store::slot::last_tick, now - Duration{random() % (6 * 3600)});
    return station;
}

void World::visit(Station& station) {
    if (station.is_down) {
        return;
    }
    hub.upload(station);
    hub.download(station);
    station.node.has_poll_failed = station.is_mailer_dead;
    if (station.has_work()) {
        station.last_run = station.node.now();
        Desk desk{*this, station};
        const bool is_killed =
            conditions.kills > 0 && static_cast<int>(random() % 100) < conditions.kills;
        station.mailbox.fuse = {is_killed ? 1 + static_cast<int>(random() % 12) : 0};
        try {
            node::run(station.node, desk);
        } catch (const Killed&) {
            station.log.info("killed");
        }
        station.mailbox.fuse = {};
        referee.inspect(station);
        hub.upload(station);
    }
}

void World::exchange() {
    for (int before = -1; before != hub.echo_messages;) {
        before = hub.echo_messages;
        for (auto& station : stations) {
            visit(station);
        }
    }
}

void World::pass(Duration duration) {
    const auto poll = conditions.poll / 1min;
    for (const Time end = now + duration; now < end;) {
        now = std::chrono::floor<std::chrono::minutes>(now) + 1min;
        const auto minute = now.time_since_epoch() / 1min;
        for (std::size_t index = 0; index < stations.size(); ++index) {
            if ((minute + index * 37) % poll == 0) {
                visit(stations[index]);
            }
        }
        if (static_cast<int>(random() % (24h / 1min)) < conditions.moves_per_day) {
            now += Duration{random() % 60};
            let_somebody_play();
        }
        if (conditions.commands_per_day > 0 &&
            static_cast<int>(random() % (24h / 1min)) < conditions.commands_per_day) {
            let_somebody_join_in(*this);
        }
    }
}

void World::let_somebody_play() {
    Station& station = stations[random() % stations.size()];
    if (station.is_down) {
        return;
    }
    if (conditions.way == Conditions::Way::Netmail) {
        hub.hold(station, ftn::compose_netmail(
                              {hub_address, std::string{any_player}, "", "", now, ++serial_},
                              {station.settings.robot, station.address(), ftn::Charset::cp437()}));
        return;
    }
    {
        node::WriteTransaction update{station.node};
        play_some_move(update);
        update.commit();
    }
    if (conditions.way == Conditions::Way::LocalAtOnce) {
        visit(station);
    }
}

std::string World::some_move(const node::ReadTransaction& state, hive::GameId game) {
    const auto position = *chess::Position::from_fen(state.summary(game)->fen);
    const bool is_short = game.number * 37 % 100 < conditions.short_games;
    return to_uci(choose_move(position, is_short, random));
}

void World::play_some_move(node::WriteTransaction& update) {
    if (conditions.led > 0 && static_cast<int>(random() % 100) < conditions.led) {
        return play_where_led(update);
    }
    const auto games = update.active();
    if (games.empty()) {
        return;
    }
    const auto game = games[random() % games.size()];
    const std::string move = some_move(update, game);
    const auto first = random();
    for (int tried = 0; tried < players_per_node; ++tried) {
        if (admit(update, player_name(first + tried), {game, move})) {
            return;
        }
    }
}

// In the game that the robot suggests, that Enter opens in the door, and that the pages offer.
void World::play_where_led(node::WriteTransaction& update) {
    const std::string name = player_name(random());
    const auto open = open_among(update, update.active(), actor_at(update, name).player);
    if (!open.empty()) {
        (void)admit(update, name, {open.front(), some_move(update, open.front())});
    }
}

hive::Outcome World::admit(node::WriteTransaction& update, std::string_view name,
                           const node::Attempt& attempt) {
    const auto actor = actor_at(update, name);
    const auto before = update.summary(*attempt.game);
    auto outcome = play_move(update, actor, attempt);
    if (outcome && before->id.is_classic()) {
        referee.record_admitted(before->id, before->plies + 1,
                                {actor.player, update.address(), update.now});
    }
    return outcome;
}

hive::Outcome World::play(Station& station, hive::GameId game, std::string_view move,
                          std::string_view name) {
    now += 1s;
    return station.change([&](node::WriteTransaction& update) {
        return admit(update, name, {game, std::string{move}});
    });
}

commands::Answer World::command(Station& station, std::string_view name, std::string_view line) {
    now += 1s;
    return station.change([&](node::WriteTransaction& update) {
        return commands::obey_line(update, templates_, actor_at(update, name).player, line).value();
    });
}

hive::Outcome World::order(Station& station, std::string_view verb, const commands::Fields& fields,
                           std::string_view name) {
    now += 1s;
    const auto verbs = commands::sysops_verbs_of(station.settings.modes);
    const auto command = std::ranges::find(verbs, verb, &commands::Verb::name)->from(fields);
    return station.change([&](node::WriteTransaction& update) {
        return commands::carry_out(update, actor_at(update, name), command);
    });
}

void World::inject(const Station& to, const std::string& body, Address origin) {
    hub.hold(to, ftn::compose_echomail({origin, "Somebody", "Chess", body, now, ++serial_},
                                       to.settings.echo));
}

}  // namespace chesshive::sim
