#include "support/places.hpp"

#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "base/text.hpp"

namespace chesshive::test {

Path source_path(std::string_view relative) {
    return Path{CHESSHIVE_SOURCE_DIR} / relative;
}

std::optional<Path> shared_path(std::string_view relative) {
    Path path = source_path("../shared") / relative;
    if (!std::filesystem::exists(path)) {
        std::cout << "SKIPPED: a test needs ../shared/" << relative << ", which is absent\n";
        return std::nullopt;
    }
    return path;
}

std::string program_path(std::string_view name) {
    const char* const path = std::getenv("PATH");
    const auto folders = std::string{path != nullptr ? path : ""} + ":/usr/games:/usr/sbin";
    for (const auto folder : split(folders, ':')) {
        if (const auto program = Path{folder} / name; std::filesystem::is_regular_file(program)) {
            return program;
        }
    }
    throw std::runtime_error{std::string{name} + " is not installed; `make test` installs it"};
}

Scratch::Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "chesshive-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) {
        fail_on_file("make", pattern);
    }
    path_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace chesshive::test
