#include "node/mail/inbound.hpp"

#include "base/text.hpp"
#include "tosser/bundle.hpp"

namespace chesshive::node {
namespace {

constexpr std::size_t messages_per_piece = 200;
// Enough to keep another core busy while a transaction is folded and committed.
constexpr std::size_t pieces_ahead = 28;
// Fewer messages are not worth a thread.
constexpr std::size_t few_messages = 30;
// No other file is opened beside one that is larger, to bound the memory.
constexpr std::size_t large_file = std::size_t{1} << 20;

Result<std::vector<ftn::Packet>> read_packets(Node& node, const std::string& name) {
    const auto bytes = node.mailbox.read(name);
    auto packets = bytes ? ftn::read_mail_file(*bytes) : bytes.error();
    if (!packets) {
        return packets;
    }
    for (auto& packet : *packets) {
        const auto header = node.settings.links.authenticate(packet.header);
        if (!header) {
            return header.error();
        }
        packet.header = *header;
    }
    return packets;
}

std::vector<Arrival> read_arrivals(const Settings& settings, const hive::HiveId& hive,
                                   const ftn::PacketHeader& header,
                                   std::span<const ftn::PackedMessage> messages) {
    std::vector<Arrival> arrivals;
    arrivals.reserve(messages.size());
    for (const auto& packed : messages) {
        // Every node must read a body alike, whatever its own `charset`.
        arrivals.push_back(
            {header, packed, read_message(packed, header, settings.charset, settings.echo)});
        if (const auto& message = arrivals.back().message;
            message.area && equal_ignoring_case(*message.area, settings.echo)) {
            arrivals.back().body = read_body(message.text, hive, message.origin);
        }
    }
    return arrivals;
}

}  // namespace

std::size_t busy_threads() {
    return std::max(1U, std::thread::hardware_concurrency()) + 1;
}

Inbound::Inbound(Node& node, const std::vector<std::string>& names, hive::HiveId hive)
    : node_(node), names_(names.begin(), names.end()), hive_(hive) {}

void Inbound::open_next_file() {
    MailFile file{names_.front(), 0, read_packets(node_, names_.front())};
    names_.pop_front();
    for (const auto& packet : file.packets ? std::span{*file.packets} : std::span<ftn::Packet>{}) {
        for (const auto& message : packet.messages) {
            file.bytes += sizeof message + message.text.size();
        }
    }
    file_ = std::make_shared<const MailFile>(std::move(file));
    packet_ = message_ = 0;
}

// A piece waits its turn for a core. If all ran at once they would all end at once, and leave the
// cores no work for the time of a commit.
Arrivals Inbound::start_reading(const ftn::PacketHeader& header,
                                std::span<const ftn::PackedMessage> messages) {
    static const std::size_t at_once = busy_threads();
    auto turn =
        started_.size() > at_once ? started_[started_.size() - 1 - at_once].arrivals : Arrivals{};
    // Where no thread can be had, the work is done when it is asked for.
    const auto policy = messages.size() < few_messages ? std::launch::deferred
                                                       : std::launch::async | std::launch::deferred;
    return std::async(policy, [&settings = node_.settings, hive = hive_, file = file_, &header,
                               messages, turn = std::move(turn)]() mutable {
        if (turn.valid()) {
            std::exchange(turn, {}).wait();
        }
        return read_arrivals(settings, hive, header, messages);
    });
}

void Inbound::start_next_piece() {
    Piece& piece = started_.emplace_back(Piece{file_, {}, true});
    if (file_->packets && packet_ < file_->packets->size()) {
        const auto& [header, all] = file_->packets->at(packet_);
        const auto messages =
            std::span{all}.subspan(message_, std::min(messages_per_piece, all.size() - message_));
        piece.arrivals = start_reading(header, messages);
        message_ += messages.size();
        if (message_ == all.size()) {
            ++packet_;
            message_ = 0;
        }
        piece.is_last = packet_ == file_->packets->size();
    }
    if (piece.is_last) {
        file_.reset();
    }
}

std::optional<Piece> Inbound::next() {
    while (started_.size() < pieces_ahead) {
        if (!file_ && !names_.empty() &&
            (started_.empty() || started_.back().file->bytes < large_file)) {
            open_next_file();
        }
        if (!file_) {
            break;
        }
        start_next_piece();
    }
    if (started_.empty()) {
        return std::nullopt;
    }
    Piece piece = std::move(started_.front());
    started_.pop_front();
    return piece;
}

}  // namespace chesshive::node
