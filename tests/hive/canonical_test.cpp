// The canonical bytes are those that a second JSON library writes, with which 0.1.0 signed.
#include <nlohmann/json.hpp>
#include <random>

#include "hive/wire.hpp"
#include "support/catch.hpp"

namespace chesshive::hive {
namespace {

std::string any_text(std::mt19937& random) {
    constexpr std::array pieces{"a",    "B", "\"", "\\", "/",      "\b",     "\t", "\n", "\x01",
                                "\x7F", " ", "ö",  "ß",  "\u2028", "\uFFFD", "♞",  "😀"};
    std::string text(random() % 9 == 0 ? 1 : 0, '\0');
    for (auto count = random() % 5; count > 0; --count) {
        text += pieces.at(random() % pieces.size());
    }
    return text;
}

nlohmann::json any_value(std::mt19937& random, int depth) {
    const auto sort = random() % (depth > 0 ? 7 : 5);
    const std::array<nlohmann::json, 7> starts{
        nullptr,
        random() % 2 == 0,
        any_text(random),
        static_cast<int>(random()),
        random() % 2 == 0 ? limits::json_integer : -limits::json_integer,
        nlohmann::json::array(),
        nlohmann::json::object()};
    nlohmann::json value = starts.at(sort);
    for (auto count = value.is_structured() ? random() % 5 : 0; count > 0; --count) {
        auto item = any_value(random, depth - 1);
        (value.is_array() ? value[value.size()] : value[any_text(random)]) = std::move(item);
    }
    return value;
}

TEST_CASE("any event, however it is laid out, has the canonical bytes that 0.1.0 would sign") {
    const SigningKey key{Seed{}};
    const Author author{{}, {999, 1, 1}, key, {}};
    std::mt19937 random{1};
    for (int round = 0; round < 2'000; ++round) {
        const Event signed_here = sign(Entry{"chat",
                                             "comment",
                                             any_text(random),
                                             {{"Ann", author.node}},
                                             1,
                                             any_text(random),
                                             any_text(random)},
                                       author);
        REQUIRE(signed_here.text == nlohmann::json::parse(signed_here.text).dump(-1, ' ', true));

        auto event = nlohmann::json::parse(compact_form(sign(Join{}, author)));
        event["later" + any_text(random)] = any_value(random, 4);
        const auto read = read_event(event.dump(round % 3 - 1, ' ', round % 2 == 0), author.hive);
        event.erase("signature");
        REQUIRE(read);
        REQUIRE(read->text == event.dump(-1, ' ', true));
    }
}

}  // namespace
}  // namespace chesshive::hive
