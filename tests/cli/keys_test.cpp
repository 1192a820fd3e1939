// What terminals send for their keys.
#include "door/keys.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace chesshive::door {
namespace {

using Kind = Key::Kind;

std::vector<Key> keys_in(KeyReader& reader, std::string spelled) {
    for (const auto& [name, byte] : {std::pair{"\\0", '\0'}, {"\\e", '\x1B'}, {"\\r", '\r'}}) {
        boost::replace_all(spelled, name, std::string(1, byte));
    }
    reader.feed(spelled);
    reader.pause();
    const auto keys = std::exchange(reader.keys, {});
    return {keys.begin(), keys.end()};
}

TEST_CASE("each key of the table is read as it is meant, and takes nothing of the next") {
    const std::map<std::string, Kind> kinds{
        {"up", Kind::Up},     {"down", Kind::Down}, {"left", Kind::Left},  {"right", Kind::Right},
        {"home", Kind::Home}, {"end", Kind::End},   {"enter", Kind::Enter}};
    for (const auto& row : test::read_table("keys.tsv")) {
        for (const bool is_telnet : {false, true}) {
            CAPTURE(row[0], is_telnet);
            std::vector<Key> meant{{Kind::Byte, 'H'}};
            if (row[2] != "nothing") {
                meant.insert(meant.begin(), {kinds.at(row[2])});
            }
            KeyReader reader{is_telnet};
            CHECK(keys_in(reader, row[0] + 'H') == meant);
        }
    }
}

TEST_CASE("a NUL after Enter is Doorway's on a line that has sent Enter without one") {
    KeyReader reader{false};
    CHECK(keys_in(reader, "\\r") == std::vector<Key>{{Kind::Enter}});
    CHECK(keys_in(reader, "\\0H\\r\\0P\\0;") ==
          std::vector<Key>{{Kind::Up}, {Kind::Enter}, {Kind::Down}});
}

TEST_CASE("a key that is held with another keeps its meaning, and a function key has none") {
    KeyReader reader{false};
    CHECK(keys_in(reader, "\\e[1;5A\\e[5;2~\\e[15~\\e[16~\\eOP\\e[2$\\e[[E") ==
          std::vector<Key>{{Kind::Up}, {Kind::PageUp}});
}

}  // namespace
}  // namespace chesshive::door
