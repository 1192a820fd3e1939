// The benchmarks' input, which is the same every time, and the peer for signatures.
//
//   chesshive-corpus pgn GAMES
//   chesshive-corpus plain|signed INVITE FOLDER FIRST LAST   packets with those moves
//   chesshive-corpus singly INVITE FOLDER FIRST LAST         a packet for each, plain
//   chesshive-corpus join INVITE FOLDER                      the signer's request to join
//   chesshive-corpus verify COUNT
#include <fmt/core.h>

#include <deque>
#include <nlohmann/json.hpp>
#include <random>

#include "base/files.hpp"
#include "engine/notation.hpp"
#include "engine/pgn.hpp"
#include "hive/invite.hpp"
#include "hive/wire.hpp"
#include "tosser/compose.hpp"

namespace chesshive::bench {
namespace {

using Random = std::mt19937_64;

constexpr Address boss{999, 1, 100};
constexpr Address point{999, 1, 100, 9};
constexpr Address sender{999, 5, 5};
constexpr Time first_stamp = std::chrono::sys_days{std::chrono::January / 1 / 2016};
constexpr Duration between_moves{300};
constexpr std::size_t boards = 5;
constexpr int players = 200;
constexpr std::size_t packet_bytes = 250'000;

// White is greedy and Black aimless, so games end in mate after about 100 plies.
chess::Move choose(const chess::Position& position, Random& random) {
    const auto moves = position.legal_moves();
    const bool is_greedy = position.side_to_move() == chess::Color::White;
    for (const auto move : moves) {
        if (const auto next = position.after(move); next.in_check() && !next.has_legal_move()) {
            return move;
        }
    }
    auto move = moves[random() % moves.size()];
    for (int tries = 0; is_greedy && tries < 8 && !position.is_capture(move); ++tries) {
        move = moves[random() % moves.size()];
    }
    return move;
}

chess::Game whole_game(Random& random) {
    for (;;) {
        chess::Game game;
        while (game.status() == chess::Status::Active) {
            game.play(choose(game.position(), random));
        }
        if (game.moves().size() >= 60 && game.moves().size() <= 150) {
            return game;
        }
    }
}

void print_pgn(int games) {
    Random random{1};
    for (int number = 1; number <= games; ++number) {
        const auto game = whole_game(random);
        chess::PgnGame record{{},
                              {{"Event", fmt::format("Game {}", number)},
                               {"Site", "FidoNet"},
                               {"Date", "2016.01.01"},
                               {"Round", "1"},
                               {"White", "The hive"},
                               {"Black", "The hive"},
                               {"Result", "*"}},
                              chess::Position::initial()};
        for (const auto move : game.moves()) {
            record.moves.push_back({move});
        }
        fmt::print("{}", write_pgn(record));
    }
}

// The moves of a hive, in the order in which they are played on its boards.
class History {
public:
    hive::MoveMade next() {
        while (in_play_.size() < boards) {
            in_play_.push_back({begun_ = begun_.next(), whole_game(games_)});
        }
        auto [id, game, ply] = std::move(in_play_.front());
        in_play_.pop_front();
        const auto player = static_cast<std::uint16_t>(people_() % players);
        hive::MoveMade move{
            id,
            ply + 1,
            {fmt::format("Player {}", player), {999, 5, static_cast<std::uint16_t>(player % 20)}},
            to_san(game.position_before(ply), game.moves()[ply]),
            game.position_before(ply + 1)};
        if (move.ply < std::ssize(game.moves())) {
            in_play_.push_back({id, std::move(game), move.ply});
        }
        return move;
    }

private:
    struct Board {
        hive::GameId id;
        chess::Game game;
        hive::Ply ply = 0;
    };

