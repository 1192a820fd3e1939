#include "modes/chat/predictions.hpp"

#include "modes/chat/comments.hpp"
#include "modes/chat/hiding.hpp"

namespace chesshive::modes {
namespace {

// The person's latest, apart from those whose ids are passed over.
std::optional<std::string> verdict_of(const Database& tables, const std::string& topic,
                                      const std::string& person,
                                      const std::set<std::string>& passed_over = {}) {
    auto rows = tables.query(
        "SELECT comment, verdict FROM predictions WHERE topic = ? AND person = ? "
        "ORDER BY time DESC, node DESC, sequence DESC, id DESC",
        topic, person);
    for (std::string comment, verdict; rows.next(comment, verdict);) {
        if (!passed_over.contains(comment)) {
            return verdict;
        }
    }
    return std::nullopt;
}

std::set<std::string> people_affected(const Database& tables, const std::string& topic,
                                      const Hidden& hidden) {
    auto people = hidden.ids_and_people();
    for (const auto& each : hidden.ids_and_people()) {
        const auto authors = tables.column<std::string>(
            "SELECT person FROM predictions INDEXED BY predictions_by_comment "
            "WHERE topic = ? AND comment = ?",
            topic, each);
        people.insert(authors.begin(), authors.end());
    }
    return people;
}

}  // namespace

// The counts take no notice of what is hidden, since the sysop may change that.
std::string_view prediction_tables() {
    return R"(
CREATE TABLE predictions (
    topic TEXT, person TEXT, time INTEGER, node INTEGER, sequence INTEGER, id BLOB,
    comment TEXT NOT NULL, verdict TEXT NOT NULL,
    PRIMARY KEY (topic, person, time, node, sequence, id)) WITHOUT ROWID;
CREATE INDEX predictions_by_comment ON predictions (topic, comment);
CREATE TABLE prediction_counts (
    topic TEXT, verdict TEXT, people INTEGER NOT NULL, PRIMARY KEY (topic, verdict)) WITHOUT ROWID;
)";
}

void index_prediction(Database& tables, const StoredEntry& entry) {
    if (entry.type != "prediction" || !is_comment(entry)) {
        return;
    }
    const auto count = [&](int change) {
        if (const auto verdict = verdict_of(tables, entry.topic, entry.person)) {
            tables.run(
                "INSERT INTO prediction_counts VALUES (?1, ?2, ?3) "
                "ON CONFLICT DO UPDATE SET people = people + ?3",
                entry.topic, verdict, change);
        }
    };
    count(-1);
    tables.run("INSERT INTO predictions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", entry.topic, entry.person,
               entry.time, entry.node, entry.sequence, entry.id, comment_id(entry),
               hive::parse_color(entry.value) ? entry.value : "draw");
    count(+1);
}

std::map<std::string, int> count_predictions(const ReadTransaction& state, GameId game) {
    const auto& tables = state.store.database;
    const std::string topic = game.text();
    auto counts =
        tables.query("SELECT verdict, people FROM prediction_counts WHERE topic = ?", topic)
            .by_key<std::string, int>();
    if (counts.empty()) {
        return counts;
    }
    const Hidden hidden{state};
    for (const auto& person : people_affected(tables, topic, hidden)) {
        if (const auto counted = verdict_of(tables, topic, person)) {
            --counts[*counted];
        }
        if (const auto shown = verdict_of(tables, topic, person, hidden.ids_and_people());
            shown && !hidden.covers(person)) {
            ++counts[*shown];
        }
    }
    std::erase_if(counts, [](const auto& each) { return each.second == 0; });
    return counts;
}

}  // namespace chesshive::modes
