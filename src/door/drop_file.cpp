#include "door/drop_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/failure.hpp"
#include "base/text.hpp"

namespace chesshive::door {
namespace {

using Format = DropFile::Format;

// A real one is a few hundred bytes.
constexpr std::size_t longest_file = 4'096;

// A BBS may write every format for one caller, and may leave an earlier caller's files behind.
constexpr Duration written_together{5};

Duration as_time_left(Duration time) {
    return std::clamp(time, Duration{0}, longest_visit);
}

Emulation with_ansi_if(bool has_ansi) {
    return has_ansi ? Emulation::Cp437 : Emulation::Ascii;
}

// Counted from 1, as the formats' descriptions do. A line past the end is empty.
class DropLines {
public:
    explicit DropLines(std::string_view text)
        : lines_(split(cut(without_byte_order_mark(text), '\x1A').first, '\n')) {}

    std::size_t count() const { return lines_.size(); }
    std::string text(std::size_t line) const {
        return std::string{line <= count() ? trim(lines_[line - 1]) : ""};
    }
    std::optional<int> number(std::size_t line) const { return parse_number<int>(text(line)); }

    Duration minutes(std::size_t line) const {
        return as_time_left(std::chrono::minutes{number(line).value_or(0)});
    }

private:
    std::vector<std::string_view> lines_;
};

// Door32, revision 1. For the standard streams ENiGMA½ writes a handle of -1, and Mystic one of 0.
// WWIV gives the time in seconds.
Result<DropFile> parse_door32(const DropLines& lines) {
    enum Line {
        CommType = 1,
        Handle,
        Software = 4,
        RealName = 6,
        Alias,
        Minutes = 9,
        Graphics,
        Count
    };
    if (lines.count() < Count) {
        return Error{"it has fewer than 11 lines"};
    }
    const auto comm_type = lines.number(CommType);
    if (comm_type < 0 || comm_type > 2) {
        return Error{"line 1, the comm type, is not 0, 1 or 2"};
    }
    const auto handle = comm_type == 0 ? -1 : lines.number(Handle).value_or(-2);
    if (handle < -1) {
        return Error{"line 2 is not a handle"};
    }
    if (!lines.number(Minutes) || !lines.number(Graphics)) {
        return Error{"line 9 or 10, the minutes left or the emulation, is not a number"};
    }
    if (lines.text(Alias).empty() && lines.text(RealName).empty()) {
        return Error{"lines 6 and 7 give no name"};
    }
    const bool is_in_seconds = lines.text(Software).starts_with("WWIV");
    return DropFile{.handle = handle > 0 ? std::optional{handle} : std::nullopt,
                    .is_telnet = comm_type == 2 && handle > 0,
                    .alias = lines.text(Alias),
                    .real_name = lines.text(RealName),
                    .time_left = is_in_seconds ? as_time_left(Duration{*lines.number(Minutes)})
                                               : lines.minutes(Minutes),
                    .emulation = with_ansi_if(lines.number(Graphics) != 0)};
}

// BinktermPHP has the alias three lines early, and so has flags where it and the time of an event
// belong. Synchronet, known by its folders, has a chat handle there and the alias as the name.
std::string alias_in_door_sys(const DropLines& lines) {
    enum Line { EarlyAlias = 33, MainFolder = 33, GeneralFolder, Alias = 36, EventTime };
    const auto is_flag = [&](Line line) {
        return lines.text(line) == "Y" || lines.text(line) == "N";
    };
    const auto name_of = [&](Line line) {
        std::string folder = ascii_lower(lines.text(line));
        folder.erase(folder.find_last_not_of("/\\") + 1);
        return folder.substr(folder.find_last_of("/\\") + 1);
    };
    if (is_flag(Alias) && is_flag(EventTime)) {
        return lines.text(EarlyAlias);
    }
    const bool is_synchronet =
        name_of(MainFolder).starts_with("node") && name_of(GeneralFolder) == "data";
    return is_synchronet ? "" : lines.text(Alias);
}

// GAP's format, of 31 lines or 52. Only the longer has an alias. A port that names no socket is the
// standard streams.
Result<DropFile> parse_door(const DropLines& lines) {
    enum Line { Port = 1, RealName = 10, Minutes = 19, Graphics };
    constexpr std::string_view socket = "COM0:SOCKET";
    if (lines.count() < Graphics) {
        return Error{"it has fewer than 20 lines"};
    }
    const std::string port = ascii_upper(lines.text(Port));
    const bool is_socket = port.starts_with(socket);
    const auto handle = is_socket ? parse_number<int>(port.substr(socket.size())) : std::nullopt;
    if (is_socket && handle < 0) {
        return Error{"line 1 names a socket, but not its handle"};
    }
    if (!lines.number(Minutes)) {
        return Error{"line 19, the minutes left, is not a number"};
    }
    const std::string alias = alias_in_door_sys(lines);
    if (alias.empty() && lines.text(RealName).empty()) {
        return Error{"lines 10 and 36 give no name"};
    }
    const std::string graphics = ascii_upper(lines.text(Graphics));
    return DropFile{.handle = handle,
                    .is_telnet = is_socket,
                    .alias = alias,
                    .real_name = lines.text(RealName),
                    .time_left = lines.minutes(Minutes),
                    .emulation = with_ansi_if(graphics == "GR" || graphics == "RIP")};
}

// RBBS's format. It has one name, in two halves. For a name of one word ENiGMA½ writes it twice,
// and others write NLN, "no last name".
Result<DropFile> parse_dorinfo(const DropLines& lines) {
    enum Line { FirstName = 7, LastName, Graphics = 10, Minutes = 12 };
    if (lines.count() < Minutes) {
        return Error{"it has fewer than 12 lines"};
    }
    if (!lines.number(Graphics) || !lines.number(Minutes)) {
        return Error{"line 10 or 12, the graphics or the minutes left, is not a number"};
    }
    const std::string first = lines.text(FirstName);
    const std::string last = lines.text(LastName);
    const std::string name = last == first || last == "NLN" ? first : first + ' ' + last;
    if (trim(name).empty()) {
        return Error{"lines 7 and 8 give no name"};
    }
    return DropFile{.alias = std::string{trim(name)},
                    .time_left = lines.minutes(Minutes),
                    .emulation = with_ansi_if(lines.number(Graphics) != 0)};
}

// WWIV's own format, whose seconds have a fraction.
Result<DropFile> parse_chain(const DropLines& lines) {
    enum Line { Alias = 2, RealName, Graphics = 14, Seconds = 16 };
    if (lines.count() < Seconds) {
        return Error{"it has fewer than 16 lines"};
    }
    const auto seconds = parse_number<std::int64_t>(cut(lines.text(Seconds), '.').first);
    if (!lines.number(Graphics) || !seconds) {
        return Error{"line 14 or 16, the graphics or the seconds left, is not a number"};
    }
    if (lines.text(Alias).empty() && lines.text(RealName).empty()) {
        return Error{"lines 2 and 3 give no name"};
    }
    return DropFile{.alias = lines.text(Alias),
                    .real_name = lines.text(RealName),
                    .time_left = as_time_left(Duration{*seconds}),
                    .emulation = with_ansi_if(lines.number(Graphics) != 0)};
}

// BBSDEV.DRP 1.x. It is in UTF-8, names the terminal's character set, and gives the time at which
// the call must end, if there is one. Its socket carries no telnet.
Result<DropFile> parse_bbsdev(const DropLines& lines, Time now) {
    enum Line { Version = 1, CommType, Handle, Alias, Graphics = 8, Deadline = 11, Encoding };
    if (!lines.text(Version).starts_with("1.") || lines.count() < Encoding) {
        return Error{"it is not of version 1, or has fewer than 12 lines"};
    }
    const std::string type = lines.text(CommType);
    const bool has_handle = type == "socket" || type == "serial";
    if (has_handle ? lines.number(Handle) < 0 : type != "stdio" && type != "local") {
        return Error{"lines 2 and 3 give neither stdio, local, nor a socket or serial handle"};
    }
    const auto deadline = parse_time(lines.text(Deadline));
    if (!deadline && !lines.text(Deadline).empty()) {
        return Error{"line 11, the time of log-off, is not a time"};
    }
    if (lines.text(Alias).empty()) {
        return Error{"line 4 gives no name"};
    }
    const std::string encoding = ascii_upper(lines.text(Encoding));
    const bool has_ansi = lines.text(Graphics) == "Y";
    return DropFile{.handle = has_handle ? lines.number(Handle) : std::nullopt,
                    .alias = lines.text(Alias),
                    .time_left = deadline ? as_time_left(*deadline - now) : longest_visit,
                    .emulation = has_ansi && encoding == "UTF-8"
                                     ? Emulation::Utf8
                                     : with_ansi_if(has_ansi && encoding.ends_with("437")),
                    .is_in_utf8 = true};
}

std::optional<Format> format_of(const Path& file) {
    const std::string name = ascii_upper(file.filename().string());
    if (name.starts_with("DORINFO") && name.ends_with(".DEF")) {
        return Format::Dorinfo;
    }
    static const std::map<std::string, Format> formats{{"DOOR32.SYS", Format::Door32},
                                                       {"DOOR.SYS", Format::Door},
                                                       {"CHAIN.TXT", Format::Chain},
                                                       {"BBSDEV.DRP", Format::Bbsdev}};
    return formats.contains(name) ? std::optional{formats.at(name)} : std::nullopt;
}

// One of the files that were written last.
Result<Path> drop_file_in(const Path& folder) {
    std::multimap<std::filesystem::file_time_type, Path> by_time;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (format_of(entry.path())) {
            by_time.emplace(entry.last_write_time(), entry.path());
        }
    }
    if (by_time.empty()) {
        throw Failure{ExitCode::NoInput,
                      folder.string() +
                          " has no DOOR32.SYS, DOOR.SYS, DORINFO1.DEF, CHAIN.TXT or BBSDEV.DRP"};
    }
    std::map<std::optional<Format>, std::vector<Path>> latest;
    for (const auto& [time, file] : by_time) {
        if (by_time.rbegin()->first - time <= written_together) {
            latest[format_of(file)].push_back(file);
        }
    }
    const auto& [format, files] = *latest.begin();
    if (format == Format::Dorinfo && files.size() > 1) {
        return Error{folder.string() +
                     " has the drop files of several lines; name the one to read"};
    }
    return files.back();
}

Path in_either_case(const Path& wanted) {
    if (!exists(wanted)) {
        for (const auto& entry : std::filesystem::directory_iterator{wanted.parent_path()}) {
            if (equal_ignoring_case(entry.path().filename().string(), wanted.filename().string())) {
                return entry.path();
            }
        }
    }
    return wanted;
}

}  // namespace

Result<DropFile> DropFile::parse(std::string_view text, Format format, Time now) {
    const DropLines lines{text};
    switch (format) {
        case Format::Door:
            return parse_door(lines);
        case Format::Dorinfo:
            return parse_dorinfo(lines);
        case Format::Chain:
            return parse_chain(lines);
        case Format::Bbsdev:
            return parse_bbsdev(lines, now);
        case Format::Door32:
            break;
    }
    return parse_door32(lines);
}

Result<DropFile> read_drop_file(const Path& place, Time now) {
    const auto file = is_directory(place) ? drop_file_in(absolute(place))
                                          : Result<Path>{in_either_case(absolute(place))};
    if (!file) {
        return file.error();
    }
    const auto text = read_file_up_to(*file, longest_file);
    auto drop = text ? DropFile::parse(*text, format_of(*file).value_or(Format::Door32), now)
                     : Error{"it is too long for a drop file"};
    return drop ? drop : Error{fmt::format("{}: {}", file->string(), drop.error().message)};
}

}  // namespace chesshive::door
