#include "support/places.hpp"

#include <netinet/in.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include <thread>
#include "base/process.hpp"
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
    for (const Path folder : {"", "/usr/games", "/usr/sbin"}) {
        if (const auto program = find_program(folder / name)) {
            return *program;
        }
    }
    throw std::runtime_error{std::string{name} + " is not installed; `make test` installs it"};
}

int free_port() {
    const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(socket, generic, size) != 0 || ::getsockname(socket, generic, &size) != 0) {
        fail_on_file("bind", "a socket");
    }
    ::close(socket);
    return ntohs(address.sin_port);
}

bool comes_true(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    return true;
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
