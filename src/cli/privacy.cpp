#include "cli/privacy.hpp"

#include <algorithm>
#include <array>

#include "base/access.hpp"
#include "base/folders.hpp"

namespace chesshive::cli {
namespace {

// How their names begin, so that rotated logs and an editor's copies are among them. Whoever can
// open the lock can stop every run.
constexpr std::array private_names{"chesshive.db",  "chesshive.key",  "chesshive.conf",
                                   "chesshive.log", "chesshive.lock", "binkd",
                                   "before-restore"};

bool lies_in(const Path& path, const Path& folder) {
    const Path way = path.lexically_normal().lexically_relative(folder.lexically_normal());
    return !way.empty() && *way.begin() != "..";
}

std::vector<Path> contents_of(const Path& folder) {
    std::error_code unreadable;
    return {std::filesystem::directory_iterator{folder, unreadable}, {}};
}

// A folder stays open if another user's mailer must pass through it, and what it holds is closed.
void close_place(const Path& place, std::vector<Path>& closed) {
    using std::filesystem::perms;
    std::error_code absent;
    const auto found = status(place, absent);
    if (!exists(found) || (found.permissions() & perms::others_all) == perms::none) {
        return;
    }
    if (const auto inside = contents_of(place); std::ranges::any_of(inside, has_other_writers)) {
        for (const Path& each : inside) {
            if (!is_symlink(each, absent)) {
                close_place(each, closed);
            }
        }
    } else if (close_to_others(place)) {
        closed.push_back(place);
    }
}

}  // namespace

void make_home_folder(const Path& home) {
    namespace fs = std::filesystem;
    if (std::error_code ignored; !exists(home)) {
        make_folder(home);
        permissions(home, fs::perms{0022}, fs::perm_options::remove, ignored);
    }
}

void make_working_folders(const Config& config) {
    const auto& folders = config.folders;
    make_folder(config.site.folder);
    make_private_folder(folders.inbound);
    make_private_folder(folders.bad);
    if (!folders.bso) {
        make_private_folder(folders.outbox);
        for (const auto& link : config.node.links.all) {
            folders.make_filebox(link.address);
        }
    }
}

void make_binkd_folders(const Path& home) {
    for (const char* const folder : {"", "outbound", "partial", "insecure"}) {
        make_private_folder(home / "binkd" / folder);
    }
}

// An outbox or an outbound that lies outside the home may be the BBS's.
std::vector<Path> private_places(const Path& home, const Config& config) {
    const auto& folders = config.folders;
    std::vector places{folders.inbound, folders.bad, folders.aside};
    for (const auto& link : config.node.links.all) {
        places.push_back(folders.filebox(link.address));
    }
    for (const Path& folder : {folders.outbox, folders.bso ? folders.bso->folder : Path{}}) {
        if (lies_in(folder, home) && !is_symlink(folder)) {
            places.push_back(folder);
        }
    }
    if (config.log) {
        places.push_back(*config.log);
    }
    for (const Path& path : contents_of(home)) {
        const std::string name = path.filename();
        if (path != config.log && std::ranges::any_of(private_names, [&](const char* each) {
                return name.starts_with(each);
            })) {
            places.push_back(path);
        }
    }
    std::erase_if(places, [&](const Path& place) {
        return lies_in(config.site.folder, place) || lies_in(config.site.bulletins, place);
    });
    return places;
}

std::vector<Path> close_private_places(const Path& home, const Config& config) {
    std::vector<Path> closed;
    for (const Path& place : private_places(home, config)) {
        close_place(place, closed);
    }
    return closed;
}

}  // namespace chesshive::cli
