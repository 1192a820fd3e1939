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
        return std::clamp<Duration>(std::chrono::minutes{number(line).value_or(0)}, Duration{0},
                                    longest_visit);
    }

private:
    std::vector<std::string_view> lines_;
};

// Door32, revision 1. ENiGMA½ writes a handle of -1 when it talks over the standard streams.
Result<DropFile> parse_door32(const DropLines& lines) {
    enum Line { CommType = 1, Handle, RealName = 6, Alias, Minutes = 9, Graphics, Count };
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
    return DropFile{.handle = handle < 0 ? std::nullopt : std::optional{handle},
                    .is_telnet = comm_type == 2 && handle >= 0,
                    .alias = lines.text(Alias),
                    .real_name = lines.text(RealName),
                    .time_left = lines.minutes(Minutes),
                    .has_ansi = lines.number(Graphics) != 0};
}

// GAP's format, of 31 lines or 52. Only the longer has an alias. Synchronet names a socket as the
// port; any other port is the standard streams.
Result<DropFile> parse_door(const DropLines& lines) {
    enum Line { Port = 1, RealName = 10, Minutes = 19, Graphics, Alias = 36 };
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
    if (lines.text(Alias).empty() && lines.text(RealName).empty()) {
        return Error{"lines 10 and 36 give no name"};
    }
    const std::string graphics = ascii_upper(lines.text(Graphics));
    return DropFile{.handle = handle,
                    .is_telnet = is_socket,
                    .alias = lines.text(Alias),
                    .real_name = lines.text(RealName),
                    .time_left = lines.minutes(Minutes),
                    .has_ansi = graphics == "GR" || graphics == "RIP"};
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
                    .has_ansi = lines.number(Graphics) != 0};
}

std::optional<Format> format_of(const Path& file) {
    const std::string name = ascii_upper(file.filename().string());
    if (name.starts_with("DORINFO") && name.ends_with(".DEF")) {
        return Format::Dorinfo;
    }
    if (name == "DOOR.SYS") {
        return Format::Door;
    }
    return name == "DOOR32.SYS" ? std::optional{Format::Door32} : std::nullopt;
}

// Of the files that were written last, the one that says most.
Result<Path> drop_file_in(const Path& folder) {
    std::multimap<std::filesystem::file_time_type, Path> by_time;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (format_of(entry.path())) {
            by_time.emplace(entry.last_write_time(), entry.path());
        }
    }
    if (by_time.empty()) {
        throw Failure{ExitCode::NoInput,
                      folder.string() + " has no DOOR32.SYS, DOOR.SYS or DORINFO1.DEF"};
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

Result<DropFile> DropFile::parse(std::string_view text, Format format) {
    const DropLines lines{text};
    if (format == Format::Dorinfo) {
        return parse_dorinfo(lines);
    }
    return format == Format::Door ? parse_door(lines) : parse_door32(lines);
}

Result<DropFile> read_drop_file(const Path& place) {
    const auto file = is_directory(place) ? drop_file_in(absolute(place))
                                          : Result<Path>{in_either_case(absolute(place))};
    if (!file) {
        return file.error();
    }
    const auto text = read_file_up_to(*file, longest_file);
    auto drop = text ? DropFile::parse(*text, format_of(*file).value_or(Format::Door32))
                     : Error{"it is too long for a drop file"};
    return drop ? drop : Error{fmt::format("{}: {}", file->string(), drop.error().message)};
}

}  // namespace chesshive::door
