// The file in which a BBS tells a door who is calling and how to reach them.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/result.hpp"
#include "door/terminal.hpp"

namespace chesshive::door {

// Some BBSes write the largest number for "no limit", which a clock could not count to.
constexpr Duration longest_visit = std::chrono::hours{24 * 365};

struct DropFile {
    // DOOR32.SYS, DOOR.SYS, DORINFOn.DEF, CHAIN.TXT and BBSDEV.DRP. Of several in one folder, the
    // first is read.
    enum class Format { Door32, Door, Dorinfo, Chain, Bbsdev };

    std::optional<int> handle;  // none for standard input and output
    bool is_telnet = false;
    // One may be empty. Both are in the BBS's character set, unless the file is in UTF-8.
    std::string alias;
    std::string real_name;
    Duration time_left{0};
    Emulation emulation = Emulation::Ascii;
    bool is_in_utf8 = false;

    static Result<DropFile> parse(std::string_view text, Format format, Time now);
};

// `place` is the file or its folder. The name, in either letter case, gives the format; a file of
// any other name is taken for a DOOR32.SYS.
Result<DropFile> read_drop_file(const Path& place, Time now);

}  // namespace chesshive::door
