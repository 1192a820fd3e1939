// Making folders that outlast a loss of power, as the files that are synced in them must.
#pragma once

#include <filesystem>

namespace chesshive {

// Each makes any folder above it that is missing, and leaves one that exists as it is.

// Every user may read it, whatever the umask.
void make_folder(const std::filesystem::path& folder);
void make_private_folder(const std::filesystem::path& folder);
// It gets the group and the permissions of the model, which must be a folder that exists.
void make_folder_like(const std::filesystem::path& folder, const std::filesystem::path& model);

}  // namespace chesshive
