// What a mode remembers at this node alone: texts, by their kind and a key.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

class Memos {
public:
    explicit Memos(Database& database) : database_(database) {}

    std::optional<std::string> get(std::string_view kind, std::string_view key) const {
        return database_.first<std::string>("SELECT text FROM memos WHERE kind = ? AND key = ?",
                                            kind, key);
    }

    std::vector<std::string> keys(std::string_view kind) const {
        return database_.column<std::string>("SELECT key FROM memos WHERE kind = ? ORDER BY key",
                                             kind);
    }

    void set(std::string_view kind, std::string_view key, std::string_view text) {
        database_.run("REPLACE INTO memos VALUES (?, ?, ?)", kind, key, text);
    }

    // Says whether there was one.
    bool remove(std::string_view kind, std::string_view key) {
        return database_.run("DELETE FROM memos WHERE kind = ? AND key = ?", kind, key) > 0;
    }

private:
    Database& database_;
};

}  // namespace chesshive::store
