// The file in which a BBS tells a door who is calling and how to reach them.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/result.hpp"

namespace chesshive::door {

// Some BBSes write the largest number for "no limit", which a clock could not count to.
constexpr Duration longest_visit = std::chrono::hours{24 * 365};

struct DropFile {
    // DOOR32.SYS, DOOR.SYS and DORINFOn.DEF. Each says less than the one before.
    enum class Format { Door32, Door, Dorinfo };

    std::optional<int> handle;  // none for standard input and output
    bool is_telnet = false;
    // Both are in the BBS's character set, and one may be empty.
    std::string alias;
    std::string real_name;
    Duration time_left{0};
    bool has_ansi = false;

    static Result<DropFile> parse(std::string_view text, Format format);
};

// `place` is the file or its folder. The name, in either letter case, gives the format; a file of
// any other name is taken for a DOOR32.SYS.
Result<DropFile> read_drop_file(const Path& place);

}  // namespace chesshive::door
