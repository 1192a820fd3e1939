#include "store/local/changes.hpp"

namespace chesshive::store {

void Changes::note(const Topics& topics) {
    // Far more than are made between two looks.
    constexpr int serials_kept = 10'000;
    for (const auto& each : topics) {
        database_.run("REPLACE INTO changes SELECT ifnull(max(serial), 0) + 1, ? FROM changes",
                      each);
    }
    database_.run("DELETE FROM changes WHERE serial < (SELECT max(serial) FROM changes) - ?",
                  serials_kept);
}

// A restored backup has lower serials.
Topics ChangeWatch::look() {
    if (const auto version = database_.version(); std::exchange(version_, version) == version) {
        return {};
    }
    const auto latest =
        database_.first<std::int64_t>("SELECT max(serial) FROM changes").value_or(0);
    const auto seen = std::exchange(serial_, latest);
    if (latest < seen) {
        return {topic::anything};
    }
    const auto topics =
        database_.column<std::string>("SELECT topic FROM changes WHERE serial > ?", seen);
    return {topics.begin(), topics.end()};
}

}  // namespace chesshive::store
