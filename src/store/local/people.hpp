// The names that this node knows to be one person's. A person is known by the key of the name that
// they play under.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

class People : public Tables {
public:
    using Tables::Tables;

    // The key itself, unless it is joined to another.
    std::string person_of(const std::string& key) const;
    std::string person_of(const Byline& byline) const { return person_of(byline.key()); }

    // The one that they play under first. None for a person who has only one.
    std::vector<Player> names_of(const std::string& person) const;
    std::vector<std::string> with_several_names() const;

    // The names become those of one person, who plays under the first. One name alone is its own.
    void set_names(const std::vector<Player>& names);

    // Two keys that a sysop has parted, in either order.
    void keep_apart(const std::string& one, const std::string& other);
    bool are_kept_apart(const std::string& one, const std::string& other) const;
};

}  // namespace chesshive::store
