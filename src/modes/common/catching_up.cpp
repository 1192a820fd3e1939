#include "modes/common/catching_up.hpp"

#include "modes/common/words.hpp"
#include "node/sync/spans.hpp"

namespace chesshive::modes {
namespace {

void create_catching_up(Database& database) {
    database.run_script(
        "CREATE TABLE catching_up (mode TEXT PRIMARY KEY, since INTEGER NOT NULL, last INTEGER NOT "
        "NULL) WITHOUT ROWID");
    for (const auto& [mode, text] : take_memos(database, "arbiter.behind")) {
        Words times{text};
        const Time since = times.time();
        database.run("INSERT INTO catching_up VALUES (?, ?, ?)", mode, since, times.time());
    }
}

}  // namespace

store::LocalTables catching_up_tables() {
    return {"catching_up", {create_catching_up}};
}

bool is_catching_up(WriteTransaction& update, const std::string& mode,
                    std::span<const hive::Report> reports) {
    constexpr std::chrono::days patience{2};
    auto& tables = update.store.database;
    if (std::ranges::none_of(
            reports, [&](const hive::Report& report) { return is_behind(update, report, mode); })) {
        tables.run("DELETE FROM catching_up WHERE mode = ?", mode);
        return false;
    }
    // After a gap, such as a backup leaves, the wait begins again.
    const Time since =
        tables
            .first<Time>("SELECT since FROM catching_up WHERE mode = ? AND abs(last - ?) <= ?",
                         mode, update.now, Duration{std::chrono::days{1}})
            .value_or(update.now);
    tables.run("REPLACE INTO catching_up VALUES (?, ?, ?)", mode, since, update.now);
    return std::chrono::abs(update.now - since) < patience;
}

}  // namespace chesshive::modes
