// The codes that this node has mailed, and the people who have shown who they are.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

class Proofs : public Tables {
public:
    using Tables::Tables;

    void forget_codes(Time now) { database_.run("DELETE FROM codes WHERE expires <= ?", now); }
    void add_code(const hive::Hash& hash, std::string_view msgid, Time now, Duration lifetime) {
        database_.run("REPLACE INTO codes VALUES (?, ?, ?)", hash, msgid, now + lifetime);
    }
    // The MSGID of the mail that carried it.
    std::optional<std::string> mail_with(const hive::Hash& hash, Time now) const {
        return database_.first<std::string>(
            "SELECT msgid FROM codes WHERE hash = ? AND expires > ?", hash, now);
    }

    // `mail_name` is the one by which their BBS delivers netmail.
    void add_person(const std::string& key, std::string_view mail_name) {
        database_.run("REPLACE INTO proved VALUES (?, ?)", key, mail_name);
    }
    // Nothing for a name that has never been proved.
    std::optional<std::string> mail_name_of(const std::string& key) const {
        return database_.first<std::string>("SELECT mail_name FROM proved WHERE person = ?", key);
    }
    void remove_person(const std::string& key) {
        database_.run("DELETE FROM proved WHERE person = ?", key);
    }
};

}  // namespace chesshive::store
