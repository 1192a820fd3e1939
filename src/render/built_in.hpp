// The files of templates/, which the build puts into the program.
#pragma once

#include <span>
#include <string_view>

namespace chesshive::render {

struct BuiltIn {
    std::string_view name;
    std::string_view text;
};

std::span<const BuiltIn> built_in_files();

// A hash of them all.
extern const std::string_view built_in_edition;

}  // namespace chesshive::render
