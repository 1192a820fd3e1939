#include "cli/home.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fmt/core.h>

namespace chesshive::cli {
namespace {

// Far longer than a usual run, and far shorter than the time to the next.
constexpr Duration lock_patience{30};

std::function<Time()> clock_of(const Call& call) {
    return [fixed = call.now] {
        return fixed.value_or(std::chrono::floor<Duration>(std::chrono::system_clock::now()));
    };
}

Config read_config(const Path& home) {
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

void FileLog::note(std::string_view text) {
    if (!file_) {
        file_.emplace(path_, O_WRONLY | O_APPEND | O_CREAT);
    }
    const auto line = fmt::format("{} {}\n", format_time(clock_()), printable(text));
    if (::write(file_->get(), line.data(), line.size()) < 0) {
        fail_on_file("write", path_);
    }
}

void FileLog::warn(std::string_view text) {
    complain(text);
    note(fmt::format("warning: {}", text));
}

Home::Home(const Call& call) : Home(call, read_config(call.home), store::Database::Open::Existing) {
    if (const auto made_for = store.notes.get(store::note::address); made_for != node.address()) {
        throw Failure{
            ExitCode::Config,
            fmt::format("{}: address: this home was made for {}, and the hive knows its "
                        "key under that address. Put it back, or make a new home",
                        config_path(folder).string(), made_for.value_or(Address{}).text())};
    }
}

Home::Home(const Call& call, Config settings, store::Database::Open open)
    : folder(call.home),
      config(std::move(settings)),
      keys(read_keys(folder)),
      store(database_path(folder), open),
      mailbox(config.folders),
      log(folder / "chesshive.log", clock_of(call)),
      templates(config.templates),
      node{config.node, keys, store, mailbox, log, clock_of(call), hive::system_random} {}

Descriptor Home::lock() const {
    auto held = lock_file(folder / "chesshive.lock", lock_patience);
    if (!held) {
        throw Failure{ExitCode::TryAgain, "another run is still at work in " + folder.string()};
    }
    return *std::move(held);
}

}  // namespace chesshive::cli
