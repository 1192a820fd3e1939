#include "busy_run.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;

// A tick draws a nonce, which goes into what is signed after it, and chance fills out a sync.
std::string gist_of(const std::string& packed) {
    const auto start = packed.find('{', packed.find("AREA:"));
    if (start == std::string::npos) {
        return packed;
    }
    Json event = Json::parse(packed.substr(start, packed.rfind('}') + 1 - start));
    for (const char* const drawn : {"nonce", "signature", "events", "modes"}) {
        event.erase(drawn);
    }
    return packed.substr(0, start) + event.dump();
}

}  // namespace

bool is_soak() {
    return std::getenv("CHESSHIVE_SOAK") != nullptr;
}

std::map<std::string, std::string> files_under(const Path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator{folder}) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(folder)] = read_file(entry.path());
        }
    }
    return files;
}

// It will toss another node's earlier move, a mate, votes, mail for somebody else and a bad file;
// tell a displaced player; post a puzzle; tick; and publish.
BusyRun::BusyRun() {
    sysop({"admit", "999:5/5", "--unsigned"});
    sysop.receive("Ann", "MOVE 1 f3\nMOVE 2 e4");
    sysop.receive("Bob", "MOVE 1 e5");
    sysop.receive("Cy", "MOVE 1 g4\nMOVE 3 c4");
    sysop({"run"});
    sysop.send();

    const Json rival{{"type", "move"},
                     {"game_id", 2},
                     {"move_number", 1},
                     {"color", "white"},
                     {"player_name", "Zoe"},
                     {"player_node", "999:5/5"},
                     {"move_notation", "d4"},
                     {"board_fen", "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3 0 1"},
                     {"timestamp", format_time(sysop.now - Duration{60})}};
    sysop.now += std::chrono::hours{12};
    sysop.deliver(ftn::compose_echomail({{999, 5, 5}, "Zoe", "Move", rival.dump(), sysop.now, 1},
                                        "COMMCHESS_SYNC"));
    sysop.deliver(
        ftn::compose_echomail({{999, 5, 5}, "Zoe", "Hello", "Hello", sysop.now, 2}, "CHATTER"));
    sysop.receive("Di", "MOVE 1 Qh4#\nVOTE V1 e4\nSAY 1 At last");
    write_file(sysop.home / "inbound/ffffffff.pkt", "no packet");
    copy(sysop.home, before_.path(), fs::copy_options::recursive);

    reset();
    sysop({"run"});
    undisturbed_ = facts();
}

// A copy keeps no times, and the inbound is tossed in order of them.
void BusyRun::reset() {
    sysop.become(before_.path());
    for (const auto& file : ftn::finished_files(sysop.home / "inbound")) {
        last_write_time(file, fs::file_time_type{});
    }
    sent_.clear();
}

void BusyRun::take_mail(const std::string& folder) {
    for (const auto& file : ftn::finished_files(sysop.home / folder)) {
        const auto packet = ftn::read_packet(read_file(file));
        if (!packet) {
            throw std::runtime_error{file.string() + ": " + packet.error().message};
        }
        for (const auto& packed : packet->messages) {
            const auto message = read_message(packed, packet->header, ftn::Charset::cp437());
            sent_[folder + ' ' + message.msgid.value()].insert(pack_message(packed));
        }
        remove(file);
    }
}

BusyRun::Facts BusyRun::facts() {
    take_mail("outbox/999.1.100.0");
    take_mail("aside");
    Facts found = files_under(sysop.home);
    std::erase_if(found, [](const auto& file) { return file.first.starts_with("chesshive."); });
    for (const auto& [msgid, versions] : sent_) {
        found[msgid] =
            versions.size() == 1 ? gist_of(*versions.begin()) : "it was sent in two forms";
    }
    found["the games"] = sysop({"pgn", "--all"}) + sysop({"leaderboard", "--json"});
    return found;
}

std::string BusyRun::recover() {
    take_mail("outbox/999.1.100.0");
    take_mail("aside");
    sysop({"run"});
    const Facts now = facts();
    std::vector<std::pair<std::string, std::string>> differing;
    std::ranges::set_symmetric_difference(now, undisturbed_, std::back_inserter(differing));
    std::string names;
    for (const auto& each : differing) {
        names += each.first + '\n';
    }
    return names;
}

}  // namespace chesshive::test
