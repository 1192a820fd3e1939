// Each parser that we wrote, with what must hold for any input. A broken promise throws.
#pragma once

#include <string>
#include <vector>

#include "base/address.hpp"

namespace chesshive::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;  // no other begins with it
    void (*take)(std::string_view input);
    Seeds (*seeds)();
};
using Targets = std::vector<Target>;

// All of those below.
const Targets& targets();

Targets mail_targets();
Targets chess_targets();
Targets entry_targets();
Targets command_targets();
Targets sysop_targets();
// Their names begin with "node-". They are far slower than the parsers.
Targets node_targets();

constexpr Address home{999, 1, 1};

void promise(bool holds, const char* what);
std::string as_utf8(std::string_view bytes);

}  // namespace chesshive::fuzz
