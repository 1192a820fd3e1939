#include "tosser/bso.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "base/folders.hpp"
#include "base/text.hpp"
#include "tosser/packet.hpp"

namespace chesshive::ftn {
namespace {

namespace fs = std::filesystem;

// Twice the longest session that anyone holds; SBBSecho waits as long.
constexpr std::chrono::hours stale_after{12};

// DOS programs name files in capitals. We write lower case, unless the other exists.
Path as_spelled(const Path& folder, const std::string& name) {
    const Path capitals = folder / ascii_upper(name);
    return !exists(folder / name) && exists(capitals) ? capitals : folder / name;
}

Path sibling(const Path& stem, const std::string& extension) {
    return as_spelled(stem.parent_path(), stem.filename().string() + '.' + extension);
}

Path packet_file(const Path& stem, Flavour flavour) {
    return sibling(stem, {static_cast<char>(flavour), 'u', 't'});
}

Path list_file(const Path& stem, Flavour flavour) {
    return sibling(stem, {flavour == Flavour::Normal ? 'f' : static_cast<char>(flavour), 'l', 'o'});
}

std::string content_of(const Path& file) {
    return exists(file) ? read_file(file) : "";
}

bool is_same_hop(std::string_view bytes, std::string_view packet) {
    const auto theirs = read_packet(bytes);
    const auto ours = read_packet(packet)->header;
    return theirs && theirs->header.origin == ours.origin &&
           theirs->header.password == ours.password;
}

void add_to_list(const Path& list, const Path& file) {
    std::string lines = content_of(list);
    if (lines.find(file.string()) == std::string::npos) {
        lines += lines.empty() || lines.ends_with('\n') ? "" : "\n";
        write_file(list, fmt::format("{}^{}\n", lines, file.string()));
    }
}

}  // namespace

BusyFlag::BusyFlag(Path path) : path_(std::move(path)) {
    std::error_code absent;
    const auto raised = last_write_time(path_, absent);
    if (!absent && fs::file_time_type::clock::now() - raised > stale_after) {
        fs::remove(path_);
    }
    const int file = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno != EEXIST) {
        fail_on_file("make", path_);
    }
    is_ours_ = file >= 0 && ::close(file) == 0;
}

BusyFlag::~BusyFlag() {
    if (is_ours_) {
        ::unlink(path_.c_str());
    }
}

std::optional<Flavour> parse_flavour(std::string_view name) {
    using enum Flavour;
    for (const auto& [known, flavour] : {std::pair{"immediate", Immediate},
                                         {"crash", Crash},
                                         {"direct", Direct},
                                         {"normal", Normal},
                                         {"hold", Hold}}) {
        if (equal_ignoring_case(name, known)) {
            return flavour;
        }
    }
    return std::nullopt;
}

Path Bso::stem(Address link) const {
    const Path bare = folder.has_filename() ? folder : folder.parent_path();
    const Path zone_folder =
        link.zone == zone ? bare : sibling(bare, fmt::format("{:03x}", link.zone));
    const Path node = zone_folder / fmt::format("{:04x}{:04x}", link.net, link.node);
    return link.point == 0 ? node : sibling(node, "pnt") / fmt::format("{:08x}", link.point);
}

bool Bso::send(Address link, std::string_view packet_name, std::string_view packet) const {
    const Path base = stem(link);
    make_private_folder(folder);
    make_folder_like(base.parent_path(), folder);
    const BusyFlag flag{sibling(base, "bsy")};
    if (!flag.is_ours()) {
        return false;
    }
    const Path file = packet_file(base, flavour);
    const std::string present = content_of(file);
    if (present.empty()) {
        write_file(file, packet);
    } else if (!is_same_hop(present, packet)) {
        // Under another program's header our messages would seem to be its own.
        const Path attached = absolute(base.parent_path() / packet_name);
        write_file(attached, packet);
        add_to_list(list_file(base, flavour), attached);
    } else if (present.find(messages_of(packet)) == std::string::npos) {
        write_file(file, append_packet(present, packet));
    }
    return true;
}

std::vector<Path> Bso::unsent(Address link) const {
    std::vector files{packet_file(stem(link), flavour), list_file(stem(link), flavour)};
    std::erase_if(files, [](const Path& file) { return !exists(file); });
    return files;
}

}  // namespace chesshive::ftn
