// The fuzzer's targets, on their seeds and on seeded changes to them.
#include <algorithm>
#include <random>

#include "fuzz/targets.hpp"
#include "support/catch.hpp"

namespace chesshive::fuzz {
namespace {

TEST_CASE("each parser keeps its promises when bytes are changed, dropped and repeated") {
    std::mt19937 random{1};
    for (const auto& target : targets()) {
        const int steps = target.name.starts_with("node-") ? 8 : 200;
        for (const auto& seed : target.seeds()) {
            std::string input = seed;
            for (int step = 0; step < steps; ++step) {
                CAPTURE(target.name, input);
                REQUIRE_NOTHROW(target.take(input));
                input = step % 4 == 0 || input.empty() ? seed : input;
                const auto at = random() % input.size();
                const std::string other = random() % 2 == 0
                                              ? std::string(1, static_cast<char>(random()))
                                              : input.substr(random() % input.size(), random() % 8);
                input.replace(at, random() % 3, other);
            }
        }
    }
}

TEST_CASE("what the fuzzer has found stays mended") {
    const auto take = [](std::string_view name, std::string_view input) {
        std::ranges::find(targets(), name, &Target::name)->take(input);
    };
    CHECK_NOTHROW(take("control-lines", "AREA:CHESS\rText\rSEEN-BY: 2/3:4\r"));
}

}  // namespace
}  // namespace chesshive::fuzz
