// What a sysop needs in order to trust a hive, as one word that survives being mailed.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "hive/types.hpp"

namespace chesshive::hive {

struct Invite {
    HiveId hive;
    Address arbiter;
    PublicKey arbiter_key;

    // White space and quotes around or within the word are ignored.
    static Result<Invite> parse(std::string_view word);
    std::string text() const;

    bool operator==(const Invite&) const = default;
};

}  // namespace chesshive::hive
