// Runs another program, with no shell between, for a bounded time.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/time.hpp"

namespace chesshive {

struct Command {
    std::vector<std::string> arguments;  // the first names the program, and is looked up in PATH
    std::string input;
    Path folder = ".";
    Duration time_limit{120};
};

struct Outcome {
    int exit_code = 0;  // 128 + the signal if one ended it; 127 if it could not be started
    bool timed_out = false;
    std::string output;
    std::string errors;
};

// At the time limit the program is killed, with every process that it started.
Outcome run_program(const Command& command);

}  // namespace chesshive
