// Single values that a node remembers between runs.
#pragma once

#include "store/database.hpp"

namespace chesshive::store {

template <class Value>
struct Note {
    std::string_view name;
};

namespace note {

constexpr Note<std::string> invite{"invite"};  // the hive, and the pinned arbiter
constexpr Note<Address> address{"address"};    // the one that this home was made for
constexpr Note<Time> made{"made"};
constexpr Note<std::uint32_t> serial{"serial"};
constexpr Note<Time> last_tick{"last_tick"};
constexpr Note<Time> last_advance{"last_advance"};
constexpr Note<Time> last_warning{"last_warning"};
constexpr Note<Time> last_join{"last_join"};
constexpr Note<hive::Nonce> nonce{"nonce"};
constexpr Note<bool> nonce_echoed{"nonce_echoed"};
constexpr Note<bool> sync_due{"sync_due"};
constexpr Note<std::string> listened_at{"listened_at"};
constexpr Note<std::string> site_edition{"site_edition"};
constexpr Note<std::string> site_overview{"site_overview"};

}  // namespace note

class Notes {
public:
    explicit Notes(Database& database) : database_(database) {}

    template <class Value>
    std::optional<Value> get(Note<Value> note) {
        return database_.first<Value>("SELECT value FROM notes WHERE name = ?", note.name);
    }

    template <class Value>
    void set(Note<Value> note, const std::type_identity_t<Value>& value) {
        database_.run("REPLACE INTO notes VALUES (?, ?)", note.name, value);
    }

private:
    Database& database_;
};

}  // namespace chesshive::store
