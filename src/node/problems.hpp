// Faults that the work goes on despite, and that last until the sysop mends them.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "store/local/problems.hpp"

namespace chesshive::node {

class Log;

class Problems {
public:
    // The subject stays the same from run to run, though the words may not.
    void add(const std::string& subject, std::string text);

    // Does work on files, and makes a problem of its failure. Says whether it was done.
    bool attempt(const std::string& subject, const std::function<void()>& work);

    std::optional<std::string> first() const {
        return by_subject_.empty() ? std::nullopt : std::optional{by_subject_.begin()->second};
    }

    // Warns of those that the previous run did not have, and remembers them.
    void announce_new(store::Problems& known, Log& log) const;
    // For after a whole run, which has met all that still hold.
    void forget_mended(store::Problems& known, Log& log) const;

private:
    std::map<std::string, std::string> by_subject_;
};

}  // namespace chesshive::node
