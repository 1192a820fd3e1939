#include "cli/backup.hpp"

#include "base/folders.hpp"
#include "base/identity.hpp"
#include "node/audit.hpp"
#include "node/read_transaction.hpp"
#include "store/local/secrets.hpp"

namespace chesshive::cli {
namespace {

HomeFiles own_files(const Home& home) {
    HomeFiles files;
    for (const Path& file :
         {key_path(home.folder), config_path(home.folder), binkd_path(home.folder)}) {
        if (exists(file)) {
            files[file.filename()] = read_file(file);
        }
    }
    if (const Path& templates = home.config.templates; is_directory(templates)) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator{templates}) {
            if (entry.is_regular_file()) {
                files["templates" / entry.path().lexically_relative(templates)] =
                    read_file(entry.path());
            }
        }
    }
    return files;
}

bool holds_files(const Database& database) {
    return database.query("SELECT 1 FROM sqlite_master WHERE name = 'home_files'").next();
}

void write_copy(const Database& database, const HomeFiles& files, const Path& path) {
    write_file(path, "", Keeping::Secret);
    Database copy{path, Database::Open::Existing};
    database.copy_to(copy);
    make_one_file(copy);
    store::Transaction transaction{copy, store::Transaction::Kind::Write};
    copy.run_script("CREATE TABLE home_files (name TEXT PRIMARY KEY, bytes BLOB)");
    for (const auto& [name, bytes] : files) {
        copy.run("INSERT INTO home_files VALUES (?, ?)", name, store::Blob{bytes});
    }
    transaction.commit();
}

// SQLite sees damage only to the structure. The signatures show it in what the log says.
void check_contents(Database& database, const hive::HiveId& hive) {
    database.check_fully();
    if (const auto faults = node::audit_log(store::EventLog{database}, hive).false_events;
        !faults.empty()) {
        database.fail_as_damaged(faults.front());
    }
}

void write_backup(Home& home, const HomeFiles& files, const Path& backup) {
    const auto hive = ReadTransaction{home.node}.pin().hive;
    const ScratchFolder scratch{backup.parent_path() /
                                ('.' + backup.filename().string() + ".copy")};
    const Path draft = scratch / "backup";
    try {
        write_copy(home.store.database, files, draft);
        Database copy{draft, Database::Open::Existing};
        check_contents(copy, hive);
    } catch (const Failure& failure) {
        // The sysop must hear which is damaged, the home or only its copy.
        if (failure.code() == ExitCode::BadData) {
            check_contents(home.store.database, hive);
        }
        throw;
    }
    // A log that was left beside the old file would be read as part of the new one.
    std::filesystem::remove(backup.string() + "-wal");
    if (::rename(draft.c_str(), backup.c_str()) != 0) {
        fail_on_file("write", backup);
    }
}

}  // namespace

ScratchFolder::ScratchFolder(Path folder) : folder_(std::move(folder)) {
    remove_all(folder_);
    make_private_folder(folder_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    remove_all(folder_, ignored);
}

void make_one_file(Database& database) {
    database.run_script("PRAGMA main.synchronous = FULL; PRAGMA main.journal_mode = DELETE");
}

HomeFiles take_files(Database& backup) {
    HomeFiles files;
    if (holds_files(backup)) {
        auto rows = backup.query("SELECT name, bytes FROM home_files");
        for (std::string name, bytes; rows.next(name, bytes);) {
            if (Path{name}.is_absolute() || *Path{name}.lexically_normal().begin() == "..") {
                backup.fail_as_damaged("it names a file outside the home");
            }
            files[name] = bytes;
        }
    }
    backup.run_script("DROP TABLE IF EXISTS home_files");
    return files;
}

void forget_backed_up_files(Database& database) {
    if (holds_files(database)) {
        replace_secrets(database, store::SecretsFrom::Nowhere);
        take_files(database);
    }
}

// The folder is synced once the scratch folder is gone, since its journal holds the keys too.
void back_up(Home& home, const Path& backup) {
    home.guard_own_files(backup);
    const HomeFiles files = own_files(home);
    const AsCaller caller;
    write_backup(home, files, backup);
    sync_folder(backup.parent_path());
}

}  // namespace chesshive::cli
