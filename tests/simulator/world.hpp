// A hive in one process: stations, the hub between them, and people who play. One seed decides all.
#pragma once

#include "commands/obey.hpp"
#include "robot/robot.hpp"
#include "simulator/hub.hpp"
#include "simulator/referee.hpp"

namespace chesshive::sim {

struct Conditions {
    enum class Way {
        Local,        // a move is made between runs, and leaves at the next
        LocalAtOnce,  // the same, but it calls the mailer
        Netmail,      // it is admitted in a run, after the toss, and leaves with that run's mail
    };

    int nodes = 3;
    int moves_per_day = 0;  // in the whole hive
    Duration poll = std::chrono::minutes{5};
    Way way = Way::Local;
    Faults faults;
    int short_games = 30;      // per cent of games in which Black falls for an early mate
    int nodes_with_modes = 0;  // the first so many
    int commands_per_day = 0;  // of the modes, in the whole hive
    int kills = 0;             // per cent of runs
    int led = 0;               // per cent of moves that are made in the player's lead
    // In a mixed hive, the modes that each station knows, by its place and the seed.
    std::function<node::Modes(std::size_t station, std::uint64_t seed)> modes_at{};
};

class World {
public:
    // The first station founds the hive, and the others are admitted at once.
    explicit World(const Conditions& start, std::uint64_t seed = 1);

    Station& arbiter() { return stations.front(); }
    Station& operator[](std::size_t index) { return stations.at(index); }

    // A new station that has asked to join.
    Station& add_station();

    // What cron does: poll, run, and send.
    void visit(Station& station);
    // Visits everyone until no mail moves, with no time passing.
    void exchange();
    // Lets time pass, with polls and play.
    void pass(Duration duration);

    // A move by a player whose netmail comes from the station's boss.
    hive::Outcome play(Station& station, hive::GameId game, std::string_view move,
                       std::string_view name);
    // Any command of the robot's, by a local player.
    commands::Answer command(Station& station, std::string_view name, std::string_view line);
    // A sysop's command that takes these fields.
    hive::Outcome order(Station& station, std::string_view verb, const commands::Fields& fields,
                        std::string_view name = "");
    // Puts a message of the sync echo into a station's mail.
    void inject(const Station& to, const std::string& body, Address origin = hub_address);

    Conditions conditions;
    Time now = std::chrono::sys_days{std::chrono::February / 2 / 2026};
    Random random;
    std::deque<Station> stations;
    Hub hub{stations, random, now};
    Referee referee;

private:
    class Desk;

    hive::Outcome admit(node::WriteTransaction& update, std::string_view name,
                        const node::Attempt& attempt);
    node::Modes modes_for_newest_station() const;
    void play_some_move(node::WriteTransaction& update);
    std::string some_move(const node::ReadTransaction& state, hive::GameId game);
    void play_where_led(node::WriteTransaction& update);
    void let_somebody_play();

    std::uint64_t seed_;
    render::Templates templates_;
    robot::Robot robot_{templates_};
    std::uint32_t serial_ = 0;
};

}  // namespace chesshive::sim
