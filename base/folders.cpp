#include "base/folders.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

#include "base/files.hpp"

namespace chesshive {
namespace {

// False if it exists, perhaps because another thread or process has just made it.
bool make_one(const Path& folder, mode_t mode) {
    if (::mkdir(folder.c_str(), mode) == 0) {
        sync_folder(absolute(folder).parent_path());
        return true;
    }
    if (std::error_code absent; errno != EEXIST || !is_directory(folder, absent)) {
        fail_on_file("make", folder);
    }
    return false;
}

bool make_with_parents(const Path& folder, mode_t mode) {
    if (is_directory(folder)) {
        return false;
    }
    const Path named = absolute(folder.has_filename() ? folder : folder.parent_path());
    make_folder(named.parent_path());
    return make_one(named, mode);
}

}  // namespace

// A file system that has no permissions refuses to change them, which is no fault.
void make_folder(const Path& folder) {
    namespace fs = std::filesystem;
    if (std::error_code ignored; make_with_parents(folder, 0777)) {
        permissions(folder, fs::perms{0055}, fs::perm_options::add, ignored);
    }
}

void make_private_folder(const Path& folder) {
    make_with_parents(folder, 0700);
}

void make_folder_like(const Path& folder, const Path& model) {
    if (is_directory(folder)) {
        return;
    }
    make_folder_like(absolute(folder).parent_path(), model);
    if (struct stat like{}; make_one(folder, 0700) && ::stat(model.c_str(), &like) == 0) {
        std::ignore = ::chown(folder.c_str(), -1, like.st_gid);
        // A service may be forbidden to set the set-group-ID bit.
        if (::chmod(folder.c_str(), like.st_mode & 03777) != 0) {
            ::chmod(folder.c_str(), like.st_mode & 01777);
        }
    }
}

}  // namespace chesshive
