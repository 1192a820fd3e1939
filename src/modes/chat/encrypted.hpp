// Entries whose value and text only the members can read, since anyone can read the echo.
#pragma once

#include "node/write_transaction.hpp"

namespace chesshive::modes {

// The type under which an entry of this type travels.
std::string encrypted_type(std::string_view type);

// What an encrypted entry says of its key.
struct KeyUse {
    std::string key_id;
    std::int64_t charter = 0;  // the serial of the one that its signer held
};

// Nothing for any other entry.
std::optional<KeyUse> key_use_of(const hive::Entry& entry);

// It first posts a key, if there is none to use.
hive::Entry encrypted(WriteTransaction& update, hive::Entry entry);

// The entry as its player wrote it. One that is not encrypted, or that this node cannot read, is
// given back as it is.
StoredEntry decrypted(const ReadTransaction& state, StoredEntry entry);

// The entries on a topic that have become readable since an event, decrypted and in order:
// those that came after it, and those whose key did.
std::vector<StoredEntry> readable_after(const ReadTransaction& state, store::Seq event,
                                        std::string_view mode, std::string_view topic);

}  // namespace chesshive::modes
