// What the latest commits were about, so that a screen or a page is drawn again only when it must
// be.
#pragma once

#include <set>

#include "store/db/database.hpp"

namespace chesshive::store {

// A topic is one of these, or the id of a live game.
namespace topic {

constexpr const char* anything = "";
// Who is on now, and their challenges and games as they begin and end.
constexpr const char* callers = "callers";

}  // namespace topic

using Topics = std::set<std::string>;

class Changes : public Tables {
public:
    using Tables::Tables;

    void note(const Topics& topics);
};

class ChangeWatch {
public:
    explicit ChangeWatch(const Database& database) : database_(database) {}

    // Those that have changed since the last look. It is quick, and gives none, unless another
    // connection has committed. At the first look, anything may have changed.
    Topics look();

private:
    const Database& database_;
    std::optional<std::int64_t> version_;
    std::int64_t serial_ = INT64_MAX;
};

}  // namespace chesshive::store
