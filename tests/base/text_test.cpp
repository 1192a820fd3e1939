#include "base/text.hpp"

#include "base/address.hpp"
#include "base/bbs_codes.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "support/catch.hpp"

namespace chesshive {

TEST_CASE("a noun agrees with its count") {
    CHECK(counted(0, "game") == "0 games");
    CHECK(counted(1, "ply") == "1 ply");
    CHECK(counted(2, "ply") == "2 plies");
}

TEST_CASE("a BBS's codes are made text") {
    const auto [written, shown] = GENERATE(table<std::string, std::string>({
        {"Al @CLS@ Bo", "Al ?CLS@ Bo"},
        {"@TYPE:../ctrl/main.ini@", "?TYPE:../ctrl/main.ini@"},
        {"@HANGUP@1:2/3", "?HANGUP@1:2/3"},
        {"@@CLS@CLS@", "??CLS?CLS@"},
        {"bob@x.org@EOF@", "bob@x.org?EOF@"},
        {"@HANGUP-L\r\nx@", "?HANGUP-L\r\nx@"},
        {"@X1F @1F@ @~go~@", "?X1F ?1F@ ?~go~@"},
        {"Cy|17 |CL ||$R |b |#1 !|*", "Cy!17 !CL !!$R !b !#1 !!*"},
        {"|[X40 |[K] |\x8DPA", "![X40 ![K] !\x8DPA"},
        {"`[2J \xFA[2J", "?[2J ?[2J"},
    }));
    CHECK(without_bbs_codes(written) == shown);
    CHECK(find_bbs_codes(shown).empty());
}

TEST_CASE("addresses and boards hold no BBS code") {
    for (const char* const text :
         {"Bob Smith@1:2/3", "Ann@1:2/3.4@fidonet, Bob@1:2/5", "bob@x.org\nann@y.org",
          "Xena@Xanadu", "me @ home, you @ work", "a | b|", "@", "  4 |[B] .  . |\r\n",
          " 4 |[wK]|(::)|>bP<|\x1B[K"}) {
        CAPTURE(text);
        CHECK(without_bbs_codes(text) == text);
    }
}

TEST_CASE("addresses are read in each usual spelling") {
    CHECK(Address::parse("999:1/5") == Address{999, 1, 5, 0});
    CHECK(Address::parse("1337:3/0.9@tqwnet") == Address{1337, 3, 0, 9});
    CHECK(Address::parse("2:4500/1.0")->text() == "2:4500/1");
    for (const auto* bad : {"", "1/5", "0:1/5", "1:2", "1:2/", "1:2/3.", "1:2/65536", "1:-2/3"}) {
        CAPTURE(bad);
        CHECK_FALSE(Address::parse(bad));
    }
}

TEST_CASE("times are read with any offset and written in UTC") {
    for (const auto* text : {"2026-02-05T14:23:00Z", "2026-02-05T14:23:00+00:00",
                             "2026-02-05T09:23:00.999-05:00", "2026-02-06T00:08:00+09:45"}) {
        CAPTURE(text);
        CHECK(format_time(parse_time(text).value()) == "2026-02-05T14:23:00Z");
    }
    for (const auto* bad :
         {"", "2026-02-05", "2026-02-30T00:00:00Z", "2026-02-05T24:00:00Z", "2026-02-05T14:23:00",
          "1969-12-31T23:59:59Z", "2026-02-05T14:23:00.Z"}) {
        CAPTURE(bad);
        CHECK_FALSE(parse_time(bad));
    }
}

TEST_CASE("printable text holds no control character and no stray byte") {
    CHECK(printable("a\x1b[2Jb\r\n") == "a [2Jb  ");
    CHECK(printable("Жора\xc2\x9b!") == "Жора !");
    CHECK(printable("J\xf6rg \xd0") == "J?rg ?");
    CHECK(tidy("  Jörg \u00a0\t Müller ") == "Jörg Müller");
}

TEST_CASE("names fold without regard to case and spacing") {
    CHECK(fold_case_and_spacing(" ЖОРА  O'Neil") == fold_case_and_spacing("жора o'neil"));
    CHECK(fold_case_and_spacing("JÖRG") == "jörg");
    CHECK(fold_case_and_spacing("Jorg") != fold_case_and_spacing("Jörg"));
}

TEST_CASE("text is cut between characters") {
    CHECK(clamp_bytes("Жора", 5) == "Жо");
    CHECK(clamp_bytes("Жора", 8) == "Жора");
    CHECK(count_characters("Жора!") == 5);
    CHECK(words(" a\tb  c ") == std::vector<std::string_view>{"a", "b", "c"});
}

}  // namespace chesshive
