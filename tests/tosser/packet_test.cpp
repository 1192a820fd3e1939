#include <nlohmann/json.hpp>

#include "base/process.hpp"
#include "base/text.hpp"
#include "mail_fixtures.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "tosser/bundle.hpp"
#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

std::string with_words(std::string bytes, std::initializer_list<std::pair<int, int>> words) {
    for (const auto& [offset, word] : words) {
        bytes[offset] = static_cast<char>(word);
        bytes[offset + 1] = static_cast<char>(word >> 8);
    }
    return bytes;
}

std::string refusal(std::string_view bytes) {
    const auto packets = read_mail_file(bytes);
    REQUIRE(!packets);
    return packets.error().message;
}

std::string zip_of(const std::vector<std::string>& files) {
    const test::Scratch scratch;
    Invocation zip{{test::program_path("zip"), "-q", "bundle.zip"}, "", scratch.path()};
    for (const auto& bytes : files) {
        zip.arguments.push_back(std::to_string(zip.arguments.size()) + ".PKT");
        write_file(scratch / zip.arguments.back(), bytes, Keeping::Derived);
    }
    REQUIRE(run_program(zip).exit_code == 0);
    return read_file(scratch / "bundle.zip");
}

TEST_CASE("other projects' packets read as expected") {
    const auto folder = test::shared_path("cases/packets");
    if (!folder) {
        return;
    }
    const auto cases = nlohmann::json::parse(read_file(*folder / "EXPECTED.json"));
    const auto or_null = [](const auto& text) {
        return text ? nlohmann::json(*text) : nlohmann::json();
    };
    for (const auto& entry : cases.items()) {
        INFO(entry.key());
        const auto& expected = entry.value();
        const Packet packet = read_mail_file(read_file(*folder / entry.key()))->at(0);
        CHECK(expected["origin"] == packet.header.origin.text());
        CHECK(expected["destination"] == packet.header.destination.text());
        REQUIRE(packet.messages.size() == expected["messages"].size());
        for (std::size_t index = 0; index < packet.messages.size(); ++index) {
            const auto& fields = expected["messages"][index];
            const auto charset = *Charset::parse(fields["decoded_as"].get<std::string>());
            const bool is_named = fields["chrs"].is_string() && fields["chrs"] != "IBMPC 2";
            const auto message = read_message(packet.messages[index], packet.header,
                                              is_named ? *Charset::parse("KOI8-R") : charset);
            CHECK(fields["area"] == or_null(message.area));
            CHECK(fields["msgid"] == or_null(message.msgid));
            CHECK(fields["from"] == message.from);
            CHECK(fields["to"] == message.to);
            CHECK(fields["subject"] == message.subject);
            CHECK(fields["author"] == message.author.text());
        }
    }
}

TEST_CASE("a written packet reads back, with a header of 58 bytes") {
    const PacketHeader header{at("1337:1/100.9"), at("2:0/0.3"), "12345678"};
    const std::string message = pack_message(packed("Hello\r"));
    const std::string bytes = write_packet(header, noon(), message + message);
    CHECK(bytes.size() == 58 + 2 * message.size() + 2);
    const Packet packet = *read_packet(bytes + std::string(70, '\x1A'));
    CHECK(packet.header.origin == header.origin);
    CHECK(packet.header.destination == header.destination);
    CHECK(packet.header.password == "12345678");
    CHECK(packet.messages == std::vector{packed("Hello\r"), packed("Hello\r")});
    CHECK(read_packet(write_packet(header, noon(), ""))->messages.empty());
    CHECK(append_packet(write_packet(header, noon(), message) + "padding",
                        write_packet(hop(), noon(), message)) == bytes);
}

TEST_CASE("each kind of header gives its addresses") {
    const std::string plus = packet_of("");
    const auto origin = [](const std::string& bytes) { return read_packet(bytes)->header.origin; };
    CHECK(origin(with_words(plus, {{20, 0xFFFF}, {38, 1}, {0, 125}, {50, 1}})) ==
          at("999:1/125.1"));
    CHECK(origin(with_words(plus, {{16, 2}, {4, 7}, {50, 1}})) == at("999:1/100.7"));
    CHECK(origin(with_words(plus, {{40, 0}, {50, 1}})) == at("999:1/100"));
    CHECK(origin(with_words(plus, {{44, 0}, {34, 0}})) == Address{0, 1, 100});
}

TEST_CASE("an empty date is read, and long fields are read but never written") {
    PackedMessage message = packed("x");
    message.date = "";
    message.subject = std::string(100, 's');
    const auto read_back =
        read_packet(write_packet(hop(), noon(), pack_message(message)))->messages;
    CHECK(read_back.at(0).subject.size() == limits::subject_bytes);
    CHECK(read_back.at(0).text == "x");
    std::string bytes = packet_of("x");
    bytes.insert(bytes.rfind("Hi"), 200, 's');
    CHECK(read_packet(bytes)->messages.at(0).subject.size() == 202);
}

TEST_CASE("a packet that is cut or holed anywhere is refused") {
    const std::string message = pack_message(packed("one\rtwo three\r"));
    const std::string bytes = write_packet(hop(), noon(), message + message);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CHECK(!read_mail_file(bytes.substr(0, size)));
    }
    std::string holed = bytes;
    holed[holed.find("two")] = '\0';
    CHECK_CONTAINS(refusal(holed.substr(0, 58 + message.size() + 20)), "damaged at byte");
    holed.replace(holed.find("wo"), 2, 2, '\0');
    CHECK_CONTAINS(refusal(holed), "more mail follows");
    CHECK_CONTAINS(refusal(std::string(2048, '\0')), "not a packet");
    CHECK_CONTAINS(refusal("\x60\xEA" + std::string(100, 'x')), "ask the link for ZIP");
}

TEST_CASE("a bundle gives all of its packets or none") {
    const std::string bundle = zip_of({packet_of("first"), packet_of("second")});
    const auto packets = *read_mail_file(bundle);
    REQUIRE(packets.size() == 2);
    CHECK(packets[1].messages.at(0).text == "second");
    CHECK_CONTAINS(refusal(bundle.substr(0, 90)), "damaged");
    CHECK_CONTAINS(refusal(zip_of({packet_of("first"), "notes"})), "entry 2 of the bundle");
}

TEST_CASE("a bundle past a limit is refused") {
    CHECK_CONTAINS(refusal(zip_of({std::string(limits::unpacked_bytes + 1, 'x')})),
                   "more than 16 MiB");
    CHECK_CONTAINS(refusal(zip_of({limits::bundle_entries + 1, packet_of("")})), "1000 entries");
}

}  // namespace
}  // namespace chesshive::ftn
