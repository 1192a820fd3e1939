// The answers to posts that were done, for a browser that has lost one.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

class Receipts : public Tables {
public:
    using Tables::Tables;

    // An empty answer says that the post was not done, and never will be. The latest are kept, and
    // for a day those of anyone who has not posted since.
    void add(const std::string& poster, const std::string& post, const std::string& answer,
             Time now) {
        constexpr int latest_kept = 256;
        database_.run("INSERT INTO receipts (poster, post, answer, time) VALUES (?, ?, ?, ?)",
                      poster, post, answer, now);
        database_.run(
            "DELETE FROM receipts WHERE seq <= last_insert_rowid() - ? "
            "AND (poster = ? OR time < ?)",
            latest_kept, poster, now - std::chrono::days{1});
    }

    std::optional<std::string> find(const std::string& poster, const std::string& post) const {
        return database_.first<std::string>(
            "SELECT answer FROM receipts WHERE poster = ? AND post = ?", poster, post);
    }
};

}  // namespace chesshive::store