    Random games_{1};
    Random people_{2};
    hive::GameId begun_;
    std::deque<Board> in_play_;
};

hive::HiveId hive_of(const std::string& text) {
    const auto invite = hive::Invite::parse(text);
    return invite ? invite->hive : throw std::runtime_error{invite.error().message};
}

class Sender {
public:
    Sender(const std::string& invite, Path folder)
        : hive_(hive_of(invite)), folder_(std::move(folder)) {}

    void send_signed(const hive::Statement& statement, std::uint32_t number) {
        send(compact_form(sign(statement, {hive_, sender, key_, stamp(number)})), number);
    }

    void send_plain(const hive::MoveMade& move, std::uint32_t number) {
        send(nlohmann::ordered_json{{"type", "move"},
                                    {"game_id", move.game.number},
                                    {"move_number", hive::move_number(move.ply)},
                                    {"color", name(hive::mover(move.ply))},
                                    {"player_name", move.player.name},
                                    {"player_node", move.player.address.text()},
                                    {"move_notation", move.notation},
                                    {"board_fen", move.position.fen()},
                                    {"is_check", move.position.in_check()},
                                    {"timestamp", format_time(stamp(number))}}
                 .dump(),
             number);
    }

    void finish_packet() {
        if (!messages_.empty()) {
            write_file(folder_ / fmt::format("{:08x}.pkt", last_),
                       ftn::write_packet({boss, point}, stamp(last_), std::exchange(messages_, "")),
                       Keeping::Derived);
        }
    }

    static Time stamp(std::uint32_t number) { return first_stamp + number * between_moves; }

private:
    void send(const std::string& event, std::uint32_t number) {
        auto message = ftn::compose_echomail({sender, "ChessHive", fmt::format("Move {}", number),
                                              hive::lay_out(event), stamp(number), number},
                                             "COMMCHESS_SYNC");
        message.text +=
            "SEEN-BY: 1/100 5/5\r\x01"
            "PATH: 5/5 1/100\r";
        messages_ += pack_message(message);
        last_ = number;
        if (messages_.size() >= packet_bytes) {
            finish_packet();
        }
    }

    hive::HiveId hive_;
    hive::SigningKey key_{hive::Seed{}};
    Path folder_;
    std::string messages_;
    std::uint32_t last_ = 0;
};

// Prints the time of the last move.
void write_moves(Sender mail, std::string_view way, std::uint32_t first, std::uint32_t last) {
    History history;
    for (std::uint32_t number = 1; number <= last; ++number) {
        if (const auto move = history.next(); number >= first) {
            way == "signed" ? mail.send_signed(move, number) : mail.send_plain(move, number);
            if (way == "singly") {
                mail.finish_packet();
            }
        }
    }
    mail.finish_packet();
    fmt::print("{}\n", format_time(Sender::stamp(last)));
}

// Nothing but libsodium's check, over some of the same events in turn.
bool verify(std::size_t count) {
    const hive::SigningKey key{hive::Seed{}};
    History history;
    std::vector<hive::Event> events;
    while (events.size() < 100) {
        events.push_back(sign(history.next(), hive::Author{{}, sender, key, first_stamp}));
    }
    std::size_t passed = 0;
    for (std::size_t index = 0; index < count; ++index) {
        passed += is_authentic(events[index % events.size()]) ? 1 : 0;
    }
    return passed == count;
}

bool obey(const std::vector<std::string>& words) {
    const std::string& job = words.at(0);
    if (job == "verify") {
        return verify(std::stoul(words.at(1)));
    }
    if (job == "pgn") {
        print_pgn(std::stoi(words.at(1)));
    } else if (Sender mail{words.at(1), words.at(2)}; job == "join") {
        mail.send_signed(hive::Join{}, 0);
        mail.finish_packet();
    } else {
        write_moves(mail, job, std::stoi(words.at(3)), std::stoi(words.at(4)));
    }
    return true;
}

}  // namespace
}  // namespace chesshive::bench

int main(int count, char** arguments) {
    try {
        return chesshive::bench::obey({arguments + 1, arguments + count}) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
