#include "simulator/duellists.hpp"

#include <fmt/core.h>

#include "engine/notation.hpp"
#include "modes/duels/duels.hpp"
#include "node/sync/membership.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;
using hive::GameId;

hive::GameRange all_duels() {
    return hive::GameRange::of_series(GameId::hashed_series);
}

// A mate if there is one, so that games are short.
chess::Move duellists_move(const chess::Position& position, Random& random) {
    const auto moves = position.legal_moves();
    const auto* const mate = std::ranges::find_if(
        moves, [&](chess::Move move) { return !position.after(move).has_legal_move(); });
    return mate != moves.end() ? *mate : moves[random() % std::min<std::size_t>(moves.size(), 4)];
}

}  // namespace

bool is_open_for(Station& station, std::string_view mode) {
    const node::ReadTransaction state{station.node};
    return !station.is_down && state.is_on(mode) && state.is_member();
}

std::string key_at(const Station& station, const std::string& name) {
    return hive::Player{name, {999, 2, station.address().node}}.key();
}

void Duellists::play_for(Duration duration) {
    for (const Time end = world_.now + duration; world_.now < end;) {
        for (auto& station : world_.stations) {
            if (!is_open_for(station, "duels") || station.is_mailer_dead) {
                continue;
            }
            check_timeouts(station);
            for (const std::string name : duellists_names) {
                call(station, name);
            }
        }
        world_.pass(1h);
        each_hour();
    }
}

void Duellists::call(Station& station, const std::string& name) {
    for (const auto id : station.store.games.unended_with_a_seat_for(key_at(station, name))) {
        if (happens(40)) {
            take_turn(station, name, id);
        }
    }
    if (may_begin && !is_finishing_ && happens(2)) {
        look_for_a_game(station, name);
    }
}

void Duellists::take_turn(Station& station, const std::string& name, GameId id) {
    const auto game = station.store.games.summary(id).value();
    const auto give = [&](const std::string& verb, const std::string& more = "") {
        world_.command(station, name, tidy(fmt::format("{} {} {}", verb, id.text(), more)));
    };
    if (game.is_waiting) {
        if (is_finishing_ || happens(10)) {
            give(!is_finishing_ && happens(80) ? "ACCEPT" : happens(50) ? "DECLINE" : "WITHDRAW");
        }
        return;
    }
    const auto position = *chess::Position::from_fen(game.fen);
    const bool is_to_move =
        game.seats.at(static_cast<int>(position.side_to_move())).key() == key_at(station, name);
    if (game.end || (name == "Slow" && game.plies >= id.number % 4)) {
        return;
    }
    const auto move = duellists_move(position, world_.random);
    if (!is_to_move) {
        if (const auto after = position.after(move); happens(3) && after.has_legal_move()) {
            give("IF", to_uci(move) + " THEN " + to_uci(duellists_move(after, world_.random)));
        }
    } else if (happens(is_finishing_ ? 80 : 5)) {
        give("RESIGN");
    } else {
        if (happens(15)) {
            give("DRAW");
        }
        give("MOVE", to_uci(move));
    }
}

void Duellists::look_for_a_game(Station& station, const std::string& name) {
    const auto open = modes::duels::open_challenges(node::ReadTransaction{station.node}, 5);
    if (!open.empty() && happens(50)) {
        world_.command(station, name, "ACCEPT " + open[world_.random() % open.size()].text());
    } else if (happens(5)) {
        world_.command(station, name, "VACATION 1");
    } else {
        const auto opponent = fmt::format(
            "{}@999:2/{} ", duellists_names.at(world_.random() % duellists_names.size()),
            1 + world_.random() % world_.stations.size());
        world_.command(station, name,
                       fmt::format("CHALLENGE {}{} DAYS", happens(50) ? opponent : "",
                                   2 + world_.random() % 2));
    }
}

void Duellists::check_timeouts(Station& station) {
    for (const auto id : station.store.games.not_final(all_duels())) {
        const auto game = station.store.games.summary(id).value();
        if (game.is_waiting) {
            continue;
        }
        const Time since = stood_since_.try_emplace({id, game.plies}, world_.now).first->second;
        if (game.status() != chess::Status::Timeout) {
            continue;
        }
        const auto terms =
            modes::duels::find_duel(node::ReadTransaction{station.node}, id).value().terms;
        const auto& loser = game.seats.at(game.plies % 2).player;
        // A position is seen up to an hour late, and a clock that is put right by 3 hours is
        // believed.
        if (loser.name != "Slow" || world_.now - since < terms.allowance - 5h) {
            throw std::runtime_error{
                fmt::format("{} loses game {} on time unjustly", loser.key(), id.text())};
        }
    }
}

void Duellists::finish() {
    is_finishing_ = true;
    const auto is_unsealed = [](Station& station) {
        return is_open_for(station, "duels") && !station.store.games.not_final(all_duels()).empty();
    };
    for (int day = 0; std::ranges::any_of(world_.stations, is_unsealed); ++day) {
        if (day == 90) {
            throw std::runtime_error{"a duel is never sealed"};
        }
        play_for(24h);
    }
    // The arbiter's forfeits are sealed at once, so they have not been checked yet.
    const node::ReadTransaction state{world_.arbiter().node};
    for (const auto id : state.store.games.all(all_duels())) {
        const auto game = state.summary(id).value();
        const auto winner = game.end.value().winner;
        if (game.status() == chess::Status::Timeout && winner) {
            const auto& loser = game.seats.at(static_cast<int>(opposite(*winner)));
            if (loser.player.name != "Slow" && state.charter()->member(loser.node) != nullptr) {
                throw std::runtime_error{"the arbiter forfeits game " + id.text() + " unjustly"};
            }
        }
    }
}

void suffer_a_fault(World& world, const std::function<void(Duration)>& live) {
    using std::chrono::days;
    const std::size_t index = world.random() % 2 == 0 ? 0 : 1;
    Station& station = world[index];
    station.is_healthy = false;
    switch (world.random() % 8) {
        case 0:
            station.is_down = true;
            live(days{5});
            station.is_down = false;
            break;
        case 1:
            station.can_send = station.can_receive = false;
            live(days{5});
            world.hub.purge(station);
            station.can_send = station.can_receive = true;
            break;
        case 2:
            station.side = world[2].side = 1;
            world[2].is_healthy = false;
            live(days{4});
            station.side = world[2].side = 0;
            break;
        case 3:
        case 4:
            station.skew =
                std::array<Duration, 5>{days{365}, days{-20'486}, days{4}, days{-4}, -3h}.at(
                    world.random() % 5);
            live(days{4});
            station.skew = {};
            break;
        case 5:
        case 6: {
            store::Store backup{":memory:", store::Database::Open::Create};
            station.store.database.copy_to(backup.database);
            const Time backed_up = world.now;
            live(days{4});
            backup.database.copy_to(station.store.database);
            world.referee.record_restored(station, backed_up);
            break;
        }
        default:
            (void)world.arbiter().change(
                [&](node::WriteTransaction& update) { return expel(update, world[1].address()); });
            world[1].is_down = true;
    }
}

}  // namespace chesshive::sim
