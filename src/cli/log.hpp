// The node's log, in a file or in syslog.
#pragma once

#include "node/node.hpp"

namespace chesshive::cli {

// Warnings also go to standard error, so that cron mails them.
class SysopLog : public node::Log {
public:
    // With no path it writes to syslog.
    SysopLog(std::optional<Path> path, std::function<Time()> clock)
        : path_(std::move(path)), clock_(std::move(clock)) {}

    void info(std::string_view text) override;
    void warn(std::string_view text) override;

private:
    void write(int priority, std::string_view text);

    std::optional<Path> path_;
    std::function<Time()> clock_;
};

}  // namespace chesshive::cli
