// Where tests find their inputs and other programs, and where they may write.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace chesshive::test {

// A path in the checkout.
Path source_path(std::string_view relative);

// A path in ../shared, which holds other projects' test files. Where it is absent this prints
// "SKIPPED:", which ctest reports as a skip, and returns nothing.
std::optional<Path> shared_path(std::string_view relative);

// The full path of a program in PATH, /usr/games or /usr/sbin. Throws if it is not installed.
std::string program_path(std::string_view name);

// A TCP port of the loopback address on which nothing listens.
int free_port();

// Asks again and again, for a minute at most.
bool comes_true(const std::function<bool()>& condition);

// A new empty folder, removed with all that it holds at the end of the scope.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const Path& path() const { return path_; }
    Path operator/(const Path& relative) const { return path_ / relative; }

private:
    Path path_;
};

}  // namespace chesshive::test
