#include "base/access.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace chesshive {
namespace {

using Status = struct stat;

std::optional<Status> status_of(const Path& path) {
    Status status{};
    return ::stat(path.c_str(), &status) == 0 ? std::optional{status} : std::nullopt;
}

bool has_access_list(const Path& path) {
    return ::getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
}

bool is_in_group(uid_t user, gid_t group) {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> texts{};
    std::array<gid_t, 256> groups{};
    int count = groups.size();
    return ::getpwuid_r(user, &entry, texts.data(), texts.size(), &found) == 0 &&
           found != nullptr &&
           ::getgrouplist(entry.pw_name, entry.pw_gid, groups.data(), &count) >= 0 &&
           std::count(groups.begin(), groups.begin() + count, group) > 0;
}

// A file's mode can name one group. If that does not cover the writers, all may read the file, and
// only the folder keeps others out.
mode_t mode_for_mail(const Path& folder, const Status& status) {
    const bool is_owner_covered =
        status.st_uid == ::geteuid() || status.st_uid == 0 || ::geteuid() == 0;
    const mode_t writers = status.st_mode & (S_IWGRP | S_IWOTH);
    if (writers == 0 && is_owner_covered) {
        return 0600;
    }
    if (writers == S_IWGRP && !has_access_list(folder) &&
        (is_owner_covered || is_in_group(status.st_uid, status.st_gid))) {
        return 0660;
    }
    return 0644 | ((status.st_mode & S_ISVTX) == 0 ? writers : 0);
}

}  // namespace

// Root gives the file to the folder's owner. A file system that has no permissions refuses to
// change them, which is no fault.
void share_with_writers(const Descriptor& file, const Path& folder) {
    const auto status = status_of(folder);
    if (!status) {
        return;
    }
    const mode_t mode = mode_for_mail(folder, *status);
    const uid_t owner = ::geteuid() == 0 ? status->st_uid : ::geteuid();
    if (mode != 0600 || owner != ::geteuid()) {
        const bool is_given = ::fchown(file.get(), owner, status->st_gid) == 0;
        ::fchmod(file.get(), is_given ? mode : 0644);
    }
}

void share_with_everyone(const Descriptor& file) {
    if (Status status{}; ::fstat(file.get(), &status) == 0 && (status.st_mode & 0044) != 0044) {
        ::fchmod(file.get(), (status.st_mode & 0777) | 0044);
    }
}

bool exposes_mail(const Path& folder) {
    const auto status = status_of(folder);
    return status && (status->st_mode & S_IXOTH) != 0 &&
           (mode_for_mail(folder, *status) & S_IROTH) != 0;
}

bool has_other_writers(const Path& folder) {
    const auto status = status_of(folder);
    return status && S_ISDIR(status->st_mode) &&
           (status->st_uid != ::geteuid() || (status->st_mode & (S_IWGRP | S_IWOTH)) != 0);
}

bool close_to_others(const Path& path) {
    const auto status = status_of(path);
    if (!status || status->st_uid != ::geteuid() || (status->st_mode & S_IRWXO) == 0) {
        return false;
    }
    const mode_t mode = status->st_mode;
    if (S_ISDIR(mode) ? (mode & S_IWOTH) != 0 : !S_ISREG(mode)) {
        return false;
    }
    const bool keeps_group =
        (mode & S_IWGRP) != 0 || status->st_gid != ::getegid() || has_access_list(path);
    return ::chmod(path.c_str(), mode & (keeps_group ? 07770 : 07700)) == 0;
}

}  // namespace chesshive
