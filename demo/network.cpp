#include "network.hpp"

#include <fmt/core.h>

#include "base/process.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::demo {

Network::Network(Path program, Path folder, Time start)
    : now(start), program_(std::move(program)), folder_(std::move(folder)) {}

std::string Network::chesshive(const Board& board, std::vector<std::string> arguments,
                               std::string keys) const {
    arguments.insert(arguments.begin(),
                     {program_, "--home", home(board), "--now", format_time(now)});
    const auto outcome = run_program({arguments, std::move(keys)});
    if (outcome.exit_code != 0) {
        throw std::runtime_error{
            fmt::format("{} failed at {}: {}", arguments.at(5), board.name, outcome.errors)};
    }
    return outcome.output;
}

void Network::run(const Board& board, bool publishes) const {
    using Words = std::vector<std::string>;
    chesshive(board, publishes ? Words{"run"} : Words{"run", "--no-publish"});
}

std::string Network::next_packet_name() {
    return fmt::format("{:08x}.pkt", ++serial_);
}

void Network::send_netmail(const Person& person, const std::string& text,
                           const std::optional<std::string>& reply_to) {
    const Board& board = *person.board;
    const Path file = home(board) / "inbound" / next_packet_name();
    const auto last = last_subjects_.find({board.bbs, person.name});
    const std::string subject = last == last_subjects_.end() ? "Chess" : "Re: " + last->second;
    const auto message =
        ftn::compose_netmail({board.bbs, person.name, subject, text, now, serial_},
                             {"ChessHive", board.point(), ftn::Charset::cp437()}, reply_to);
    write_file(file, ftn::write_packet({board.bbs, board.point()}, now, pack_message(message)),
               Keeping::Derived);
}

std::vector<ftn::Message> Network::collect(const Board& board, const std::vector<Board>& boards) {
    const ftn::Folders folders{{}, home(board) / "outbox"};
    for (const auto& other : boards) {
        for (const auto& file : ftn::finished_files(folders.filebox(other.point()))) {
            rename(file, home(other) / "inbound" / next_packet_name());
        }
    }
    std::vector<ftn::Message> netmail;
    for (const auto& file : ftn::finished_files(folders.filebox(board.bbs))) {
        const auto packet = *ftn::read_packet(read_file(file));
        for (const auto& packed : packet.messages) {
            if (auto message = read_message(packed, packet.header, ftn::Charset::cp437());
                !message.area) {
                last_subjects_[{message.recipient, message.to}] = message.subject;
                netmail.push_back(std::move(message));
            }
        }
        remove(file);
    }
    return netmail;
}

}  // namespace chesshive::demo
