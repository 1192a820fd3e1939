// What a node keeps of talk for itself: what its sysop hides, and the keys of private talk.
#include "modes/chat/chat.hpp"

namespace chesshive::modes {
namespace {

// A target is a comment's id, or a player's key as the sysop gave it. Keys are kept apart from the
// log, since the entries that brought one stop counting if their signer is expelled.
constexpr const char* first_chat_tables = R"(
CREATE TABLE hidden_talk (target TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE talk_keys (
    id TEXT PRIMARY KEY, key BLOB NOT NULL, held_since INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE talk_keys_handed_on (
    mode TEXT PRIMARY KEY, day INTEGER NOT NULL, charter INTEGER NOT NULL) WITHOUT ROWID;
)";

void create_chat_tables(Database& database) {
    database.run_script(first_chat_tables);
    for (const auto& [target, nothing] : take_memos(database, "hidden")) {
        database.run("INSERT INTO hidden_talk VALUES (?)", target);
    }
}

}  // namespace

store::LocalTables chat_tables() {
    return {"chat", {create_chat_tables}};
}

}  // namespace chesshive::modes
