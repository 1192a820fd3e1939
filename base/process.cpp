#include "base/process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include <fmt/core.h>

namespace chesshive {
namespace {

// A nameless file serves as each standard stream: unlike a pipe, it never blocks either side.
class Stream {
public:
    explicit Stream(std::string_view content = {})
        : descriptor_(::memfd_create("stream", MFD_CLOEXEC)) {
        if (descriptor_ < 0 || ::pwrite(descriptor_, content.data(), content.size(), 0) < 0) {
            fail_on_file("make", "a temporary file");
        }
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() { ::close(descriptor_); }

    int get() const { return descriptor_; }

    std::string content() const {
        std::string bytes(::lseek(descriptor_, 0, SEEK_END), '\0');
        if (::pread(descriptor_, bytes.data(), bytes.size(), 0) < 0) {
            fail_on_file("read", "a temporary file");
        }
        return bytes;
    }

private:
    int descriptor_;
};

struct Streams {
    Stream input;
    Stream output{""};
    Stream errors{""};
};

// Returns 0 or an errno. The child leads a process group of its own.
int spawn(pid_t& child, const Command& command, const Streams& streams) {
    auto arguments = command.arguments;
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (auto& argument : arguments) {
        argv.push_back(argument.data());
    }
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, streams.input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, streams.errors.get(), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = ::posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

}  // namespace

Outcome run_program(const Command& command) {
    using namespace std::chrono_literals;
    const Streams streams{Stream{command.input}};
    pid_t child = 0;
    if (const int error = spawn(child, command, streams)) {
        return {.exit_code = 127,
                .errors = fmt::format("cannot start {}: {}", command.arguments.front(),
                                      std::strerror(error))};
    }
    Outcome outcome;
    int status = 0;
    const auto deadline = std::chrono::steady_clock::now() + command.time_limit;
    while (::waitpid(child, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() >= deadline) {
            outcome.timed_out = true;
            ::kill(-child, SIGKILL);
        }
        std::this_thread::sleep_for(1ms);
    }
    outcome.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome.output = streams.output.content();
    outcome.errors = streams.errors.content();
    return outcome;
}

}  // namespace chesshive
