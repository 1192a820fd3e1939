// Each parser that we wrote, with what must hold for any input. A broken promise throws.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace chesshive::fuzz {

struct Target {
    std::string_view name;
    void (*take)(std::string_view input);
    std::vector<std::string> (*seeds)();
};

std::span<const Target> targets();

}  // namespace chesshive::fuzz
