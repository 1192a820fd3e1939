// Failures that stop a command because the sysop must act. Bad mail is never one of them.
#pragma once

#include <sysexits.h>

#include <stdexcept>
#include <string>

namespace chesshive {

enum class ExitCode {
    Done = EX_OK,
    Refused = 1,
    Usage = EX_USAGE,
    BadData = EX_DATAERR,
    NoInput = EX_NOINPUT,
    Unavailable = EX_UNAVAILABLE,
    Software = EX_SOFTWARE,
    CannotCreate = EX_CANTCREAT,
    InputOutput = EX_IOERR,
    TryAgain = EX_TEMPFAIL,
    NoPermission = EX_NOPERM,
    Config = EX_CONFIG,
};

class Failure : public std::runtime_error {
public:
    Failure(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    ExitCode code() const { return code_; }

private:
    ExitCode code_;
};

}  // namespace chesshive
