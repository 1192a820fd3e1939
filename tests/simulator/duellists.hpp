// People who play duels, and a watch on whether any of them loses on time unjustly.
#pragma once

#include <map>

#include "simulator/world.hpp"

namespace chesshive::sim {

// At each station two people answer within hours whenever their node is up, and one stops
// answering.
class Duellists {
public:
    explicit Duellists(World& world) : world_(world) {}

    // They call each hour.
    void play_for(Duration duration);

    // They begin nothing more, and end what they have. Throws unless every duel comes to be sealed,
    // and each loss on time is that of somebody who had stopped answering for long enough.
    void finish();

    // Somebody who may challenge and accept. Otherwise they only play what they are given.
    bool may_begin = true;
    std::function<void()> each_hour = [] {};

private:
    void call(Station& station, const std::string& name);
    void take_turn(Station& station, const std::string& name, hive::GameId id);
    void look_for_a_game(Station& station, const std::string& name);
    void check_timeouts(Station& station);
    bool happens(int per_cent) { return static_cast<int>(world_.random() % 100) < per_cent; }

    World& world_;
    bool is_finishing_ = false;
    // When each position first stood at any node, by the true time.
    std::map<std::pair<hive::GameId, hive::Ply>, Time> stood_since_;
};

constexpr std::array duellists_names{"Ann", "Bob", "Slow"};

// Whether commands of this mode can be given there now.
bool is_open_for(Station& station, std::string_view mode);

// The key of a name at a station.
std::string key_at(const Station& station, const std::string& name);

// Lets one of the faults that a hive must survive befall it, while `live` passes the time.
void suffer_a_fault(World& world, const std::function<void(Duration)>& live);

}  // namespace chesshive::sim
