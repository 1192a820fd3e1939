#include "tosser/folder_mailbox.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/failure.hpp"
#include "base/folders.hpp"
#include "base/text.hpp"
#include "tosser/bundle.hpp"
#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

namespace fs = std::filesystem;

// What mailers call a file while they receive it.
constexpr std::array<std::string_view, 4> partial_extensions{".dt", ".hr", ".tmp", ".part"};

// CrashMail ignores a packet under any other form of name.
std::string packet_name(std::uint32_t serial) {
    return fmt::format("{:08x}.pkt", serial);
}

}  // namespace

Path Folders::filebox(Address link) const {
    return outbox / fmt::format("{}.{}.{}.{}", link.zone, link.net, link.node, link.point);
}

void Folders::make_filebox(Address link) const {
    make_private_folder(outbox);
    make_folder_like(filebox(link), outbox);
}

std::vector<Path> Folders::unsent(Address link) const {
    return bso ? bso->unsent(link) : finished_files(filebox(link));
}

std::vector<Path> finished_files(const Path& folder) {
    if (!fs::exists(folder)) {
        return {};
    }
    std::vector<std::pair<fs::file_time_type, Path>> found;
    for (const auto& entry : fs::directory_iterator{folder}) {
        const Path& path = entry.path();
        std::error_code gone;
        const auto time = entry.last_write_time(gone);
        if (!gone && entry.is_regular_file() && !path.filename().string().starts_with('.') &&
            std::ranges::count(partial_extensions, ascii_lower(path.extension().string())) == 0) {
            found.emplace_back(time, path);
        }
    }
    std::ranges::sort(found);
    std::vector<Path> paths;
    paths.reserve(found.size());
    for (auto& each : found) {
        paths.push_back(std::move(each.second));
    }
    return paths;
}

std::vector<std::string> FolderMailbox::waiting() {
    if (!is_directory(folders_.inbound)) {
        throw Failure{ExitCode::NoInput,
                      fmt::format("the inbound, {}, is missing", folders_.inbound.string())};
    }
    std::vector<std::string> names;
    for (const auto& path : finished_files(folders_.inbound)) {
        names.push_back(path.filename());
    }
    return names;
}

Result<std::string> FolderMailbox::read(const std::string& file) {
    try {
        auto bytes = read_file_up_to(folders_.inbound / file, limits::file_bytes);
        if (!bytes) {
            return too_large();
        }
        return *std::move(bytes);
    } catch (const Failure& failure) {
        return Error{failure.what()};
    }
}

void FolderMailbox::remove(const std::string& file) {
    fs::remove(folders_.inbound / file);
}

std::string FolderMailbox::reject(const std::string& file) {
    return move_into(folders_.inbound / file, folders_.bad).filename();
}

bool FolderMailbox::send(Address link, std::uint32_t serial, std::string_view packet) {
    if (folders_.bso) {
        return folders_.bso->send(link, packet_name(serial), packet);
    }
    folders_.make_filebox(link);
    write_file(folders_.filebox(link) / packet_name(serial), packet);
    return true;
}

bool FolderMailbox::is_unsent(Address link, std::uint32_t serial) {
    return folders_.bso ? !folders_.unsent(link).empty()
                        : fs::exists(folders_.filebox(link) / packet_name(serial));
}

void FolderMailbox::set_aside(std::uint32_t serial, std::string_view packet) {
    write_file(folders_.aside / packet_name(serial), packet);
}

}  // namespace chesshive::ftn
