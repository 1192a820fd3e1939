#include "door/drop_file.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace chesshive::door {
namespace {

// A real one is about a hundred bytes.
constexpr std::size_t longest_file = 4'096;

enum Line { CommType, Handle, RealName = 5, Alias, MinutesLeft = 8, Graphics, Count = 11 };

}  // namespace

Result<DropFile> DropFile::parse(std::string_view text) {
    const auto lines = split(without_byte_order_mark(text), '\n');
    if (lines.size() < Count) {
        return Error{fmt::format("it has fewer than {} lines", static_cast<int>(Count))};
    }
    const auto number = [&](Line line) { return parse_number<int>(trim(lines[line])); };
    const auto comm_type = number(CommType);
    if (comm_type < 0 || comm_type > 2) {
        return Error{"line 1, the comm type, is not 0, 1 or 2"};
    }
    if (comm_type != 0 && number(Handle) < 0) {
        return Error{"line 2 is not a handle"};
    }
    if (!number(MinutesLeft) || !number(Graphics)) {
        return Error{"line 9 or 10, the minutes left or the emulation, is not a number"};
    }
    const std::string alias{trim(lines[Alias])};
    const std::string real_name{trim(lines[RealName])};
    if (alias.empty() && real_name.empty()) {
        return Error{"lines 6 and 7 give no name"};
    }
    return DropFile{
        comm_type == 0 ? std::nullopt : number(Handle), comm_type == 2,       alias, real_name,
        std::chrono::minutes{*number(MinutesLeft)},     number(Graphics) != 0};
}

Result<DropFile> read_drop_file(const Path& place) {
    const Path wanted = absolute(is_directory(place) ? place / "DOOR32.SYS" : place);
    Path file = wanted;
    for (const auto& entry : std::filesystem::directory_iterator{wanted.parent_path()}) {
        if (!exists(file) &&
            equal_ignoring_case(entry.path().filename().string(), wanted.filename().string())) {
            file = entry.path();
        }
    }
    const auto text = read_file_up_to(file, longest_file);
    auto drop = text ? DropFile::parse(*text) : Error{"it is too long for a drop file"};
    return drop ? drop : Error{fmt::format("{}: {}", file.string(), drop.error().message)};
}

}  // namespace chesshive::door
