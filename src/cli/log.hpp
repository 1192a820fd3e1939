// The node's log, in a file or in syslog.
#pragma once

#include "node/node.hpp"

namespace chesshive::cli {

// Warnings also go to standard error, so that cron mails them.
class SysopLog : public node::Log {
public:
    // With no path, or one that cannot be written, it writes to syslog.
    SysopLog(std::optional<Path> path, std::function<Time()> clock, node::Problems& problems)
        : path_(std::move(path)), clock_(std::move(clock)), problems_(problems) {}

    void info(std::string_view text) override;
    void warn(std::string_view text) override;

    // Finds a fault of the file even when there is nothing to write.
    void check();

private:
    void append(std::string_view line) const;
    void write(int priority, std::string_view text);

    std::optional<Path> path_;
    std::function<Time()> clock_;
    node::Problems& problems_;
};

}  // namespace chesshive::cli
