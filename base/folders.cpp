#include "base/folders.hpp"

#include "base/files.hpp"

namespace chesshive {

void make_folder(const Path& folder) {
    if (!is_directory(folder)) {
        const Path parent = absolute(folder).parent_path();
        make_folder(parent);
        create_directory(folder);
        sync_folder(parent);
    }
}

}  // namespace chesshive
