// DOOR32.SYS, in which a BBS tells a door who is calling and how to reach them.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/result.hpp"

namespace chesshive::door {

struct DropFile {
    std::optional<int> handle;  // none for standard input and output
    bool is_telnet = false;
    // Both are in the BBS's character set, and one may be empty.
    std::string alias;
    std::string real_name;
    Duration time_left{0};
    bool has_ansi = false;

    static Result<DropFile> parse(std::string_view text);
};

// `place` is the file or its folder. The name may be in either letter case.
Result<DropFile> read_drop_file(const Path& place);

}  // namespace chesshive::door
