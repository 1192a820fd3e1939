#include "base/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <limits>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "base/access.hpp"
#include "base/failure.hpp"
#include "base/folders.hpp"
#include "base/unicode.hpp"

namespace chesshive {
namespace {

constexpr std::size_t block_bytes = 65'536;

ExitCode exit_code_for(int error) {
    switch (error) {
        case ENOENT:
        case EISDIR:
            return ExitCode::NoInput;
        case EACCES:
        case EPERM:
        case EROFS:
            return ExitCode::NoPermission;
        default:
            return ExitCode::InputOutput;
    }
}

void write_all(const Descriptor& file, std::string_view bytes, const Path& path) {
    while (!bytes.empty()) {
        const auto written = ::write(file.get(), bytes.data(), bytes.size());
        if (written < 0) {
            fail_on_file("write", path);
        }
        bytes.remove_prefix(written);
    }
}

Path folder_of(const Path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

Path draft_beside(const Path& path) {
    return folder_of(path) / ("." + path.filename().string() + ".new");
}

void write_by_way_of(const Path& draft, const Path& path, std::string_view bytes, Keeping keeping) {
    if (keeping == Keeping::Derived) {
        make_folder(folder_of(path));
    } else {
        make_private_folder(folder_of(path));
        // A draft that was left may have other permissions, and readers.
        ::unlink(draft.c_str());
    }
    const Descriptor file{draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW,
                          keeping == Keeping::Derived ? 0666U : 0600U};
    if (keeping == Keeping::Derived) {
        share_with_everyone(file);
    } else if (keeping == Keeping::Durable) {
        share_with_writers(file, folder_of(path));
    }
    write_all(file, bytes, path);
    if (keeping != Keeping::Derived && ::fsync(file.get()) != 0) {
        fail_on_file("sync", path);
    }
    if (::rename(draft.c_str(), path.c_str()) != 0) {
        fail_on_file("replace", path);
    }
    if (keeping != Keeping::Derived) {
        sync_folder(folder_of(path));
    }
}

}  // namespace

void fail_on_file(std::string_view action, const Path& path) {
    const int error = errno;
    throw Failure{exit_code_for(error),
                  fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error))};
}

Descriptor::Descriptor(const Path& path, int flags, unsigned mode)
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, mode)) {
    if (descriptor_ < 0) {
        fail_on_file("open", path);
    }
}

Descriptor::Descriptor(Descriptor&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)) {}

Descriptor::~Descriptor() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

bool read_onto(std::string& bytes, const Descriptor& file, std::size_t least, const Path& path) {
    std::array<char, block_bytes> block;
    for (const auto wanted = bytes.size() + least; bytes.size() < wanted;) {
        const auto count = ::read(file.get(), block.data(), block.size());
        if (count < 0) {
            fail_on_file("read", path);
        }
        if (count == 0) {
            return false;
        }
        bytes.append(block.data(), count);
    }
    return true;
}

std::optional<std::string> read_file_up_to(const Path& path, std::size_t limit) {
    const Descriptor file{path, O_RDONLY};
    std::string bytes;
    std::error_code not_regular;
    if (const auto size = std::filesystem::file_size(path, not_regular); !not_regular) {
        if (size > limit) {
            return std::nullopt;
        }
        bytes.reserve(static_cast<std::size_t>(size));
    }
    while (read_onto(bytes, file, block_bytes, path) && bytes.size() <= limit) {
    }
    if (bytes.size() > limit) {
        return std::nullopt;
    }
    return bytes;
}

std::string read_file(const Path& path) {
    return read_file_up_to(path, std::numeric_limits<std::size_t>::max()).value();
}

void write_file(const Path& path, std::string_view bytes, Keeping keeping) {
    write_by_way_of(draft_beside(path), path, bytes, keeping);
}

void update_file(const Path& path, std::string_view bytes, const Path& draft) {
    std::error_code absent;
    if (file_size(path, absent) != bytes.size() || read_file(path) != bytes) {
        write_by_way_of(draft.empty() ? draft_beside(path) : draft, path, bytes, Keeping::Derived);
    }
}

Path move_into(const Path& file, const Path& folder) {
    make_private_folder(folder);
    const std::string stem{clamp_bytes(file.stem().string(), 200)};
    const std::string extension{clamp_bytes(file.extension().string(), 32)};
    Path target = folder / file.filename();
    for (int copy = 2; std::filesystem::exists(target); ++copy) {
        target = folder / fmt::format("{}-{}{}", stem, copy, extension);
    }
    if (::rename(file.c_str(), target.c_str()) != 0) {
        if (errno != EXDEV) {
            fail_on_file("move", file);
        }
        write_file(target, read_file(file));
        std::filesystem::remove(file);
    }
    sync_folder(folder);
    return target;
}

void sync_folder(const Path& folder) {
    if (::fsync(Descriptor{folder, O_RDONLY | O_DIRECTORY}.get()) != 0) {
        fail_on_file("sync", folder);
    }
}

void sync_file_system(const Path& folder) {
    if (::syncfs(Descriptor{folder, O_RDONLY | O_DIRECTORY}.get()) != 0) {
        fail_on_file("sync", folder);
    }
}

std::optional<Descriptor> lock_file(const Path& path, Duration patience) {
    using namespace std::chrono_literals;
    Descriptor file{path, O_RDWR | O_CREAT, 0600};
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (::flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            fail_on_file("lock", path);
        }
        if (std::chrono::steady_clock::now() >= deadline) {
            return std::nullopt;
        }
        std::this_thread::sleep_for(20ms);
    }
    return file;
}

}  // namespace chesshive
