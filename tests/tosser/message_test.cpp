#include <numeric>
#include "base/text.hpp"
#include "mail_fixtures.hpp"
#include "support/catch.hpp"

namespace chesshive::ftn {
namespace {

Draft draft(std::string text) {
    return {at("999:1/5"), "ChessHive", "Re", std::move(text), noon(), 0xABC};
}

TEST_CASE("echomail loses its control lines, and its author is in the last origin line") {
    const std::string line_end = GENERATE("\r", "\r\n", "\n");
    const Message message = read(packed(join(
        {"\001AREA: chess", "\001MSGID: <j3r8er@830.ru> 1A", "\001INTL 1:1/1 1:1/2", "one",
         " * Origin: quoted (1:1/1)", "SEEN-BY: in the text", "", "two", "", "--- Editor",
         " * Origin: Home (of chess) (Net 999:3/255.0@lab)", "SEEN-BY: 1/5", "\001PATH: 3/255", ""},
        line_end)));
    CHECK(message.area == "chess");
    CHECK(message.msgid == "<j3r8er@830.ru> 1A");
    CHECK(message.author == at("999:3/255"));
    CHECK(message.text == "one\n * Origin: quoted (1:1/1)\nSEEN-BY: in the text\n\ntwo\n");
}

TEST_CASE("netmail is addressed by INTL, FMPT and TOPT, or else by the packet") {
    const Message full = read(packed(
        "\001INTL 999:1/5 1337:0/0\r\001FMPT 2\r\001TOPT 9\rAREA:no\r\001Via 1:1/1 @2026 x\r"));
    CHECK(!full.area);
    CHECK(full.author == at("1337:0/0.2"));
    CHECK(full.recipient == at("999:1/5.9"));
    CHECK(read(packed("hello")).author == at("999:4/158"));
    CHECK(read(packed("hello")).recipient == at("999:1/5"));
    CHECK(read(packed("\001MSGID: 2:4/158.7 1\r")).author == at("2:4/158.7"));
}

TEST_CASE("text is decoded by the name of its character set") {
    const auto [bytes, text] = GENERATE(table<std::string, std::string>({
        {"J\x94rg", "Jörg"},
        {"\001CHRS: LATIN-1 2\rJ\xF6rg", "Jörg"},
        {"\001CHARSET: utf-8\rэ č \xFF", "э č ?"},
        {"\001CHRS: +7_FIDO 2\r\x8D\xA5\xE2 \x8D", "Нет Н"},
        {"\001CHRS: IBMPC 2\r\001CODEPAGE: 866\r\x8D", "Н"},
        {"\001CHRS: MAC 2\r\x9A", "ö"},
        {"\001CHRS: UTF-16 4\rcos\x8D", "così"},
        {"\001CHRS: CP037 2\rsoft \x8D\nreturn", "soft \nreturn"},
        {"\001CHRS: CP437 2\rcos\x8D\nva", "così\nva"},
        {"\001CHRS: CP1251 2\r\x8D\nx", "Ќ\nx"},
        {"\001CHRS: LATIN-1 2\rsoft \x8Dreturn", "soft return"},
        {"\001CHRS: CP1252 2\rsoft \x8Dreturn", "soft return"},
    }));
    CHECK(read(packed(bytes)).text == text + '\n');
}

TEST_CASE("every character set that is known by a number can be read and written") {
    int known = 0;
    std::string ascii(95, ' ');
    std::iota(ascii.begin(), ascii.end(), ' ');
    for (const std::string family : {"CP", "ISO-8859-", "WINDOWS-"}) {
        for (int number = 0; number < 65'536; ++number) {
            if (const auto charset = Charset::parse(family + std::to_string(number))) {
                CAPTURE(charset->name());
                CHECK(charset->decode(ascii) == ascii);
                CHECK(charset->decode("MOVE 1 e4\xC3\xA9").starts_with("MOVE 1 e4"));
                CHECK(charset->encode(ascii) == ascii);
                CHECK_NOTHROW(charset->encode("é"));
                ++known;
            }
        }
    }
    CHECK(known > 100);
    CHECK(Charset::parse("windows-65001").value().decode("Jörg") == "Jörg");
}

TEST_CASE("a character that CP437 lacks becomes a question mark") {
    CHECK(to_cp437("\x1B[0mJörg Ж\xFF ░") == "\x1B[0mJ\x94rg ?? \xB0");
}

TEST_CASE("a reply to a point names it, and is recoded for its reader") {
    const auto reply = compose_netmail(
        draft("Hello\n"), {"Jörg", at("999:2/115.3"), Charset::cp437()}, "999:2/115.3 0000ABCD");
    CHECK(
        reply.text ==
        "\001INTL 999:2/115 999:1/5\r\001TOPT 3\r\001REPLY: 999:2/115.3 0000ABCD\r"
        "\001MSGID: 999:1/5 00000abc\r\001TZUTC: 0000\r\001CHRS: CP437 2\rHello\r--- ChessHive\r");
    CHECK(reply.to == "J\x94rg");
    CHECK(reply.date == "05 Feb 26  12:34:56");
    CHECK(read(reply).to == "Jörg");
}

TEST_CASE("what the reader's set cannot hold goes as UTF-8, cut between characters") {
    const auto reply =
        compose_netmail(draft("Hello"), {"ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ", at("2:1/1"), Charset::cp437()});
    CHECK_CONTAINS(reply.text, "\001CHRS: UTF-8 4\r");
    CHECK(reply.to == "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ");
    CHECK_LACKS(compose_netmail(draft("Hi"), {"Ann", at("2:1/1"), Charset::cp437()}).text, "CHRS");
}

TEST_CASE("gated mail is answered through its gateway") {
    const Message gated =
        read(packed("\001REPLYADDR ann@example.org\r\001REPLYTO 999:9/9 UUCP\rHi"));
    const Message reply = read(compose_netmail(draft("Hello"), sender_of(gated)));
    CHECK(reply.to == "UUCP");
    CHECK(reply.recipient == at("999:9/9"));
    CHECK(reply.text == "To: ann@example.org\n\nHello\n");
}

TEST_CASE("REPLYADDR with no REPLYTO is no gateway") {
    const Message plain = read(packed("\001REPLYADDR 999:1/100\rHi"));
    CHECK(!plain.gateway);
    const Message reply = read(compose_netmail(draft("Hello"), sender_of(plain)));
    CHECK(reply.to == plain.from);
    CHECK(reply.text == "Hello\n");
}

TEST_CASE("no text becomes a control line") {
    using namespace std::string_literals;
    const auto message = compose_echomail(
        draft(
            "AREA:X\n\001MSGID: x\na\rSEEN-BY: 9/9\nSEEN-BY: 9/9\n---\n * Origin: (9:9/9)\n\0\x1B[J"s),
        "chess");
    CHECK(message.text ==
          "AREA:CHESS\r\001MSGID: 999:1/5 00000abc\r\001TZUTC: 0000\r> AREA:X\r MSGID: x\r"
          "a SEEN-BY: 9/9\r> SEEN-BY: 9/9\r> ---\r>  * Origin: (9:9/9)\r  [J\r"
          "--- ChessHive\r * Origin: ChessHive (999:1/5)\r");
}

}  // namespace
}  // namespace chesshive::ftn
