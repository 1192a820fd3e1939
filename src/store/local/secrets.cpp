#include "store/local/secrets.hpp"

#include <fmt/core.h>

#include <array>

namespace chesshive::store {
namespace {

constexpr std::array tables_of_secrets{"passwords", "tokens", "codes", "holds"};

// These say who owns each name. If the present ones are not known, the backup's are better than
// none.
constexpr std::array tables_of_owners{"accounts", "proved", "names", "parted"};

// The derived tables depend on which names are joined, and are made again without an edition.
constexpr const char* forget_edition = R"(
DELETE FROM main.notes WHERE name = 'derived_edition' AND (
    EXISTS (SELECT * FROM main.names EXCEPT SELECT * FROM replaced.names) OR
    EXISTS (SELECT * FROM replaced.names EXCEPT SELECT * FROM main.names))
)";

// Somebody whose key is not known stays protected, and PROTECT mails them a new one.
constexpr const char* forget_keys = "UPDATE main.mail_users SET key = NULL";

// With the address that a key would be mailed to.
constexpr const char* take_keys = R"(
INSERT OR IGNORE INTO main.mail_users SELECT * FROM replaced.mail_users WHERE key NOTNULL OR key_in_use;
UPDATE main.mail_users AS restored SET key = present.key, key_in_use = present.key_in_use,
    name = present.name, address = present.address, charset = present.charset,
    gateway = present.gateway, gated_address = present.gated_address
    FROM replaced.mail_users AS present WHERE present.player = restored.player;
)";

// The serial never goes back, so that it tells which of two databases is the older.
constexpr const char* take_serial =
    "REPLACE INTO main.notes SELECT * FROM replaced.notes WHERE name = 'serial'";

}  // namespace

// One with a table of files is itself a backup, which was copied into place by hand.
bool attach_replaced(Database& restored, const Path& path) {
    constexpr const char* objections = R"(
SELECT 1 FROM main.notes AS earlier LEFT JOIN replaced.notes AS later USING (name)
    WHERE (name IN ('address', 'made') AND later.value IS NOT earlier.value)
    OR (name = 'serial' AND ifnull(later.value, 0) < earlier.value)
UNION ALL SELECT 1 FROM replaced.sqlite_master WHERE name = 'home_files'
)";
    restored.run("ATTACH ? AS replaced", path.string());
    return restored.first<int>("PRAGMA replaced.user_version") ==
               restored.first<int>("PRAGMA main.user_version") &&
           !restored.query(objections).next();
}

void replace_secrets(Database& restored, SecretsFrom source) {
    const bool is_known = source == SecretsFrom::Replaced;
    Transaction transaction{restored, Transaction::Kind::Write};
    for (const char* const table : tables_of_secrets) {
        restored.run_script(fmt::format("DELETE FROM main.{}", table));
        if (is_known) {
            restored.run_script(
                fmt::format("INSERT INTO main.{0} SELECT * FROM replaced.{0}", table));
        }
    }
    restored.run(forget_keys);
    if (is_known) {
        restored.run(forget_edition);
        for (const char* const table : tables_of_owners) {
            restored.run_script(fmt::format(
                "DELETE FROM main.{0}; INSERT INTO main.{0} SELECT * FROM replaced.{0}", table));
        }
        restored.run_script(take_keys);
        restored.run(take_serial);
    }
    transaction.commit();
}

}  // namespace chesshive::store
