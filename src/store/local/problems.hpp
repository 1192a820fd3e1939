// The problems that the sysop has been warned of, until they are mended.
#pragma once

#include <map>

#include "store/db/database.hpp"

namespace chesshive::store {

class Problems : public Tables {
public:
    using Tables::Tables;

    // Their texts, by subject.
    std::map<std::string, std::string> all() const {
        return database_.query("SELECT subject, text FROM problems")
            .by_key<std::string, std::string>();
    }

    void set(std::string_view subject, std::string_view text) {
        database_.run("REPLACE INTO problems VALUES (?, ?)", subject, text);
    }

    void remove(std::string_view subject) {
        database_.run("DELETE FROM problems WHERE subject = ?", subject);
    }
};

}  // namespace chesshive::store
