// Putting a backup in place of a home, which may be damaged or absent.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>

#include "base/identity.hpp"
#include "base/text.hpp"
#include "cli/backup.hpp"
#include "cli/privacy.hpp"
#include "cli/recipes.hpp"
#include "hive/wire.hpp"
#include "modes/all/modes.hpp"
#include "node/sync/catching_up.hpp"
#include "store/local/secrets.hpp"

namespace chesshive::cli {
namespace {

// A database's file, with the write-ahead log beside it that holds its latest changes.
class DatabaseFiles {
public:
    explicit DatabaseFiles(const Path& path) : path_(canonical(path)), file_(path_, O_RDONLY) {
        if (const Path log = path_.string() + "-wal"; exists(log)) {
            log_.emplace(log, O_RDONLY);
        }
    }

    // SQLite holds a lock on the file for as long as it is open.
    void refuse_if_in_use() const {
        struct flock lock {};
        lock.l_type = F_WRLCK;
        if (::fcntl(file_.get(), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK) {
            throw Failure{
                ExitCode::TryAgain,
                path_.string() + " is in use; stop `chesshive serve` and the doors first"};
        }
    }

    void copy_to(const Path& path) const {
        copy(file_, path);
        if (log_) {
            copy(*log_, path.string() + "-wal");
        }
    }

    // Only root can.
    void give_owner_to(const Path& folder) const {
        struct stat status {};
        if (::fstat(file_.get(), &status) != 0 ||
            ::lchown(folder.c_str(), status.st_uid, status.st_gid) != 0) {
            fail_on_file("change the owner of", folder);
        }
    }

private:
    // A part that the disk cannot read is damage, as if it had been overwritten.
    void copy(const Descriptor& from, const Path& path) const {
        constexpr std::size_t most_bytes = 1 << 30;
        const Descriptor to{path, O_WRONLY | O_CREAT | O_EXCL, 0600};
        ssize_t sent = 0;
        while ((sent = ::sendfile(to.get(), from.get(), nullptr, most_bytes)) > 0) {
        }
        if (sent < 0 && errno == EIO) {
            throw Failure{ExitCode::BadData, path_.string() + " cannot be read from the disk"};
        }
        if (sent < 0 || ::fsync(to.get()) != 0) {
            fail_on_file("write", path);
        }
    }

    Path path_;
    Descriptor file_;
    std::optional<Descriptor> log_;
};

// If nothing else tells root whose home it was, it goes to the owner of the backup.
void make_home(const Path& home, const DatabaseFiles& backup) {
    become_owner_of_home(home);
    if (!exists(home)) {
        make_home_folder(home);
        if (::geteuid() == 0) {
            backup.give_owner_to(home);
            become_owner_of(home);
        }
    }
}

struct Restored {
    std::optional<Path> former;  // the folder that keeps what was replaced
    // Whether the home could still tell which secrets are the present ones.
    bool knows_players_secrets = false;
    bool knows_own_secrets = false;
    std::optional<hive::Record> charter;  // of the database that was replaced
};

// False if the work meets damage. A full disk is no reason to do without what it would give.
bool is_done_unless_damaged(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Failure& failure) {
        if (failure.code() == ExitCode::InputOutput) {
            throw;
        }
        return false;
    }
}

// Takes over what must not go back in time. A copy is
// read, since it may need a migration. Damage to other tables does not matter.
Restored take_from_replaced(Database& restored, const Path& database, const Path& copy) {
    Restored taken;
    const auto all = modes::make_all();
    node::migrate_modes(restored, all);
    bool is_attached = false;
    if (exists(database) &&
        is_done_unless_damaged([&] { DatabaseFiles{database}.copy_to(copy); })) {
        is_done_unless_damaged([&] {
            store::Store replaced{copy, Database::Open::Existing};
            node::migrate_modes(replaced.database, all);
            if (const auto charter = replaced.events.active_range().charter) {
                taken.charter = replaced.events.at(*charter);
            }
        });
        is_done_unless_damaged([&] { is_attached = store::attach_replaced(restored, copy); });
    }
    for (const auto& mode : is_attached ? all : node::Modes{}) {
        is_done_unless_damaged([&] { mode->take_from_replaced(restored); });
    }
    const bool has_secrets = is_attached && is_done_unless_damaged([&] {
                                 replace_secrets(restored, store::SecretsFrom::Replaced);
                             });
    is_done_unless_damaged([&] { restored.run("DETACH replaced"); });
    if (!has_secrets) {
        replace_secrets(restored, store::SecretsFrom::Nowhere);
    }
    taken.knows_players_secrets = has_secrets;
    return taken;
}

// What a line of chesshive.conf or binkd.conf sets, if it holds a secret: "web_secret",
// "link 999:1/100" or "node 999:1/100@fidonet".
std::string secret_set_by(std::string_view line) {
    std::string plain = ascii_lower(cut(cut(line, '#').first, ';').first);
    std::ranges::replace(plain, '-', '_');
    std::ranges::replace_if(
        plain, [](char c) { return c == '=' || c == ',' || c == '"' || c == '\''; }, ' ');
    const auto said = words(plain);
    if (said.size() > 1 && (said[0] == "link" || said[0] == "node")) {
        return fmt::format("{} {}", said[0], said[1]);
    }
    return said.size() > 1 && said[0].ends_with("_secret") ? std::string{said[0]} : "";
}

// A link that only the backup has comes back, as its other settings do.
std::string with_present_secrets(std::string_view restored, std::string_view present) {
    std::map<std::string, std::string_view> secrets;
    for (const auto line : split(present, '\n')) {
        secrets[secret_set_by(line)] = line;
    }
    secrets.erase("");
    std::vector<std::string> lines;
    for (const auto line : split(restored, '\n')) {
        const std::string secret = secret_set_by(line);
        if (const auto found = secrets.extract(secret)) {
            lines.emplace_back(found.mapped());
        } else if (!secret.ends_with("_secret")) {
            lines.emplace_back(line);
        }
    }
    for (const auto& [secret, line] : secrets) {
        if (secret.ends_with("_secret")) {
            lines.push_back(std::string{line} + '\n');
        }
    }
    return join(lines, "\n");
}

// Says whether the home is the backup's own, and still has its config. A key file only grows, so
// one that holds more has a newer key too.
bool keep_own_secrets(const Path& home, HomeFiles& files) {
    if (const auto key = files.find(key_path(home).filename());
        key != files.end() && exists(key_path(home))) {
        const std::string present = read_file(key_path(home));
        if (present.starts_with(key->second)) {
            files.erase(key);
        } else if (!key->second.starts_with(present) && node::Keyring::parse(present)) {
            return false;
        }
    }
    for (const Path& path : {config_path(home), binkd_path(home)}) {
        if (const auto file = files.find(path.filename()); file != files.end() && exists(path)) {
            file->second = with_present_secrets(file->second, read_file(path));
        }
    }
    return exists(config_path(home));
}

// binkd.conf has the home's full path, which on another machine may differ. Its log tells the old
// one.
void follow_the_home(const Path& home, HomeFiles& files) {
    const auto file = files.find(binkd_path(home).filename());
    const auto end =
        file == files.end() ? std::string::npos : file->second.find("/binkd/binkd.log\"");
    if (end == std::string::npos) {
        return;
    }
    std::string& text = file->second;
    const auto start = text.rfind('"', end) + 1;
    const std::string former = text.substr(start, end - start);
    boost::replace_all(text, '"' + former + '/', '"' + home.string() + '/');
    boost::replace_all(text, "--home " + quoted_for_a_shell(former),
                       "--home " + quoted_for_a_shell(home));
}

void check_completeness(const Path& home, const Path& backup, const HomeFiles& files) {
    for (const Path& needed : {key_path(home), config_path(home)}) {
        if (!files.contains(needed.filename()) && !exists(needed)) {
            throw Failure{ExitCode::NoInput,
                          fmt::format("{} holds only a database; put {} in place first",
                                      backup.string(), needed.string())};
        }
    }
}

std::optional<Path> move_away(const Path& home, const HomeFiles& files) {
    std::vector<std::string> names{"chesshive.db", "chesshive.db-wal", "chesshive.db-shm"};
    for (const auto& file : files) {
        names.push_back(file.first);
    }
    Path former = home / "before-restore";
    for (int copy = 2; exists(former); ++copy) {
        former = home / fmt::format("before-restore-{}", copy);
    }
    for (const auto& name : names) {
        if (exists(home / name)) {
            make_private_folder(former);
            move_into(home / name, (former / name).parent_path());
        }
    }
    return exists(former) ? std::optional{former} : std::nullopt;
}

Restored restore_home(const Path& home, const Path& backup) {
    if (!is_regular_file(backup)) {
        throw Failure{ExitCode::NoInput, "there is no file " + backup.string()};
    }
    const DatabaseFiles source{backup};
    make_home(home, source);
    const auto lock = lock_home(home);
    const Path database = database_path(home);
    source.refuse_if_in_use();
    if (exists(database)) {
        DatabaseFiles{database}.refuse_if_in_use();
    }
    const ScratchFolder scratch{home / ".restoring"};
    const Path draft = scratch / backup.filename();
    source.copy_to(draft);
    Restored restored;
    HomeFiles files;
    {
        store::Store copy{draft, Database::Open::Existing};
        copy.database.check_fully();
        files = take_files(copy.database);
        check_completeness(home, backup, files);
        restored = take_from_replaced(copy.database, database, draft.string() + ".replaced");
        make_one_file(copy.database);
    }
    if (exists(database)) {
        permissions(draft, status(database).permissions());
    }
    follow_the_home(home, files);
    restored.knows_own_secrets = keep_own_secrets(home, files);
    std::erase_if(files, [&](const auto& file) {
        return exists(home / file.first) && read_file(home / file.first) == file.second;
    });
    restored.former = move_away(home, files);
    for (const auto& [name, bytes] : files) {
        write_file(home / name, bytes, Keeping::Secret);
    }
    rename(draft, database);
    sync_folder(home);
    return restored;
}

// A backup from before the hive had members would not know that it must wait for them, so it is
// given the latest charter. Says whether it waits.
bool start_restored(const Restored& restored, WriteTransaction& update) {
    if (restored.charter) {
        const auto event = hive::read_event(*restored.charter, update.pin().hive);
        if (event && is_authentic(*event) && !update.store.events.contains(event->id)) {
            update.record(*event);
        }
    }
    after_restore(update);
    return is_catching_up(update);
}

}  // namespace

void restore(const Call& call) {
    const auto restored = restore_home(call.home, call.operands.front());
    Home home{call};
    home.store.slots.set(store::slot::site_edition, "");
    const bool waits = transact(home.node, std::bind_front(start_restored, restored));
    make_working_folders(home.config);
    if (exists(binkd_path(call.home))) {
        make_binkd_folders(call.home);
    }
    print(fmt::format("Restored {}. The hive will send what it lacks; run `chesshive doctor`.\n",
                      call.home.string()));
    if (waits) {
        print(
            "Until it has that, which takes some hours, it decides nothing and its clocks "
            "stand.\n");
    }
    if (restored.former) {
        print(fmt::format("What it replaced is in {}.\n", restored.former->string()));
    }
    if (!restored.knows_players_secrets) {
        print(
            "Nothing tells which of the players' secrets have changed since, so all are void.\n"
            "They get a sign-in link by mailing LOGIN, and a new key by mailing PROTECT.\n");
    }
    if (!restored.knows_own_secrets) {
        print("If you changed the key or a password of this node's since, change it again.\n");
    }
}

}  // namespace chesshive::cli
