#include "cli/home.hpp"

#include <fmt/core.h>

#include "base/identity.hpp"
#include "cli/backup.hpp"
#include "cli/privacy.hpp"

namespace chesshive::cli {
namespace {

// Far longer than a usual run, and far shorter than the time to the next.
constexpr Duration lock_patience{30};

// Serials are seconds since 1970, in 32 bits.
std::function<Instant()> clock_of(const Call& call) {
    const auto clock = [fixed = call.now] { return instant_of(fixed); };
    if (clock() < Time{} || clock() >= parse_time("2106-01-01T00:00:00Z")) {
        throw Failure{call.now ? ExitCode::Usage : ExitCode::Config,
                      fmt::format("the clock says {}, and must be within the years 1970 to 2105",
                                  format_time(std::chrono::floor<Duration>(clock())))};
    }
    return clock;
}

Config read_config(const Path& home) {
    become_owner_of_home(home);
    if (!exists(config_path(home))) {
        throw Failure{ExitCode::Config,
                      fmt::format("{} is not a ChessHive home: it has no chesshive.conf. Name one "
                                  "with --home, or make one with `chesshive init`",
                                  home.string())};
    }
    return parse_config(read_file(config_path(home)), home);
}

node::Keyring read_keys(const Path& home) {
    auto keys = node::Keyring::parse(read_file(key_path(home)));
    if (!keys) {
        throw Failure{ExitCode::BadData,
                      fmt::format("{} is damaged: {}. Restore it from a backup",
                                  key_path(home).string(), keys.error().message)};
    }
    return *std::move(keys);
}

}  // namespace

Instant instant_of(std::optional<Time> fixed) {
    return fixed ? *fixed : std::chrono::floor<Milliseconds>(std::chrono::system_clock::now());
}

void become_owner_of_home(const Path& folder) {
    std::error_code absent;
    if (exists(key_path(folder), absent) || exists(database_path(folder), absent)) {
        become_owner_of(key_path(folder));
        become_owner_of(database_path(folder));
        return;
    }
    Path nearest = absolute(folder);
    while (!exists(nearest, absent) && nearest.has_relative_path()) {
        nearest = nearest.parent_path();
    }
    become_owner_of(canonical(nearest, absent));
}

Home::Home(const Call& call) : Home(call, read_config(call.home), Database::Open::Existing) {
    // A home that is copied to make a second node must not sign as the first.
    const Address made_for = store.slots.get(store::slot::address).value_or(Address{});
    if (made_for.is_local() && config.node.is_on_a_network()) {
        config.node.links.former.push_back(made_for);
    }
    if (!made_for.is_local() && !config.node.is_on_a_network()) {
        throw Failure{ExitCode::Config, config_path(folder).string() + ": address is not set"};
    }
    if (!config.node.links.is_own(made_for)) {
        throw Failure{
            ExitCode::Config,
            fmt::format("{0}: address: this home was made for {1}. If that node has "
                        "moved, add `former_address = {1}`. Another node needs a new home",
                        config_path(folder).string(), made_for.text())};
    }
    config.node.founded_as = made_for;
    if (!call.has("dry-run")) {
        for (const Path& place : close_private_places(folder, config)) {
            log.info(fmt::format("other users could read {}, and now cannot", place.string()));
        }
    }
    forget_backed_up_files(store.database);
    bring_tables_up_to_date(node);
}

Home::Home(const Call& call, Config settings, Database::Open open)
    : folder(call.home),
      config(std::move(settings)),
      keys(read_keys(folder)),
      store(database_path(folder), open),
      mailbox(config.folders),
      log(
          config.log, [this] { return node.now(); }, node.problems),
      templates(config.templates),
      node{config.node, keys, store, mailbox, log, clock_of(call), hive::system_random} {}

Descriptor lock_home(const Path& folder, Duration longer) {
    auto held = lock_file(folder / "chesshive.lock", lock_patience + longer);
    if (!held) {
        throw Failure{ExitCode::TryAgain, "another run is still at work in " + folder.string()};
    }
    return *std::move(held);
}

void Home::guard_own_files(const Path& path) const {
    std::error_code absent;
    const std::string database = database_path(folder);
    for (const Path& own : {Path{database}, Path{database + "-wal"}, Path{database + "-shm"},
                            key_path(folder), config_path(folder), binkd_path(folder)}) {
        if (equivalent(path, own, absent)) {
            refuse(path.string() + " is one of this home's own files");
        }
    }
}

void change_home(const Call& call, const std::function<std::string(WriteTransaction&)>& change) {
    Home home{call};
    print(transact(home.node, change));
}

}  // namespace chesshive::cli
