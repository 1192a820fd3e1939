// Auditing the log, making derived state again, and moving history as a file.
#include <fstream>

#include <fmt/core.h>

#include "base/identity.hpp"
#include "base/text.hpp"
#include "cli/backup.hpp"
#include "node/audit.hpp"
#include "node/history.hpp"

namespace chesshive::cli {
namespace {

void verify(const Call& call) {
    Home home{call};
    const auto audit = node::audit(home.node);
    for (const auto& faults : {audit.false_events, audit.wrong_state}) {
        for (const auto& fault : faults) {
            print(printable(fault) + '\n');
        }
    }
    if (!audit.false_events.empty()) {
        refuse("the log has been changed; restore a backup");
    }
    if (!audit.wrong_state.empty()) {
        refuse("the log is sound, and `chesshive rebuild` will mend the rest");
    }
    print(fmt::format("All is sound: {} checked, {} replayed.\n", counted(audit.events, "event"),
                      counted(audit.games, "game")));
}

void rebuild(const Call& call) {
    Home home{call};
    const auto lock = home.lock();
    WriteTransaction update{home.node};
    update.rebuild();
    print(fmt::format("Rebuilt from {}. The next run publishes the pages.\n",
                      counted(home.store.events.last(), "event")));
    update.commit();
}

void export_history(const Call& call) {
    Home home{call};
    const Path path = call.operands.front();
    home.guard_own_files(path);
    const AsCaller caller;
    std::ofstream file{path, std::ios::binary};
    const auto count = file ? node::export_history(home.node, file) : 0;
    if (!file.flush()) {
        fail_on_file("write", path);
    }
    print(fmt::format("Exported {}.\n", counted(count, "event")));
}

void import_history(const Call& call) {
    Home home{call};
    std::ifstream file;
    {
        const AsCaller caller;
        file.open(call.operands.front(), std::ios::binary);
        if (!file) {
            fail_on_file("open", call.operands.front());
        }
    }
    const auto imported = node::import_history(home.node, file);
    print(fmt::format("Imported {}; {} known already.\n", counted(imported.added, "event"),
                      imported.known));
    if (imported.refused > 0) {
        refuse(fmt::format("{} lines were refused. The first is {}", imported.refused,
                           imported.first_refusal));
    }
}

void backup(const Call& call) {
    Home home{call};
    const Path path = absolute(Path{call.operands.front()});
    back_up(home, path);
    print(
        fmt::format("Copied the database, key, settings and templates to {}.\nIt holds secrets: "
                    "keep it private.\n",
                    path.string()));
}

}  // namespace

Subcommands history_commands() {
    return {{"verify", "", "Check every signature, and replay every game", {}, verify},
            {"rebuild", "", "Make games and statistics again from the log", {}, rebuild},
            {"export", "FILE", "Write the hive's history to a file", {}, export_history},
            {"import", "FILE", "Take in another node's export", {}, import_history},
            {"backup", "FILE", "Copy the home to a file, even during a run", {}, backup},
            {"restore", "FILE", "Put a backup in place of the home", {}, restore}};
}

}  // namespace chesshive::cli
