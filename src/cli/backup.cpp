#include "cli/backup.hpp"
#include "base/folders.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <map>

namespace chesshive::cli {
namespace {

namespace fs = std::filesystem;
using store::Database;

// By their names in the home.
using Files = std::map<std::string, std::string>;

// A private folder for work that may fail.
class Workshop {
public:
    explicit Workshop(Path folder) : folder_(std::move(folder)) {
        remove_all(folder_);
        make_folder(folder_);
        permissions(folder_, fs::perms::owner_all);
    }
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop() {
        std::error_code ignored;
        remove_all(folder_, ignored);
    }

    Path operator/(const Path& name) const { return folder_ / name; }

private:
    Path folder_;
};

Files own_files(const Home& home) {
    Files files;
    for (const Path& file :
         {key_path(home.folder), config_path(home.folder), home.folder / "binkd.conf"}) {
        if (exists(file)) {
            files[file.filename()] = read_file(file);
        }
    }
    if (const Path& templates = home.config.templates; is_directory(templates)) {
        for (const auto& entry : fs::recursive_directory_iterator{templates}) {
            if (entry.is_regular_file()) {
                files["templates" / entry.path().lexically_relative(templates)] =
                    read_file(entry.path());
            }
        }
    }
    return files;
}

// A backup by 0.1.0 holds none.
Files take_files(Database& database) {
    Files files;
    if (database.query("SELECT 1 FROM sqlite_master WHERE name = 'home_files'").next()) {
        auto rows = database.query("SELECT name, bytes FROM home_files");
        for (std::string name, bytes; rows.next(name, bytes);) {
            if (Path{name}.is_absolute() || *Path{name}.lexically_normal().begin() == "..") {
                database.fail_as_damaged("it names a file outside the home");
            }
            files[name] = bytes;
        }
    }
    forget_backed_up_files(database);
    return files;
}

// SQLite holds a lock on the file for as long as it is open.
bool is_in_use(const Path& database) {
    struct flock lock {};
    lock.l_type = F_WRLCK;
    return exists(database) && ::fcntl(Descriptor{database, O_RDONLY}.get(), F_GETLK, &lock) == 0 &&
           lock.l_type != F_UNLCK;
}

std::optional<Path> move_away(const Path& home, const std::vector<std::string>& names) {
    Path former = home / "before-restore";
    for (int copy = 2; exists(former); ++copy) {
        former = home / fmt::format("before-restore-{}", copy);
    }
    for (const auto& name : names) {
        if (exists(home / name)) {
            move_into(home / name, (former / name).parent_path());
        }
    }
    return exists(former) ? std::optional{former} : std::nullopt;
}

void write_backup(Home& home, const Path& backup) {
    const Workshop workshop{backup.parent_path() / ('.' + backup.filename().string() + ".copy")};
    const Path draft = workshop / "backup";
    write_file(draft, "", Keeping::Secret);
    {
        Database copy{draft, Database::Open::Existing};
        home.store.database.copy_to(copy);
        forget_backed_up_files(copy);
        copy.run_script("CREATE TABLE home_files (name TEXT PRIMARY KEY, bytes BLOB)");
        for (const auto& [name, bytes] : own_files(home)) {
            copy.run("INSERT INTO home_files VALUES (?, ?)", name, store::Blob{bytes});
        }
    }
    if (::rename(draft.c_str(), backup.c_str()) != 0) {
        fail_on_file("write", backup);
    }
}

}  // namespace

void forget_backed_up_files(Database& database) {
    database.run_script("DROP TABLE IF EXISTS home_files");
}

// The folder is synced once the workshop is gone, since its log holds the keys too.
void back_up(Home& home, const Path& backup) {
    home.guard_own_files(backup);
    write_backup(home, backup);
    sync_folder(backup.parent_path());
}

std::optional<Path> restore_home(const Path& home, const Path& backup) {
    if (!is_regular_file(backup)) {
        throw Failure{ExitCode::NoInput, "there is no file " + backup.string()};
    }
    make_folder(home);
    const auto lock = lock_home(home);
    const Path database = database_path(home);
    if (is_in_use(database)) {
        throw Failure{ExitCode::TryAgain,
                      "the database is in use; stop `chesshive serve` and the doors first"};
    }
    const Workshop workshop{home / ".restoring"};
    const Path draft = workshop / backup.filename();
    copy_file(backup, draft);
    permissions(draft, exists(database) ? status(database).permissions()
                                        : fs::perms::owner_read | fs::perms::owner_write);
    Files files;
    {
        store::Store copy{draft, Database::Open::Existing};
        copy.database.check_fully();
        files = take_files(copy.database);
    }
    for (const Path& needed : {key_path(home), config_path(home)}) {
        if (!files.contains(needed.filename()) && !exists(needed)) {
            throw Failure{ExitCode::NoInput,
                          fmt::format("{} holds only a database; put {} in place first",
                                      backup.string(), needed.string())};
        }
    }
    // A key file only grows, so one that holds more has a newer key too.
    std::erase_if(files, [&](const auto& file) {
        const Path path = home / file.first;
        return exists(path) && (path == key_path(home) ? read_file(path).starts_with(file.second)
                                                       : read_file(path) == file.second);
    });
    std::vector<std::string> names{"chesshive.db", "chesshive.db-wal", "chesshive.db-shm"};
    for (const auto& file : files) {
        names.push_back(file.first);
    }
    auto former = move_away(home, names);
    for (const auto& [name, bytes] : files) {
        write_file(home / name, bytes, Keeping::Secret);
    }
    rename(draft, database);
    sync_folder(home);
    return former;
}

}  // namespace chesshive::cli
