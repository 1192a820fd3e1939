#include "base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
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
        std::string bytes(static_cast<std::size_t>(::lseek(descriptor_, 0, SEEK_END)), '\0');
        if (::pread(descriptor_, bytes.data(), bytes.size(), 0) < 0) {
            fail_on_file("read", "a temporary file");
        }
        return bytes;
    }

private:
    int descriptor_;
};

// Returns 0 or an errno. The child leads a process group of its own.
int spawn(pid_t& child, const Invocation& command, const std::array<int, 3>& streams) {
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

Process::Process(const Invocation& command)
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

Exit Process::wait() {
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

bool continue_in_background(const Path& errors) {
    const Descriptor nothing{"/dev/null", O_RDWR};
    const Descriptor kept{errors, O_WRONLY | O_APPEND | O_CREAT, 0600};
    const pid_t child = ::fork();
    if (child < 0) {
        fail_on_file("start", "a process");
    }
    if (child == 0) {
        ::setsid();
        ::dup2(nothing.get(), STDIN_FILENO);
        ::dup2(nothing.get(), STDOUT_FILENO);
        ::dup2(kept.get(), STDERR_FILENO);
        ::closefrom(STDERR_FILENO + 1);
    }
    return child == 0;
}

Dialogue::Dialogue(const Invocation& command)
    : deadline_(std::chrono::steady_clock::now() + command.time_limit) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        fail_on_file("make", "a socket");
    }
    socket_ = ends[0];
    start_error_ = spawn(id_, command, {ends[1], ends[1], ends[1]});
    ::close(ends[1]);
}

Dialogue::~Dialogue() {
    if (start_error_ == 0) {
        ::kill(-id_, SIGKILL);
        ::waitpid(id_, nullptr, 0);
    }
    ::close(socket_);
}

// A line that the program does not take shows itself as an answer that never comes.
void Dialogue::say(std::string_view line) const {
    const std::string text = std::string{line} + '\n';
    ::send(socket_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

Result<std::string> Dialogue::hear() {
    constexpr std::size_t longest_line = 65'536;
    if (start_error_ != 0) {
        return Error{fmt::format("it cannot be started: {}", std::strerror(start_error_))};
    }
    while (heard_.find('\n') == std::string::npos && heard_.size() < longest_line) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(
            deadline_ - std::chrono::steady_clock::now());
        pollfd waiting{socket_, POLLIN};
        if (left.count() <= 0 || ::poll(&waiting, 1, static_cast<int>(left.count())) <= 0) {
            return Error{"it gave no answer in time"};
        }
        std::array<char, 4096> bytes{};
        const auto count = ::read(socket_, bytes.data(), bytes.size());
        if (count <= 0) {
            return Error{"it ended without an answer"};
        }
        heard_.append(bytes.data(), count);
    }
    std::string line{cut(heard_, '\n').first};
    heard_.erase(0, line.size() + 1);
    return line;
}

}  // namespace chesshive
