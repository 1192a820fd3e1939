// What a program does to files, as strace sees it.
#pragma once

#include <vector>

#include "base/files.hpp"

namespace chesshive::test {

struct SystemCall {
    std::string name;  // "rename" for renameat2 too, and so on
    // Decoded. A descriptor is given as its file's path, and a folder's is joined with the name.
    std::vector<std::string> arguments;
    bool is_on_standard_output = false;
};

// Those that change or sync files and succeed, in the order in which they end. Throws unless the
// program succeeds too.
std::vector<SystemCall> system_calls_of(const std::vector<std::string>& command);

}  // namespace chesshive::test
