#include "base/identity.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "base/files.hpp"

namespace chesshive {

// Root stays the saved user, for AsCaller. A program that this one starts does not inherit that.
void become_owner_of(const Path& path) {
    struct stat status {};
    if (::geteuid() != 0 || ::lstat(path.c_str(), &status) != 0 || status.st_uid == 0) {
        return;
    }
    const passwd* const user = ::getpwuid(status.st_uid);
    const gid_t group = user != nullptr ? user->pw_gid : status.st_gid;
    if ((user != nullptr ? ::initgroups(user->pw_name, group) : ::setgroups(0, nullptr)) != 0 ||
        ::setgid(group) != 0 || ::setresuid(status.st_uid, status.st_uid, 0) != 0) {
        fail_on_file("become the owner of", path);
    }
}

AsCaller::AsCaller() : user_(::geteuid()) {
    uid_t real = 0;
    uid_t effective = 0;
    uid_t saved = 0;
    if (::getresuid(&real, &effective, &saved) != 0 ||
        (saved != effective && ::seteuid(saved) != 0)) {
        fail_on_file("become", "root again");
    }
}

AsCaller::~AsCaller() {
    if (::geteuid() != user_ && ::seteuid(user_) != 0) {
        std::abort();
    }
}

}  // namespace chesshive
