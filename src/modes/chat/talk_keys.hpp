// The keys under which private talk travels, and how they reach the members. A key is used under
// one charter only, so whoever leaves the charter cannot read what is said afterwards.
#pragma once

#include "hive/encryption.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes {

struct TalkKey {
    hive::SharedKey key;
    store::Seq held_since = 0;  // the last event in the log when it came

    std::string id() const;
};

// Nothing if it has not reached this node.
std::optional<TalkKey> find_talk_key(const ReadTransaction& state, std::string_view id);

// One that a member has made for the present charter. With none, it makes one and sends it out.
TalkKey key_to_talk_under(WriteTransaction& update, const std::string& mode);

// When the latest of the keys that are used on a topic came.
store::Seq last_key_for(const ReadTransaction& state, std::string_view mode,
                        std::string_view topic);

// A mode with private talk calls these from `tables`, `index_entry`, `after_fold` and `on_run`.
std::string_view talk_key_tables();
void index_talk_keys(Database& tables, const StoredEntry& entry);
void open_talk_keys(WriteTransaction& update, std::string_view mode);
void hand_on_talk_keys(WriteTransaction& update, const std::string& mode);

}  // namespace chesshive::modes
