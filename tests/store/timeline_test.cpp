// The running sums give what adding up the entries would.
#include <random>

#include "store/store.hpp"
#include "support/catch.hpp"

namespace chesshive::store {
namespace {

TEST_CASE("a timeline has the count and sum from any time, and the time of any rank") {
    Store store{":memory:", Database::Open::Create};
    Timeline timeline{store.database};
    std::mt19937_64 random{1};
    std::multimap<Time, std::uint32_t, std::greater<>> held;
    for (int number = 0; number < 400; ++number) {
        // From the same second to centuries apart.
        const Time time{Duration{(1 << 30) - 70 + random() % (std::uint64_t{1} << random() % 37)}};
        hive::EventId id;
        id.data[0] = static_cast<unsigned char>(random());
        id.data[3] = 1;
        timeline.add("other", time, id, 1);
        timeline.add("chat", time, id, 1);
        if (number % 5 == 0) {
            timeline.add("chat", time, id, -1);
        } else {
            held.emplace(time, std::uint32_t{id.data[0]} << 24 | 1);
        }
    }
    const auto added_up = [&](Time first) {
        hive::Span span{first};
        for (auto each = held.begin(); each != held.upper_bound(first); ++each) {
            ++span.count;
            span.sum += each->second;
        }
        return span;
    };
    for (int rank = 0; const auto& [time, summand] : held) {
        const Time next = time + Duration{1};
        REQUIRE(timeline.since("chat", time) == added_up(time));
        REQUIRE(timeline.since("chat", next) == added_up(next));
        const auto place = timeline.at("chat", rank++);
        REQUIRE(place.time == time);
        REQUIRE(place.later == added_up(next).count);
    }
}

}  // namespace
}  // namespace chesshive::store
