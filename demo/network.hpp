// The demo's small network: three BBSes, each with a ChessHive point, and the mailer between them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "tosser/message.hpp"

namespace chesshive::demo {

struct Board {
    std::string name;
    Address bbs;

    Address point() const { return {bbs.zone, bbs.net, bbs.node, 9}; }
};

struct Person {
    std::string name;
    const Board* board;
};

class Network {
public:
    Network(Path program, Path folder, Time start);

    // Runs the real program in a board's home, at the network's time, and returns what it prints.
    std::string chesshive(const Board& board, std::vector<std::string> arguments,
                          std::string keys = "") const;

    void run(const Board& board, bool publishes) const;

    Path home(const Board& board) const { return folder_ / board.name; }

    // Puts a packet from the person's BBS into its point's inbound. It is a reply to the last
    // mail that they had, if there was one.
    void send_netmail(const Person& person, const std::string& text,
                      const std::optional<std::string>& reply_to = std::nullopt);

    // Hands each packet in a point's outbox to another point, and returns the netmail for its BBS.
    std::vector<ftn::Message> collect(const Board& board, const std::vector<Board>& boards);

    Time now;

private:
    std::string next_packet_name();

    Path program_;
    Path folder_;
    std::uint32_t serial_ = 0;
    std::map<std::pair<Address, std::string>, std::string> last_subjects_;
};

}  // namespace chesshive::demo
