// Reads the command line, runs the command, and turns any failure into a message and an exit code.
#pragma once

#include <string>
#include <vector>

namespace chesshive::cli {

int run_command_line(const std::vector<std::string>& arguments);

}  // namespace chesshive::cli
