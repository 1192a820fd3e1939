#include "disk.hpp"

#include <algorithm>
#include <fstream>

namespace chesshive::test {
namespace {

// A longer write may be torn.
constexpr std::size_t disk_block = 4096;

// SQLite maps its index into memory, and makes it again after a crash.
Image without_mapped_files(Image image) {
    std::erase_if(image, [](const auto& file) { return file.first.native().ends_with("-shm"); });
    return image;
}

}  // namespace

Image image_of(const Path& folder) {
    Image image;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
        image[entry.path().lexically_relative(folder)] =
            entry.is_directory() ? File{} : File{read_file(entry.path()), entry.last_write_time()};
    }
    return image;
}

void lay_down(const Image& image, const Path& folder) {
    remove_all(folder);
    create_directory(folder);
    for (const auto& [name, file] : image) {
        if (file.bytes) {
            std::ofstream{folder / name, std::ios::binary} << *file.bytes;
            last_write_time(folder / name, file.time);
        } else {
            create_directory(folder / name);
        }
    }
}

Disk::Disk(Path folder, const std::vector<std::string>& command) : folder_(std::move(folder)) {
    new_inode({});
    for (const auto& [name, file] : image_of(folder_)) {
        create(folder_ / name, file);
    }
    at_first_ = cached_;
    changes_.clear();
    for (const auto& call : system_calls_of(command)) {
        follow(call);
    }
    // A file's time may reach the disk without its bytes.
    const Image left = image_of(folder_);
    for (const auto& [name, file] : left) {
        at_first_[find(folder_ / name).value()].file.time = file.time;
    }
    if (without_mapped_files(as_cached(end())) != without_mapped_files(left)) {
        throw std::logic_error{"the program changes files by a call that is not followed"};
    }
}

std::vector<Disk::Moment> Disk::worst_moments() const {
    std::vector<Moment> moments;
    for (Moment moment = 0; moment <= end(); ++moment) {
        if (moment == end() || std::holds_alternative<Sync>(changes_[moment].what)) {
            moments.push_back(moment);
        }
    }
    return moments;
}

Image Disk::after_power_loss(Moment moment, const Luck& luck) const {
    auto inodes = at_first_;
    for (const auto& change : std::span{changes_}.first(moment)) {
        const Sort sort = std::holds_alternative<Link>(change.what) ? Sort::Name : Sort::Bytes;
        if (change.synced <= moment || luck(sort)) {
            apply(change, inodes);
        }
    }
    Image image;
    list(inodes, 0, "", image);
    return image;
}

Image Disk::as_cached(Moment moment) const {
    return after_power_loss(moment, [](Sort) { return true; });
}

void Disk::apply(const Change& change, std::vector<Content>& inodes) {
    auto& bytes = inodes[change.of].file.bytes;
    if (const auto* const write = std::get_if<Write>(&change.what)) {
        bytes->resize(std::max(bytes->size(), write->offset + write->bytes.size()));
        bytes->replace(write->offset, write->bytes.size(), write->bytes);
    } else if (const auto* const resize = std::get_if<Resize>(&change.what)) {
        bytes->resize(resize->size);
    } else if (const auto* const link = std::get_if<Link>(&change.what)) {
        if (link->removed) {
            inodes[link->removed->folder].names.erase(link->removed->name);
        }
        if (link->added) {
            inodes[link->added->folder].names[link->added->name] = link->to;
        }
    }
}

void Disk::list(const std::vector<Content>& inodes, Inode folder, const Path& as, Image& into) {
    for (const auto& [name, inode] : inodes[folder].names) {
        into[as / name] = inodes[inode].file;
        list(inodes, inode, as / name, into);
    }
}

std::optional<Disk::Inode> Disk::find(const Path& path) const {
    if (path == folder_) {
        return 0;
    }
    const auto name = name_of(path);
    return name && cached_[name->folder].names.contains(name->name)
               ? std::optional{cached_[name->folder].names.at(name->name)}
               : std::nullopt;
}

std::optional<Disk::Name> Disk::name_of(const Path& path) const {
    const auto folder = path.has_relative_path() ? find(path.parent_path()) : std::nullopt;
    return folder ? std::optional{Name{*folder, path.filename()}} : std::nullopt;
}

Disk::Inode Disk::new_inode(const File& file) {
    at_first_.push_back({file});
    cached_.push_back({file});
    return cached_.size() - 1;
}

void Disk::add(Change change) {
    apply(change, cached_);
    changes_.push_back(std::move(change));
}

void Disk::create(const Path& path, const File& file) {
    if (const auto name = name_of(path); name && !find(path)) {
        add({name->folder, Link{std::nullopt, name, new_inode(file)}});
    }
}

void Disk::write(Inode file, std::size_t offset, std::string_view bytes) {
    for (std::size_t done = 0; done < bytes.size(); done += disk_block) {
        add({file, Write{offset + done, std::string{bytes.substr(done, disk_block)}}});
    }
}

void Disk::sync(std::optional<Inode> only) {
    add({only.value_or(0), Sync{}});
    for (auto& change : changes_) {
        if (only.value_or(change.of) == change.of) {
            change.synced = std::min(change.synced, end());
        }
    }
}

void Disk::follow(const SystemCall& call) {
    const Path path = call.arguments.at(0);
    if (call.is_on_standard_output && !find(path)) {
        acknowledged_ = acknowledged();
    } else if (call.name == "mkdir") {
        create(path, {});
    } else if (const auto file = find(path)) {
        follow_on_file(call, *file);
    } else if (call.name == "open") {
        create(path, {""});
    }
}

// The program never seeks, so a plain write is at the file's end.
void Disk::follow_on_file(const SystemCall& call, Inode file) {
    const auto& [name, arguments, is_printed] = call;
    if (name == "open" && arguments.at(1).find("O_TRUNC") != std::string::npos) {
        add({file, Resize{0}});
    } else if (name.starts_with("ftruncate")) {
        add({file, Resize{std::stoul(arguments.at(1))}});
    } else if (name == "write") {
        write(file, cached_[file].file.bytes->size(), arguments.at(1));
    } else if (name == "pwrite64") {
        write(file, std::stoul(arguments.at(3)), arguments.at(1));
    } else if (name == "rename") {
        const Name added = name_of(arguments.at(1)).value();
        add({added.folder, Link{name_of(arguments.at(0)), added, file}});
    } else if (name == "unlink" || name == "rmdir") {
        const Name removed = name_of(arguments.at(0)).value();
        add({removed.folder, Link{removed}});
    } else if (name.find("sync") != std::string::npos) {
        sync(name == "syncfs" ? std::nullopt : std::optional{file});
    }
}

}  // namespace chesshive::test
