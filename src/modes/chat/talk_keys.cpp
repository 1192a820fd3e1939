#include "modes/chat/talk_keys.hpp"

#include <fmt/core.h>

#include "modes/chat/encrypted.hpp"
#include "modes/common/words.hpp"
#include "node/games/entries.hpp"

namespace chesshive::modes {
namespace {

constexpr std::string_view key_entry_type = "talk_key";

// So many fit in a player's entry.
constexpr std::size_t boxes_per_entry = 16;
// A node stops handing on keys for the day once it has made so many boxes.
constexpr std::size_t boxes_per_day = 400;

void hold_key(WriteTransaction& update, const hive::SharedKey& key) {
    update.store.database.run("REPLACE INTO talk_keys VALUES (?, ?, ?)", TalkKey{key}.id(), key,
                              update.store.events.last());
}

// Adds one for each member whose present key has none.
void add_missing_boxes(WriteTransaction& update, std::string_view mode, const TalkKey& held,
                       std::vector<std::string>& boxes) {
    const std::string id = held.id();
    const auto served = update.store.database.column<hive::PublicKey>(
        "SELECT recipient FROM talk_key_recipients WHERE mode = ? AND key = ? ORDER BY recipient",
        mode, id);
    for (const auto& member : update.charter()->members) {
        if (member.key && !std::ranges::binary_search(served, *member.key)) {
            if (const auto box = box_key(held.key, *member.key, update.node.draw<hive::Seed>())) {
                boxes.push_back(fmt::format("{} {} {}", id, member.key->text(), box->text()));
            }
        }
    }
}

void post_boxes(WriteTransaction& update, const std::string& mode, const std::string& value,
                std::span<const std::string> boxes) {
    while (!boxes.empty()) {
        const auto some = boxes.first(std::min(boxes.size(), boxes_per_entry));
        post_entry(update, {.mode = mode,
                            .type = std::string{key_entry_type},
                            .topic = "keys",
                            .player = node::the_node_itself(update),
                            .value = value,
                            .text = join({some.begin(), some.end()}, " ")});
        boxes = boxes.subspan(some.size());
    }
}

// An earlier key of a member's still signs, but may have been replaced because it was stolen.
std::optional<TalkKey> key_for_the_charter(const ReadTransaction& state, std::string_view mode) {
    auto rows = state.store.database.query(
        "SELECT key, node, signer FROM talk_keys_made WHERE mode = ? AND charter = ? ORDER BY key",
        mode, state.charter()->serial);
    Address node;
    hive::PublicKey signer;
    for (std::string id; rows.next(id, node, signer);) {
        const auto* const maker = state.charter()->member(node);
        if (const auto held = find_talk_key(state, id);
            held && maker != nullptr && maker->key == signer) {
            return held;
        }
    }
    return std::nullopt;
}

// The nodes that have used a key take a day each, so that they do not all send it at once.
bool has_the_turn(const ReadTransaction& state, std::string_view mode, std::string_view id) {
    const auto users = state.store.database.column<Address>(
        "SELECT DISTINCT node FROM talk_key_uses WHERE mode = ? AND key = ? ORDER BY node", mode,
        id);
    const auto day = static_cast<std::size_t>(utc_day(state.now).time_since_epoch().count());
    return users.at(day % users.size()) == state.address();
}

void index_boxes(Database& tables, const StoredEntry& entry) {
    Words value{entry.value};
    const std::int64_t charter = value.number();
    for (Words boxes{entry.text}; boxes.has_more();) {
        const std::string_view id = boxes.word();
        const auto recipient = boxes.require(hive::PublicKey::parse(boxes.word()));
        const auto box = boxes.require(hive::KeyBox::parse(boxes.word()));
        if (!boxes) {
            return;
        }
        tables.run("INSERT OR IGNORE INTO talk_key_recipients VALUES (?, ?, ?)", entry.mode, id,
                   recipient);
        tables.run("INSERT OR IGNORE INTO unopened_boxes VALUES (?, ?, ?, ?)", entry.mode, id,
                   recipient, box);
        if (value) {
            tables.run(
                "INSERT OR IGNORE INTO talk_keys_made SELECT mode, ?, ?, node, key FROM entries "
                "WHERE mode = ? AND time = ? AND id = ?",
                charter, id, entry.mode, entry.time, entry.id);
        }
    }
}

}  // namespace

std::string TalkKey::id() const {
    return digest_of(key.text());
}

std::optional<TalkKey> find_talk_key(const ReadTransaction& state, std::string_view id) {
    return state.store.database.query("SELECT key, held_since FROM talk_keys WHERE id = ?", id)
        .first(&TalkKey::key, &TalkKey::held_since);
}

TalkKey key_to_talk_under(WriteTransaction& update, const std::string& mode) {
    update.settle();
    if (const auto held = key_for_the_charter(update, mode)) {
        return *held;
    }
    const TalkKey made{update.node.draw<hive::SharedKey>()};
    hold_key(update, made.key);
    std::vector<std::string> boxes;
    add_missing_boxes(update, mode, made, boxes);
    post_boxes(update, mode, std::to_string(update.charter()->serial), boxes);
    return made;
}

store::Seq last_key_for(const ReadTransaction& state, std::string_view mode,
                        std::string_view topic) {
    store::Seq last = 0;
    for (const auto& id : state.store.database.column<std::string>(
             "SELECT DISTINCT key FROM talk_key_uses INDEXED BY talk_key_uses_by_topic "
             "WHERE mode = ? AND topic = ?",
             mode, topic)) {
        last = std::max(last, find_talk_key(state, id).value_or(TalkKey{}).held_since);
    }
    return last;
}

// A `key` is a talk key's id, and a `charter` is a serial.
std::string_view talk_key_tables() {
    return R"(
CREATE TABLE talk_keys_made (
    mode TEXT, charter INTEGER, key TEXT, node INTEGER, signer BLOB,
    PRIMARY KEY (mode, charter, key, node, signer)) WITHOUT ROWID;
CREATE TABLE talk_key_recipients (
    mode TEXT, key TEXT, recipient BLOB, PRIMARY KEY (mode, key, recipient)) WITHOUT ROWID;
CREATE TABLE unopened_boxes (
    mode TEXT, key TEXT, recipient BLOB, box BLOB,
    PRIMARY KEY (mode, key, recipient, box)) WITHOUT ROWID;
CREATE TABLE talk_key_uses (
    mode TEXT, key TEXT, node INTEGER, charter INTEGER, topic TEXT,
    PRIMARY KEY (mode, key, node, charter, topic)) WITHOUT ROWID;
CREATE INDEX talk_key_uses_by_node ON talk_key_uses (mode, node);
CREATE INDEX talk_key_uses_by_topic ON talk_key_uses (mode, topic);
)";
}

