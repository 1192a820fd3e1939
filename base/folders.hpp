// Making folders that outlast a loss of power, as the files that are synced in them must.
#pragma once

#include <filesystem>

namespace chesshive {

// With any above it that are missing.
void make_folder(const std::filesystem::path& folder);

}  // namespace chesshive
