#include "store/local/people.hpp"

namespace chesshive::store {

std::string People::person_of(const std::string& key) const {
    return database_.first<std::string>("SELECT person FROM names WHERE key = ?", key)
        .value_or(key);
}

std::vector<Player> People::names_of(const std::string& person) const {
    return database_
        .query("SELECT name, address FROM names WHERE person = ? ORDER BY key != person, key",
               person)
        .all(&Player::name, &Player::address);
}

std::vector<std::string> People::with_several_names() const {
    return database_.column<std::string>("SELECT DISTINCT person FROM names ORDER BY person");
}

void People::set_names(const std::vector<Player>& names) {
    if (names.size() == 1) {
        database_.run("DELETE FROM names WHERE key = ?", names.front().key());
        return;
    }
    for (const auto& each : names) {
        database_.run("REPLACE INTO names VALUES (?, ?, ?, ?)", each.key(), each.name, each.address,
                      names.front().key());
    }
}

void People::keep_apart(const std::string& one, const std::string& other) {
    database_.run("INSERT OR IGNORE INTO parted VALUES (min(?1, ?2), max(?1, ?2))", one, other);
}

bool People::are_kept_apart(const std::string& one, const std::string& other) const {
    return database_
        .query("SELECT 1 FROM parted WHERE one = min(?1, ?2) AND other = max(?1, ?2)", one, other)
        .next();
}

}  // namespace chesshive::store