void index_talk_keys(Database& tables, const StoredEntry& entry) {
    if (entry.type == key_entry_type && entry.player) {
        index_boxes(tables, entry);
    } else if (const auto use = key_use_of(entry)) {
        tables.run("INSERT OR IGNORE INTO talk_key_uses VALUES (?, ?, ?, ?, ?)", entry.mode,
                   use->key_id, entry.node, use->charter, entry.topic);
    }
}

void open_talk_keys(WriteTransaction& update, std::string_view mode) {
    auto& tables = update.store.database;
    auto rows = tables.query(
        "DELETE FROM unopened_boxes WHERE mode = ? RETURNING key, recipient, box", mode);
    hive::PublicKey recipient;
    hive::KeyBox box;
    for (std::string id; rows.next(id, recipient, box);) {
        const auto* const own = update.keys.find(recipient);
        const auto key =
            own != nullptr && !find_talk_key(update, id) ? open_box(box, *own) : std::nullopt;
        if (key && TalkKey{*key}.id() == id) {
            hold_key(update, *key);
            for (const auto& topic : tables.column<std::string>(
                     "SELECT topic FROM talk_key_uses WHERE mode = ? AND key = ?", mode, id)) {
                update.store.entries.mark_stale(mode, topic);
            }
        }
    }
}

// A restored node may hold its own later talk before it holds the charter that expelled somebody,
// so it hands on no key that it used under a later charter than it knows.
void hand_on_talk_keys(WriteTransaction& update, const std::string& mode) {
    const std::int64_t charter = update.charter()->serial;
    const Day today = utc_day(update.now);
    auto& tables = update.store.database;
    if (tables
            .query("SELECT 1 FROM talk_keys_handed_on WHERE mode = ? AND day = ? AND charter = ?",
                   mode, today, charter)
            .next()) {
        return;
    }
    const auto used = tables.column<std::string>(
        "SELECT key FROM talk_key_uses INDEXED BY talk_key_uses_by_node "
        "WHERE mode = ? AND node = ? GROUP BY key HAVING max(charter) <= ? "
        "ORDER BY max(charter) DESC, key",
        mode, update.address(), charter);
    std::vector<std::string> boxes;
    for (const auto& id : used) {
        if (const auto held = find_talk_key(update, id);
            held && boxes.size() < boxes_per_day && has_the_turn(update, mode, id)) {
            add_missing_boxes(update, mode, *held, boxes);
        }
    }
    post_boxes(update, mode, "", boxes);
    if (!used.empty()) {
        tables.run("REPLACE INTO talk_keys_handed_on VALUES (?, ?, ?)", mode, today, charter);
    }
}

}  // namespace chesshive::modes
