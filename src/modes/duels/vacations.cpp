#include "modes/duels/vacations.hpp"

namespace chesshive::modes::duels {

Vacations::Vacations(const ReadTransaction& state, const std::string& person, Address node) {
    auto rows = state.store.database.query(
        "SELECT time, days FROM duel_vacations WHERE person = ? AND node = ? "
        "ORDER BY time, sequence, id",
        person, node);
    Time start;
    for (int days = 0; rows.next(start, days);) {
        if (!stretches_.empty()) {
            stretches_.back().end = std::min(stretches_.back().end, start);
        }
        stretches_.push_back({start, start + std::chrono::days{days}});
    }
}

Duration Vacations::within(Time from, Time to) const {
    Duration away{0};
    for (const auto& [start, end] : stretches_) {
        away += std::max(std::min(end, to) - std::max(start, from), Duration{0});
    }
    return away;
}

int Vacations::days_left(Time now) const {
    const auto used =
        std::chrono::ceil<std::chrono::days>(within(now - std::chrono::days{365}, now));
    return std::max(vacation_days - static_cast<int>(used.count()), 0);
}

std::optional<Time> end_of_vacation(const ReadTransaction& state, const std::string& person,
                                    Address node) {
    Time start;
    int days = 0;
    state.store.database
        .query(
            "SELECT time, days FROM duel_vacations WHERE person = ? AND node = ? "
            "ORDER BY time DESC, sequence DESC, id DESC LIMIT 1",
            person, node)
        .next(start, days);
    return days > 0 ? std::optional{start + std::chrono::days{days}} : std::nullopt;
}

hive::Entry vacation_entry(const Player& player, int days) {
    return {std::string{mode}, "vacation", "vacation", player, 0, std::to_string(days)};
}

std::string_view vacation_table() {
    return R"(
CREATE TABLE duel_vacations (
    person TEXT, node INTEGER, time INTEGER, sequence INTEGER, id BLOB, days INTEGER NOT NULL,
    PRIMARY KEY (person, node, time, sequence, id)) WITHOUT ROWID;
CREATE TABLE duel_vacationers (person TEXT PRIMARY KEY) WITHOUT ROWID;
)";
}

void index_vacation(Database& tables, const StoredEntry& entry) {
    Words words{entry.value};
    if (const auto days = words.number(vacation_days);
        words && entry.type == "vacation" && entry.player) {
        tables.run("INSERT INTO duel_vacations VALUES (?, ?, ?, ?, ?, ?)", entry.person, entry.node,
                   entry.time, entry.sequence, entry.id, days);
        tables.run("INSERT OR IGNORE INTO duel_vacationers VALUES (?)", entry.person);
    }
}

std::vector<std::string> take_vacationers(Database& tables) {
    return tables.column<std::string>("DELETE FROM duel_vacationers RETURNING person");
}

}  // namespace chesshive::modes::duels
