#include "busy_run.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "node/mail/codes.hpp"
#include "tosser/compose.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* filebox = "outbox/999.1.100.0";

// Each netmail draws a code. A tick draws a nonce, which goes into what is signed after it, and
// chance fills out a sync.
std::string gist_of(std::string packed) {
    const auto start = packed.find('{', packed.find("AREA:"));
    if (start == std::string::npos) {
        node::take_codes(packed);
        return packed;
    }
    Json event = Json::parse(packed.substr(start, packed.rfind('}') + 1 - start));
    for (const char* const drawn : {"nonce", "signature", "events", "modes"}) {
        event.erase(drawn);
    }
    return packed.substr(0, start) + event.dump();
}

// Leaves mail that accepts a duel and moves in it, bets, buys and plays a bot, and one that is
// held.
void give_the_modes_work(Sysop& sysop) {
    std::uint32_t serial = 0;
    const auto mail = [&](const std::string& from, const std::string& subject,
                          const std::string& text) {
        sysop.deliver(ftn::compose_netmail({Sysop::boss, from, subject, text, sysop.now, ++serial},
                                           {"ChessHive", sysop.address, ftn::Charset::cp437()}));
    };
    mail("Gus", "", "HELP");
    sysop({"run"});
    const std::string with_code = sysop.send().at(0).subject;

    const std::string duel =
        sysop.json({"challenge", "Gus", "--color", "black", "--player", "Hal"}).at("game_id");
    const std::string starts = format_time(sysop.now + Duration{1});
    const std::string cup =
        sysop.json({"tournament", "create", "Open", "--fee", "2", "--starts", starts})
            .at("tournament_id");
    for (const std::string name : {"Gus", "Hal"}) {
        sysop({"grant", "30", "--player", name});
        sysop({"tournament", "enter", cup, "--player", name});
    }
    // This is the first of the two runs that must pass its start.
    sysop.now += Duration{1};
    sysop({"run"});
    sysop.send();
    mail("Gus", with_code,
         "ACCEPT " + duel + "\nMOVE " + duel + " e4\nBET 3 WHITE 5\nBUY\nCHALLENGE BOT 1 BLACK");
    mail("Hal", "", "BET 3 BLACK 5");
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
// tell a displaced player; start a duel and a tournament; post a puzzle; tick; and publish.
BusyRun::BusyRun() {
    sysop({"admit", "999:5/5", "--unsigned"});
    sysop.receive("Ann", "MOVE 1 f3\nMOVE 2 e4");
    sysop.receive("Bob", "MOVE 1 e5");
    sysop.receive("Cy", "MOVE 1 g4\nMOVE 3 c4");
    sysop({"run"});
    sysop.send();
    give_the_modes_work(sysop);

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
    before_ = image_of(sysop.home);

    reset();
    sysop({"run"});
    undisturbed_ = facts();
}

void BusyRun::reset(const Image& image) {
    lay_down(image, sysop.home);
    sent_.clear();
}

void BusyRun::note_sent(const std::string& folder, const std::string& bytes) {
    const auto packet = ftn::read_packet(bytes);
    if (!packet) {
        throw std::runtime_error{"a packet in " + folder + ": " + packet.error().message};
    }
    for (const auto& packed : packet->messages) {
        const auto message = read_message(packed, packet->header, ftn::Charset::cp437());
        sent_[folder + ' ' + message.msgid.value()].insert(pack_message(packed));
    }
}

void BusyRun::take_mail(const std::string& folder) {
    for (const auto& file : ftn::finished_files(sysop.home / folder)) {
        note_sent(folder, read_file(file));
        remove(file);
    }
}

void BusyRun::let_mailer_take(const Image& image) {
    for (const auto& [name, file] : image) {
        if (name.parent_path() == filebox && name.extension() == ".pkt") {
            note_sent(filebox, file.bytes.value());
        }
    }
}

BusyRun::Facts BusyRun::facts() {
    take_mail(filebox);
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

BusyRun::Facts BusyRun::facts_after_a_run() {
    take_mail(filebox);
    take_mail("aside");
    sysop({"run"});
    return facts();
}

std::string BusyRun::recover() {
    return differences(facts_after_a_run(), undisturbed_);
}

std::string differences(const BusyRun::Facts& one, const BusyRun::Facts& other) {
    std::vector<std::pair<std::string, std::string>> differing;
    std::ranges::set_symmetric_difference(one, other, std::back_inserter(differing));
    std::string names;
    for (const auto& each : differing) {
        names += each.first + '\n';
    }
    return names;
}

}  // namespace chesshive::test
