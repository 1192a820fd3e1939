// The network between the stations: one hub that delays, loses, repeats and reorders echomail.
#pragma once

#include <deque>

#include "simulator/station.hpp"
#include "tosser/message.hpp"

namespace chesshive::sim {

struct Faults {
    int loss = 0;            // per cent, for each message and each reader
    int loss_at_source = 0;  // per cent of messages that reach nobody
    int duplicates = 0;      // per cent; a copy comes up to a day late
    Duration delay{0};       // the longest; each delivery draws its own, which reorders them
};

class Hub {
public:
    Hub(std::deque<Station>& stations, Random& random, const Time& now)
        : stations_(stations), random_(random), now_(now) {}

    // Takes the station's outbox, and hands it the mail that is due.
    void upload(Station& from);
    void download(Station& to);

    // Holds a message for a station, safe from every fault.
    void hold(const Station& to, const ftn::PackedMessage& message);
    void purge(const Station& of) { held_.erase(of.address()); }
    bool is_empty() const;

    Faults faults;
    int echo_messages = 0;
    std::vector<ftn::Message> netmail;
    // If set, it sees each echo message.
    std::function<void(const ftn::Message&)> reader;

private:
    bool happens(int per_cent) { return static_cast<int>(random_() % 100) < per_cent; }
    Time within(Duration longest) { return now_ + Duration{random_() % (longest.count() + 1)}; }
    void spread(const Station& from, const std::string& packed);

    std::deque<Station>& stations_;
    Random& random_;
    const Time& now_;
    std::map<Address, std::multimap<Time, std::string>> held_;
};

}  // namespace chesshive::sim
