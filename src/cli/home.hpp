// A node's folder, opened: its config, key, database and log.
#pragma once

#include "cli/command.hpp"
#include "cli/config.hpp"
#include "cli/log.hpp"
#include "node/write_transaction.hpp"
#include "render/wording.hpp"

namespace chesshive::cli {

inline Path key_path(const Path& home) {
    return home / "chesshive.key";
}

inline Path database_path(const Path& home) {
    return home / "chesshive.db";
}

inline Path binkd_path(const Path& home) {
    return home / "binkd.conf";
}

// The present one, unless --now has fixed another.
Instant instant_of(std::optional<Time> fixed);

// Root becomes the owner of the home's files or, if it has none yet, of the nearest folder.
void become_owner_of_home(const Path& folder);

// Held by whatever moves files in a home. Waits a while for another holder, then fails.
[[nodiscard]] Descriptor lock_home(const Path& folder, Duration longer = {});

struct Home {
    explicit Home(const Call& call);

    // For `init`, which makes the database before the config is written.
    Home(const Call& call, Config settings, Database::Open open);

    [[nodiscard]] Descriptor lock() const { return lock_home(folder); }

    render::Formatter formatter(const ReadTransaction& state) {
        return formatter_for(state, templates, render::Medium::Shell);
    }

    // Refuses a path that would overwrite the key, a config or the database.
    void guard_own_files(const Path& path) const;

    Path folder;
    Config config;
    node::Keyring keys;
    store::Store store;
    ftn::FolderMailbox mailbox;
    SysopLog log;
    Templates templates;
    node::Node node;
};

// Makes a change in one transaction, and then prints what the change says of itself.
void change_home(const Call& call, const std::function<std::string(WriteTransaction&)>& change);

}  // namespace chesshive::cli
