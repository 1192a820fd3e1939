// The vectors of docs/conformance.json. Their ids and signatures were made with other libraries.
#include <nlohmann/json.hpp>

#include "node/sync/intake.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"
#include "tosser/message.hpp"

namespace chesshive::node {
namespace {

std::string end_in_words(const hive::Ending& end) {
    std::string text{name(end.status)};
    return end.winner ? text.append(" ").append(name(*end.winner)) : text;
}

TEST_CASE("each message of the conformance file is read or ignored as it says") {
    const auto vectors =
        nlohmann::json::parse(read_file(test::source_path("docs/conformance.json")));
    REQUIRE(vectors.size() > 50);
    const auto bytes = ftn::Charset::parse("LATIN-1").value();
    for (const auto& each : vectors) {
        INFO(each["rule"]);
        const ftn::PackedMessage packed{
            .text = bytes.encode(each["message"].get<std::string>()).value()};
        const auto message = read_message(packed, {}, ftn::Charset::utf8());
        const auto [event, is_authentic] = read_body(message.text, {}, message.origin);
        CHECK(each["id"] == (is_authentic ? nlohmann::json(event->id.text()) : nlohmann::json()));
        if (is_authentic && each.contains("player")) {
            CHECK(each["player"] == event->as<hive::MoveMade>()->player.name);
        }
        if (is_authentic && each.contains("time")) {
            CHECK(each["time"] == format_time(event->time));
        }
        if (is_authentic && each.contains("end")) {
            CHECK(each["end"] == end_in_words(event->as<hive::Seal>()->end.value()));
        }
    }
}

}  // namespace
}  // namespace chesshive::node
