// Where a node meets its mailer. A simulated network can stand in for the folders.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/address.hpp"
#include "base/result.hpp"

namespace chesshive::ftn {

class Mailbox {
public:
    virtual ~Mailbox() = default;

    // The names of the files that have come in, the oldest first.
    virtual std::vector<std::string> waiting() = 0;

    virtual Result<std::string> read(const std::string& file) = 0;
    virtual void remove(const std::string& file) = 0;

    // Keeps a file for the sysop to look at, and returns the name that it is kept under.
    virtual std::string reject(const std::string& file) = 0;

    // False if the link's outbound is busy. Sending a serial again, after a crash, is harmless.
    virtual bool send(Address link, std::uint32_t serial, std::string_view packet) = 0;
    virtual bool is_unsent(Address link, std::uint32_t serial) = 0;

    // Keeps a packet of mail that is for someone else.
    virtual void set_aside(std::uint32_t serial, std::string_view packet) = 0;
};

}  // namespace chesshive::ftn
