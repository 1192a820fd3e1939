// chesshive.conf: one `key = value` to a line.
#pragma once

#include "modes/all/modes.hpp"
#include "node/node.hpp"
#include "site/publish.hpp"
#include "tosser/folder_mailbox.hpp"

namespace chesshive::cli {

struct Config {
    node::Settings node;
    ftn::Folders folders;
    site::Options site;
    Path templates;
    std::optional<Path> log;  // none for syslog
    std::vector<std::string> mailer;
    Duration mailer_time_limit{120};
    Duration run_soon_interval{10};  // 0 for no such runs
    std::optional<std::string> web_secret;
    std::optional<std::string> host_secret;
    Duration door_idleness{300};
};

inline Path config_path(const Path& home) {
    return home / "chesshive.conf";
}

// A wrong setting is a Failure that names the file, the key and what would be right.
// Paths are taken from the home.
Config parse_config(std::string_view text, const Path& home);

std::vector<std::string_view> config_keys();

}  // namespace chesshive::cli
