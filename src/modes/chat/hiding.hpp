// The sysop's say over comments. It holds at this node alone.
#pragma once

#include <set>

#include "commands/verb.hpp"

namespace chesshive::modes {

// Eight hex digits.
std::string comment_id(const StoredEntry& entry);

class Hidden {
public:
    explicit Hidden(const ReadTransaction& state);

    bool covers(const StoredEntry& entry) const;
    bool covers(const std::string& person) const { return ids_and_people_.contains(person); }
    const std::set<std::string>& ids_and_people() const { return ids_and_people_; }

private:
    std::set<std::string> ids_and_people_;
};

std::vector<commands::Tool> hiding_tools();

}  // namespace chesshive::modes
