#include "fuzz/targets.hpp"

#include <nlohmann/json.hpp>

#include "door/drop_file.hpp"
#include "duplicate/writing.hpp"
#include "engine/notation.hpp"
#include "engine/pgn.hpp"
#include "hive/wire.hpp"
#include "modes/modes.hpp"
#include "simulator/world.hpp"
#include "tosser/compose.hpp"
#include "tosser/echo.hpp"

namespace chesshive::fuzz {
namespace {

using Seeds = std::vector<std::string>;

constexpr Address home{999, 1, 1};
constexpr std::string_view busy =
    "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/P1PBBPPP/R3K2R w KQkq c6 0 2";

void promise(bool holds, const char* what) {
    if (!holds) {
        throw std::logic_error{what};
    }
}

ftn::PackedMessage letter(const std::string& text) {
    return ftn::compose_netmail({{999, 2, 115, 3}, "Jörg", "Chess", text, {}, 1},
                                {"ChessHive", home, ftn::Charset::cp437()});
}

void packet(std::string_view input) {
    if (const auto read = ftn::read_packet(input)) {
        std::string packed;
        for (const auto& message : read->messages) {
            packed += pack_message(message);
        }
        const auto again = ftn::read_packet(write_packet(read->header, {}, packed));
        promise(again && again->messages.size() == read->messages.size(),
                "a packet that we write can be read");
    }
}

Seeds packet_seeds() {
    return {ftn::write_packet({{999, 1, 100}, home, "PW"}, {},
                              pack_message(letter("MOVE 1 e4")) + pack_message(letter("")))};
}

void control_lines(std::string_view input) {
    const ftn::PacketHeader header{{999, 1, 100}, home};
    const ftn::PackedMessage packed{.from = "J\x94rg", .text = std::string{cut(input, '\0').first}};
    const auto message = read_message(packed, header, ftn::Charset::cp437());
    for (const auto& copy :
         distribute(packed, header.origin, {home, {{header.origin}, {{999, 3, 3}}}})) {
        promise(read_message(copy.message, header, ftn::Charset::cp437()).area == message.area,
                "forwarded mail keeps its area");
    }
    const auto reply = compose_netmail({home, "ChessHive", "", message.text, {}, 1},
                                       sender_of(message), message.msgid);
    promise(!read_message(reply, header, ftn::Charset::cp437()).area, "a reply is netmail");
}

Seeds control_line_seeds() {
    return {
        letter("Hello").text,
        "AREA:CHESS\r\1MSGID: 999:2/3.4@net 1\r\1CHRS: CP866 2\r\1CODEPAGE: 850\rText\r--- x\r * "
        "Origin: BBS (net#999:2/3)\rSEEN-BY: 1/1 2 2/3\r\1PATH: 2/3\r",
        "\1REPLYADDR a@b\r\1REPLYTO 999:1/2 UUCP\r\1FLAGS NPD\r\1RESCANNED\r\1CHRS: UTF-8 4\rä"};
}

void address(std::string_view input) {
    if (const auto read = Address::parse(input)) {
        promise(Address::parse(read->text()) == read, "an address reads back");
    }
    (void)ftn::Link::parse(input);
    (void)hive::Invite::parse(input);
}

Seeds address_seeds() {
    return {"999:1/100.9@net", "1:2/3,SECRET", hive::Invite{{}, home, {}}.text()};
}

// A second JSON library must agree on the canonical bytes.
void event(std::string_view input) {
    if (const auto read = hive::read_event(input, {}, home)) {
        const auto again = hive::read_event(*read, {});
        promise(again && again->id == read->id, "a stored event reads back");
        promise(
            !read->signature || nlohmann::json::parse(read->text).dump(-1, ' ', true) == read->text,
            "the signed bytes are canonical");
    }
}

Seeds event_seeds() {
    const auto start = chess::Position::initial();
    const auto move = start.legal_moves()[0];
    const hive::Player player{"Jörg", home};
    const hive::SigningKey key{hive::Seed{}};
    const hive::Seal seal{{1}, {1}, {{move, {player, home, {}}}}, hive::Ending{}};
    const hive::Report report{1, {1}, {{{1}, 0, 0, start}}, {{{1}, {2}}}, {{"chat", {{}}}}};
    Seeds seeds;
    for (const auto& statement : std::vector<hive::Statement>{
             hive::MoveMade{{1}, 1, player, to_san(start, move), start.after(move)}, seal,
             hive::Charter{1, 5, {}, {{home, key.public_key()}}}, hive::Part{{}, 1, 2, "data"},
             hive::Entry{"chat", "comment", "1", player, 1, "", "Hello"},
             hive::Entry{
                 .mode = "vote_games", .type = "ballot_seal", .topic = "V1", .seal = seal}}) {
        seeds.push_back(compact_form(sign(statement, {{}, home, key, {}})));
    }
    seeds.push_back(compact_form(sign(hive::Sync{report, {seeds.front()}}, {{}, home, key, {}})));
    seeds.push_back(seeds.front().substr(0, seeds.front().find(",\"signature")) + '}');
    return seeds;
}

// The real robot obeys it, in a transaction that is not kept.
void robot_command(std::string_view input) {
    static sim::World world{{.nodes = 1, .nodes_with_modes = 1}};
    static render::Templates templates;
    static robot::Robot robot{templates};
    const auto [subject, text] = cut(input, '\n');
    const ftn::Message message{.charset = ftn::Charset::cp437(),
                               .from = "Ann",
                               .subject = ftn::Charset::utf8().decode(subject),
                               .text = ftn::Charset::utf8().decode(text),
                               .author = {999, 2, 1}};
    node::Update update{world.arbiter().node};
    robot.answer(update, message);
    commands::obey_line(update, templates, {"Bob", home}, subject);
    world.arbiter().log.notes.clear();
}

Seeds robot_command_seeds() {
    Seeds seeds{
        "Re: game #1, 1.\ne4; BOARD 1 ANSI, stats\n> quoted\nKEY K7M2-9QXP-4TRA\n-- \n",
        "SAY 1 1. hi\nJOIN T1 W\nTEAM T1 hi\nVOTE T1 e4\nDRAW T1\nMOVE 1 e4\nSAY 1 1.e4 so\nPGN 1"};
    render::Templates templates;
    for (const auto& verb : robot::verbs_by_mail(modes::make_all())) {
        const std::string usage = templates.phrase("usage." + ascii_lower(verb.word));
        seeds.emplace_back(trim(usage.substr(0, usage.find_first_of(",("))));
    }
    return seeds;
}

void move(std::string_view input) {
    static const auto position = *chess::Position::from_fen(busy);
    if (const auto read = read_move(position, input)) {
        promise(chess::from_uci(position, to_uci(*read)) == *read, "a move is legal");
    }
}

Seeds move_seeds() {
    return {"2. Nxf7+!", "dxc6 e.p.", "bxa8=N#", "0-0-0", "♘e5–g4", "knight takes d7 check",
            "5254"};
}

void fen(std::string_view input) {
    if (const auto position = chess::Position::from_fen(input)) {
        promise(*chess::Position::from_fen(position->fen()) == *position, "a FEN reads back");
        for (const auto legal : position->legal_moves()) {
            const auto read = read_move(*position, to_san(*position, legal));
            promise(read && *read == legal, "SAN reads back");
        }
    }
}

Seeds fen_seeds() {
    return {std::string{busy}, "8/8/8/K2pP2r/8/8/8/7k w - d6"};
}

void pgn(std::string_view input) {
    using Reader = chess::PgnReader;
    for (const auto detail : {Reader::Detail::MainLine, Reader::Detail::All}) {
        for (Reader reader{input, detail}; const auto game = reader.next();) {
            if (*game) {
                const std::string written = chess::write_pgn({**game, {}, (*game)->start});
                const auto again = Reader{written, detail}.next().value();
                promise(again && again->moves.size() == (*game)->moves.size(), "a game reads back");
            }
        }
    }
}

Seeds pgn_seeds() {
    return {"[Event \"A \\\"b\\\"\"]\n\n1. e4 {c} e5 (1... c5 {d}) $1 2.Nf3 ; e\n1-0\n\n",
            "[FEN \"" + std::string{busy} + "\"]\n2. O-O *"};
}

void duplicate_list(std::string_view input) {
    if (const auto game = duplicate::read_game(input)) {
        promise(write_json(*duplicate::read_game(write_list(*game))) == write_json(*game),
                "a list reads back");
    } else {
        promise(nlohmann::json::accept(write_json(game.error())), "a refusal is JSON");
    }
}

Seeds duplicate_seeds() {
    return {"# a\n1. e2e4 d2d4 g8f6 d7d5\n2. Nf3, Nf3; f6xe4 e6 e4e5",
            "f3 e4 e5 e6 d4 Nc3 Qh4+ Bb4#"};
}

void drop_file(std::string_view input) {
    using enum door::DropFile::Format;
    for (const auto format : {Door32, Door, Dorinfo}) {
        if (const auto drop = door::DropFile::parse(input, format)) {
            promise(drop->handle.value_or(0) >= 0, "a handle is not negative");
            promise(!drop->alias.empty() || !drop->real_name.empty(), "a caller has a name");
            promise(drop->time_left <= door::longest_visit, "a clock can count the time left");
        }
    }
}

Seeds drop_file_seeds() {
    return {"2\r\n7\r\n38400\r\nBBS\r\n1\r\nAnn Okafor\r\nAnn\r\n255\r\n58\r\n1\r\n1\r\n",
            "COM0:SOCKET7\n0\n8\n1\n0\nY\nY\nY\nY\nAnn Okafor\n\n\n\n\n9\n1\n\n3480\n58\nGR\n",
            "BBS\nSy\nSop\nCOM1\n0 BAUD,N,8,1\n0\nAnn\nOkafor\nLagos\n1\n10\n58\n-1\n"};
}

constexpr std::array all{Target{"packet", packet, packet_seeds},
                         Target{"control-lines", control_lines, control_line_seeds},
                         Target{"address", address, address_seeds},
                         Target{"event", event, event_seeds},
                         Target{"robot-command", robot_command, robot_command_seeds},
                         Target{"move", move, move_seeds},
                         Target{"fen", fen, fen_seeds},
                         Target{"pgn", pgn, pgn_seeds},
                         Target{"duplicate", duplicate_list, duplicate_seeds},
                         Target{"drop-file", drop_file, drop_file_seeds}};

}  // namespace

std::span<const Target> targets() {
    return all;
}

}  // namespace chesshive::fuzz
