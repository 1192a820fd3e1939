// The modes of play that this version knows. Each has a folder beside this file.
#pragma once

#include "base/process.hpp"
#include "node/mode.hpp"

namespace chesshive::modes {

// What a node's own config says of them. Their rules are in the charter.
struct Options {
    std::optional<Path> puzzle_file;
    std::optional<Invocation> engine;
    Duration analysis_time{10};  // in one run
};

std::vector<std::shared_ptr<const node::Mode>> make_all(const Options& options);

}  // namespace chesshive::modes
