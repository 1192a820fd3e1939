// A folder on a disk that keeps only what POSIX promises: a file's bytes once the file is synced,
// and a name once its folder is. Of the rest, a loss of power may leave any part.
#pragma once

#include <functional>
#include <map>
#include <variant>

#include "system_calls.hpp"

namespace chesshive::test {

struct File {
    std::optional<std::string> bytes;  // none for a folder
    std::filesystem::file_time_type time{};

    bool operator==(const File&) const = default;
};

// By relative name.
using Image = std::map<Path, File>;

Image image_of(const Path& folder);
// In place of all that the folder holds.
void lay_down(const Image& image, const Path& folder);

class Disk {
public:
    // The number of changes that have been made.
    using Moment = std::size_t;
    enum class Sort { Bytes, Name };
    // Whether a change that was not synced has reached the disk.
    using Luck = std::function<bool(Sort)>;

    // Runs a program, and follows what it does under the folder. All that was there is synced.
    Disk(Path folder, const std::vector<std::string>& command);

    Moment end() const { return changes_.size(); }
    // When the program first printed something, or else ended.
    Moment acknowledged() const { return acknowledged_.value_or(end()); }
    // Those at which the most can be lost: before each sync, and the end.
    std::vector<Moment> worst_moments() const;

    Image after_power_loss(Moment moment, const Luck& luck) const;
    // What another program saw at that moment.
    Image as_cached(Moment moment) const;

private:
    using Inode = std::size_t;
    struct Content {
        File file;
        std::map<Path, Inode> names{};
    };
    struct Write {
        std::size_t offset = 0;
        std::string bytes;
    };
    struct Resize {
        std::size_t size = 0;
    };
    struct Name {
        Inode folder = 0;
        Path name;
    };
    // A rename is both at once.
    struct Link {
        std::optional<Name> removed;
        std::optional<Name> added{};
        Inode to = 0;
    };
    struct Sync {};
    struct Change {
        Inode of = 0;  // whose sync covers it
        std::variant<Write, Resize, Link, Sync> what;
        Moment synced = SIZE_MAX;
    };

    static void apply(const Change& change, std::vector<Content>& inodes);
    static void list(const std::vector<Content>& inodes, Inode folder, const Path& as, Image& into);

    std::optional<Inode> find(const Path& path) const;
    std::optional<Name> name_of(const Path& path) const;
    Inode new_inode(const File& file);
    void add(Change change);
    void create(const Path& path, const File& file);
    void write(Inode file, std::size_t offset, std::string_view bytes);
    void sync(std::optional<Inode> only);
    void follow(const SystemCall& call);
    void follow_on_file(const SystemCall& call, Inode file);

    Path folder_;
    std::vector<Content> at_first_;
    std::vector<Content> cached_;
    std::vector<Change> changes_;
    std::optional<Moment> acknowledged_;
};

}  // namespace chesshive::test
