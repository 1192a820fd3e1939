// The inbound's messages in order. Other threads decode them and check their signatures meanwhile.
#pragma once

#include <deque>
#include <future>

#include "node/sync/intake.hpp"
#include "tosser/message.hpp"

namespace chesshive::node {

struct MailFile {
    std::string name;
    std::size_t bytes = 0;  // unpacked
    Result<std::vector<ftn::Packet>> packets;
};

struct Arrival {
    const ftn::PacketHeader& header;
    const ftn::PackedMessage& packed;
    ftn::Message message;
    std::optional<Body> body;  // if it is in the sync echo
};

using Arrivals = std::shared_future<std::vector<Arrival>>;

// Some of the messages of one file. A file that is refused has one piece, with none.
struct Piece {
    std::shared_ptr<const MailFile> file;
    Arrivals arrivals;
    bool is_last = false;
};

// One for each core, and a spare so that no core waits for a thread to wake.
std::size_t busy_threads();

class Inbound {
public:
    Inbound(Node& node, const std::vector<std::string>& names, hive::HiveId hive);

    std::optional<Piece> next();

private:
    void open_next_file();
    void start_next_piece();
    Arrivals start_reading(const ftn::PacketHeader& header,
                           std::span<const ftn::PackedMessage> messages);

    Node& node_;
    std::deque<std::string> names_;
    hive::HiveId hive_;

    std::shared_ptr<const MailFile> file_;  // none once all its pieces are started
    std::size_t packet_ = 0;
    std::size_t message_ = 0;
    std::deque<Piece> started_;
};

}  // namespace chesshive::node
