// Single values that a node remembers between runs. A mode declares its own, with its name first.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

template <class Value>
struct Slot {
    std::string_view name;
};

namespace slot {

constexpr Slot<std::string> invite{"invite"};  // the hive, and the pinned arbiter
constexpr Slot<Address> address{"address"};    // the one that this home was made for
constexpr Slot<Time> made{"made"};
constexpr Slot<Time> hive_began{"hive_began"};  // the earliest stamp of an arbiter's in the log
constexpr Slot<std::uint32_t> serial{"serial"};
constexpr Slot<Time> last_tick{"last_tick"};
constexpr Slot<Time> last_advance{"last_advance"};
constexpr Slot<Time> last_warning{"last_warning"};
constexpr Slot<Time> last_news{"last_news"};
constexpr Slot<Time> other_hive_heard{"other_hive_heard"};
constexpr Slot<Duration> usable_at_advance{"usable_at_advance"};
constexpr Slot<bool> paused{"paused"};
constexpr Slot<std::string> announcement{"announcement"};  // the sysop's
constexpr Slot<Time> announced{"announced"};
constexpr Slot<Time> last_join{"last_join"};
constexpr Slot<hive::Nonce> nonce{"nonce"};
constexpr Slot<bool> nonce_echoed{"nonce_echoed"};
constexpr Slot<bool> sync_due{"sync_due"};
constexpr Slot<std::int64_t> derived_edition{"derived_edition"};
constexpr Slot<std::string> listened_at{"listened_at"};
constexpr Slot<std::string> site_edition{"site_edition"};
constexpr Slot<std::string> site_overview{"site_overview"};
constexpr Slot<std::string> site_successors{"site_successors"};
// The names that the last publishing left in each folder, a line each.
constexpr Slot<std::string> site_files{"site_files"};
constexpr Slot<std::string> bulletin_files{"bulletin_files"};

}  // namespace slot

class Slots : public Tables {
public:
    using Tables::Tables;

    template <class Value>
    std::optional<Value> get(Slot<Value> slot) const {
        return database_.first<Value>("SELECT value FROM notes WHERE name = ?", slot.name);
    }

    template <class Value>
    void set(Slot<Value> slot, const std::type_identity_t<Value>& value) {
        database_.run("REPLACE INTO notes VALUES (?, ?)", slot.name, value);
    }
};

}  // namespace chesshive::store
