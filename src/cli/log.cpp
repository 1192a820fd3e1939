#include "cli/log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <syslog.h>
#include <unistd.h>

#include "cli/command.hpp"

namespace chesshive::cli {

// The file is opened for each line, so that it can be rotated under a process that lives long.
void SysopLog::append(std::string_view line) const {
    const Descriptor file{path_.value(), O_WRONLY | O_APPEND | O_CREAT, 0600};
    if (::write(file.get(), line.data(), line.size()) < 0) {
        fail_on_file("write", *path_);
    }
}

void SysopLog::write(int priority, std::string_view text) {
    const auto line = fmt::format("{} {}{}\n", format_time(clock_()),
                                  priority == LOG_WARNING ? "warning: " : "", printable(text));
    if (!path_ || !problems_.attempt("log", [&] { append(line); })) {
        ::openlog("chesshive", LOG_PID, LOG_USER);
        ::syslog(priority, "%s", printable(text).c_str());
    }
}

void SysopLog::check() {
    if (path_) {
        problems_.attempt("log", [&] { append(""); });
    }
}

void SysopLog::info(std::string_view text) {
    write(LOG_INFO, text);
}

void SysopLog::warn(std::string_view text) {
    complain(text);
    write(LOG_WARNING, text);
}

}  // namespace chesshive::cli
