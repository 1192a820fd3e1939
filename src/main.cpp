#include "cli/program.hpp"

int main(int count, char** arguments) {
    return chesshive::cli::run_command_line({arguments + 1, arguments + count});
}
