#include "base/process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include <fmt/core.h>
#include "base/text.hpp"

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

// Returns 0 or an errno. The child leads a process group of its own.
int spawn(pid_t& child, const Command& command, const std::array<int, 3>& streams) {
    auto arguments = command.arguments;
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (auto& argument : arguments) {
        argv.push_back(argument.data());
    }
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_adddup2(&actions, streams.at(stream), stream);
    }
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

std::optional<Path> find_program(const std::string& name, const Path& folder) {
    const char* const path = std::getenv("PATH");
    const bool is_searched = path != nullptr && name.find('/') == std::string::npos;
    for (const auto place : split(is_searched ? path : "", ':')) {
        const Path program = folder / place / name;
        if (::access(program.c_str(), X_OK) == 0 && is_regular_file(program)) {
            return program;
        }
    }
    return std::nullopt;
}

struct Process::Streams {
    Stream input;
    Stream output{""};
    Stream errors{""};
};

Process::Process(const Command& command)
    : streams_(new Streams{Stream{command.input}}), time_limit_(command.time_limit) {
    const auto& [input, output, errors] = *streams_;
    if (const int error = spawn(id_, command, {input.get(), output.get(), errors.get()})) {
        id_ = 0;
        outcome_ = {.exit_code = 127,
                    .errors = fmt::format("cannot start {}: {}", command.arguments.front(),
                                          std::strerror(error))};
    }
}

Process::~Process() {
    if (id_ != 0) {
        send_signal(SIGKILL);
        ::waitpid(id_, nullptr, 0);
    }
}

void Process::send_signal(int signal) const {
    if (id_ != 0) {
        ::kill(-id_, signal);
    }
}

std::string Process::output() const {
    return streams_->output.content();
}

Outcome Process::wait() {
    using namespace std::chrono_literals;
    if (id_ == 0) {
        return outcome_;
    }
    int status = 0;
    const auto deadline = std::chrono::steady_clock::now() + time_limit_;
    while (::waitpid(id_, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() >= deadline) {
            outcome_.timed_out = true;
            send_signal(SIGKILL);
        }
        std::this_thread::sleep_for(1ms);
    }
    id_ = 0;
    outcome_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    outcome_.output = output();
    outcome_.errors = streams_->errors.content();
    return outcome_;
}

}  // namespace chesshive
