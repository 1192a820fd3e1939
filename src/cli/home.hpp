// A node's folder, opened: its config, key, database and log.
#pragma once

#include "cli/command.hpp"
#include "cli/config.hpp"
#include "render/templates.hpp"

namespace chesshive::cli {

// Warnings also go to standard error, so that cron mails them.
class FileLog : public node::Log {
public:
    FileLog(Path path, std::function<Time()> clock)
        : path_(std::move(path)), clock_(std::move(clock)) {}

    void note(std::string_view text) override;
    void warn(std::string_view text) override;

private:
    Path path_;
    std::function<Time()> clock_;
    std::optional<Descriptor> file_;
};

inline Path key_path(const Path& home) {
    return home / "chesshive.key";
}

inline Path database_path(const Path& home) {
    return home / "chesshive.db";
}

struct Home {
    explicit Home(const Call& call);

    // For `init`, which makes the database before the config is written.
    Home(const Call& call, Config settings, store::Database::Open open);

    // Held by whatever moves files in this home. Waits a while for another holder, then fails.
    [[nodiscard]] Descriptor lock() const;

    Path folder;
    Config config;
    node::Keyring keys;
    store::Store store;
    ftn::FolderMailbox mailbox;
    FileLog log;
    render::Templates templates;
    node::Node node;
};

}  // namespace chesshive::cli
