// Runs another program, with no shell between, for a bounded time.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"
#include "base/time.hpp"

namespace chesshive {

struct Invocation {
    std::vector<std::string> arguments;  // the first names the program, and is looked up in PATH
    std::string input;
    Path folder = ".";
    Duration time_limit{120};
};

struct Exit {
    int exit_code = 0;  // 128 + the signal if one ended it; 127 if it could not be started
    bool timed_out = false;
    std::string output;
    std::string errors;
};

// Where a command that starts in this folder would find the program.
std::optional<Path> find_program(const std::string& name, const Path& folder = ".");

// A program at work. If it is still so at the end of the scope, it is killed.
class Process {
public:
    explicit Process(const Invocation& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void send_signal(int signal) const;
    // What it has printed so far.
    std::string output() const;
    // At the time limit the program is killed, with every process that it started.
    Exit wait();

private:
    struct Streams;

    std::unique_ptr<Streams> streams_;
    Duration time_limit_;
    int id_ = 0;  // none once it has ended
    Exit outcome_;
};

// A program that is spoken to line by line. It is killed at the end of the scope.
class Dialogue {
public:
    // The command's time limit is for the whole dialogue.
    explicit Dialogue(const Invocation& command);
    Dialogue(const Dialogue&) = delete;
    Dialogue& operator=(const Dialogue&) = delete;
    ~Dialogue();

    void say(std::string_view line) const;
    // An error if the program did not start, has ended or has run out of time.
    Result<std::string> hear();
    bool is_out_of_time() const { return std::chrono::steady_clock::now() >= deadline_; }

private:
    std::chrono::steady_clock::time_point deadline_;
    int socket_ = -1;
    int id_ = 0;
    int start_error_ = 0;
    std::string heard_;
};

// Goes on as a process that nobody waits for, which holds none of the files that this one has open.
// Its standard error is added to the file. Only there does this return true.
bool continue_in_background(const Path& errors);

inline Exit run_program(const Invocation& command) {
    return Process{command}.wait();
}

}  // namespace chesshive
