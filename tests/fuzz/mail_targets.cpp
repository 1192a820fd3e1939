// Files of mail, their messages, and the events in those.
#include <archive.h>
#include <archive_entry.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "fuzz/targets.hpp"
#include "hive/invite.hpp"
#include "hive/wire.hpp"
#include "tosser/bundle.hpp"
#include "tosser/compose.hpp"
#include "tosser/echo.hpp"

namespace chesshive::fuzz {
namespace {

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

void bundle(std::string_view input) {
    if (const auto packets = ftn::read_mail_file(input); !packets) {
        promise(!packets.error().message.empty(), "a refusal has a cause");
    }
}

std::string archive_of(const std::string& file, int format, const char* options) {
    std::string bytes(16'384, '\0');
    std::size_t size = 0;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer{archive_write_new(),
                                                                         archive_write_free};
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry{archive_entry_new(),
                                                                              archive_entry_free};
    archive_write_set_format(writer.get(), format);
    archive_write_set_options(writer.get(), options);
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    archive_write_open_memory(writer.get(), bytes.data(), bytes.size(), &size);
    archive_entry_set_pathname(entry.get(), "00000001.pkt");
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_size(entry.get(), std::ssize(file));
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), file.data(), file.size());
    archive_write_close(writer.get());
    bytes.resize(size);
    promise(static_cast<bool>(ftn::read_mail_file(bytes)), "a seed is a sound bundle");
    return bytes;
}

Seeds bundle_seeds() {
    const std::string file = packet_seeds().front();
    return {archive_of(file, ARCHIVE_FORMAT_ZIP, "compression=store"),
            archive_of(file, ARCHIVE_FORMAT_ZIP, "compression=deflate"),
            archive_of(file, ARCHIVE_FORMAT_7ZIP, "compression=copy"),
            archive_of(file, ARCHIVE_FORMAT_TAR_USTAR, "")};
}

void control_lines(std::string_view input) {
    const ftn::PacketHeader header{{999, 1, 100}, home};
    const ftn::PackedMessage packed{.from = "J\x94rg", .text = std::string{cut(input, '\0').first}};
    const auto message = read_message(packed, header, ftn::Charset::cp437());
    // A node forwards only echomail.
    if (message.area) {
        for (const auto& copy :
             distribute(packed, header.origin, {home, {{header.origin}, {{999, 3, 3}}}})) {
            promise(read_message(copy.message, header, ftn::Charset::cp437()).area == message.area,
                    "forwarded mail keeps its area");
        }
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

void word(std::string_view input) {
    if (const auto read = Address::parse(input)) {
        promise(Address::parse(read->text()) == read, "an address reads back");
    }
    if (const auto read = hive::Invite::parse(input)) {
        promise(hive::Invite::parse(read->text())->text() == read->text(), "an invite reads back");
    }
    if (const auto read = hive::GameId::parse(input)) {
        promise(hive::GameId::parse(read->text()) == read, "a game's id reads back");
    }
    if (const auto read = parse_time(input)) {
        promise(parse_time(format_time(*read)) == read, "a time reads back");
    }
    (void)ftn::Link::parse(input);
}

Seeds word_seeds() {
    return {"999:1/100.9@net",
            "1:2/3,SECRET",
            hive::Invite{{}, home, {}}.text(),
            "V12",
            "D4e47ac60a7ff2",
            "2026-02-05T14:23:00.5+01:00"};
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

}  // namespace

Targets mail_targets() {
    return {{"packet", packet, packet_seeds},
            {"bundle", bundle, bundle_seeds},
            {"control-lines", control_lines, control_line_seeds},
            {"word", word, word_seeds},
            {"event", event, event_seeds}};
}

}  // namespace chesshive::fuzz
