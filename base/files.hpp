// Reading files, and handing them over as if the power could fail at any step.
// Every failure of the system throws a Failure that names the path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.hpp"

namespace chesshive {

using Path = std::filesystem::path;

// An open file that closes itself.
class Descriptor {
public:
    Descriptor(const Path& path, int flags, unsigned mode = 0666);
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor();

    int get() const { return descriptor_; }

private:
    int descriptor_;
};

// Throws the Failure that errno stands for: "cannot <action> <path>: <cause>".
[[noreturn]] void fail_on_file(std::string_view action, const Path& path);

// Adds at least so many bytes, or else all that are left, and then returns false.
bool read_onto(std::string& bytes, const Descriptor& file, std::size_t least, const Path& path);

std::string read_file(const Path& path);

// Nothing if the file holds more than `limit` bytes, of which no more than that are read.
std::optional<std::string> read_file_up_to(const Path& path, std::size_t limit);

enum class Keeping {
    Derived,  // can be made again, so it is not synced; everybody may read it
    Durable,  // for those who may write in its folder, as mail is
    Secret,   // durable, and private to its owner
};

// Writes under a dot name, syncs, then renames. A missing folder is made, private unless derived.
void write_file(const Path& path, std::string_view bytes, Keeping keeping = Keeping::Durable);

// Writes a derived file, unless it holds these bytes already. A draft that is named must be on the
// same file system.
void update_file(const Path& path, std::string_view bytes, const Path& draft = {});

// Moves a file into a folder, under a changed name if its own is taken. Returns where it is now.
Path move_into(const Path& file, const Path& folder);

void sync_folder(const Path& folder);
// Syncs all that has been written to the folder's file system, which for many files is far
// quicker than to sync each.
void sync_file_system(const Path& folder);

// An exclusive lock, held until the result is destroyed or the process ends in any way.
// Nothing if another process still holds it after `patience`.
std::optional<Descriptor> lock_file(const Path& path, Duration patience);

}  // namespace chesshive
