#include "store/log/timeline.hpp"

namespace chesshive::store {
namespace {

// A bucket is a Unix time without its last `shift` bits. The widest hold half a year.
constexpr int step = 6;
constexpr int widest = 4 * step;

// The last bucket of a width within the wider one that holds this one.
std::int64_t last_beside(std::int64_t bucket, int shift) {
    return shift == widest ? INT64_MAX : bucket | ((1 << step) - 1);
}

}  // namespace

void Timeline::add(std::string_view mode, Time time, const hive::EventId& id, int count) {
    const auto& bytes = id.data;
    const std::int64_t summand =
        std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    for (int shift = 0; shift <= widest; shift += step) {
        database_.run(
            "INSERT INTO timeline VALUES (?1, ?2, ?3 >> ?2, ?4, ?5) "
            "ON CONFLICT DO UPDATE SET count = count + ?4, sum = sum + ?5",
            mode, shift, time, count, count * summand);
    }
}

hive::Span Timeline::since(std::string_view mode, Time first) const {
    hive::Span span{first};
    for (int shift = 0; shift <= widest; shift += step) {
        const std::int64_t bucket = first.time_since_epoch().count() >> shift;
        hive::Span part;
        database_
            .query(
                "SELECT sum(count), sum(sum) FROM timeline "
                "WHERE mode = ? AND shift = ? AND bucket BETWEEN ? AND ?",
                mode, shift, shift == 0 ? bucket : bucket + 1, last_beside(bucket, shift))
            .next(part.count, part.sum);
        span.count += part.count;
        span.sum += part.sum;
    }
    return span;
}

Timeline::Place Timeline::at(std::string_view mode, int rank) const {
    Place place;
    std::int64_t bucket = 0;
    for (int shift = widest; shift >= 0; shift -= step) {
        auto rows = database_.query(
            "SELECT bucket, count FROM timeline WHERE mode = ? AND shift = ? AND bucket <= ? "
            "ORDER BY bucket DESC",
            mode, shift, last_beside(bucket << step, shift));
        for (int count = 0; rows.next(bucket, count) && place.later + count <= rank;) {
            place.later += count;
        }
    }
    place.time = Time{Duration{bucket}};
    return place;
}

}  // namespace chesshive::store
