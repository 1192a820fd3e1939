// Drives the real program in a home of its own, as a sysop would.
#pragma once

#include <nlohmann/json.hpp>

#include "base/process.hpp"
#include "support/places.hpp"
#include "tosser/message.hpp"

namespace chesshive::test {

using Json = nlohmann::json;
using Arguments = std::vector<std::string>;

// With no home.
Exit chesshive(Arguments arguments);

class Sysop {
public:
    static constexpr Address boss{999, 1, 100};

    // Makes a home at this address, with the boss as its uplink.
    explicit Sysop(const std::string& at = "999:1/100.9", Arguments more = {},
                   std::string release = CHESSHIVE_PROGRAM);

    // The program with this home and time, for another program to start or for a Process.
    Arguments command(Arguments arguments) const;
    Exit attempt(Arguments arguments) const;
    // Throws unless the command succeeds. Returns what it printed.
    std::string operator()(const Arguments& arguments) const;
    Json json(Arguments arguments) const;

    // Makes this home a copy of another.
    void become(const Path& other) const;
    void configure(const std::string& line) const;

    // Puts netmail for the robot into the inbound.
    void receive(const std::string& from, const std::string& text, const std::string& subject = "");
    // The same, as a reply to the last mail that was sent to them, or to one that they now ask for.
    void receive_reply(const std::string& from, const std::string& text);
    void deliver(const ftn::PackedMessage& message);
    // Empties the outbox, passes the echomail on to others, and returns the netmail.
    std::vector<ftn::Message> send(const std::vector<Sysop*>& others = {});

    std::string program;
    Scratch scratch;
    Path home = scratch / "home";
    Address address;
    std::string next_steps;  // as `init` printed them
    Time now = parse_time("2026-02-05T14:23:00Z").value();

private:
    std::uint32_t serial_ = 0;
    std::map<std::string, std::string> last_subjects_;  // by their addressee
};

}  // namespace chesshive::test
