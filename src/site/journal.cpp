#include "site/journal.hpp"

#include <sys/stat.h>

#include <map>

namespace chesshive::site {
namespace {

// Few enough that an idle run hardly notices them.
constexpr int most_listed = 100;

// A file whose data was lost has another size, and one whose rename was lost has another time.
std::int64_t stamp_of(const Path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) {
        return 0;
    }
    return std::int64_t{status.st_mtim.tv_sec} ^ std::int64_t{status.st_mtim.tv_nsec} << 32 ^
           std::int64_t{status.st_size} << 16;
}

void sync_file_systems(const std::set<Path>& folders) {
    std::map<dev_t, Path> by_device;
    for (const auto& folder : folders) {
        if (struct stat status{}; ::stat(folder.c_str(), &status) == 0) {
            by_device.emplace(status.st_dev, folder);
        }
    }
    for (const auto& [device, folder] : by_device) {
        sync_file_system(folder);
    }
}

}  // namespace

std::set<Path> Journal::check() {
    std::set<Path> folders;
    std::set<Path> damaged;
    int listed = 0;
    unsynced_.for_each([&](const store::Unsynced& each) {
        ++listed;
        const auto folder = folders.insert(each.file.parent_path()).first;
        if (stamp_of(each.file) != each.stamp) {
            damaged.insert(*folder);
        }
    });
    if (listed > most_listed || !damaged.empty()) {
        sync_file_systems(folders);
        unsynced_.clear();
    }
    return damaged;
}

void Journal::note(const Path& file) {
    unsynced_.add({file, stamp_of(file)});
}

}  // namespace chesshive::site
