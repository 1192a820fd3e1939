// The mailbox as folders: an inbound, and either a filebox for each link or a shared outbound.
#pragma once

#include <optional>

#include "tosser/bso.hpp"
#include "tosser/mailbox.hpp"

namespace chesshive::ftn {

struct Folders {
    Path inbound;
    Path outbox;
    Path bad;
    Path aside;
    std::optional<Bso> bso;  // in place of the outbox

    // outbox/999.1.100.0
    Path filebox(Address link) const;
    // Makes it as private as the outbox, and the outbox too if there is none.
    void make_filebox(Address link) const;
    // The files that the mailer has yet to take to a link.
    std::vector<Path> unsent(Address link) const;
};

// The files in a folder that are not being written, the oldest first.
std::vector<Path> finished_files(const Path& folder);

class FolderMailbox : public Mailbox {
public:
    explicit FolderMailbox(Folders folders) : folders_(std::move(folders)) {}

    std::vector<std::string> waiting() override;
    Result<std::string> read(const std::string& file) override;
    void remove(const std::string& file) override;
    std::string reject(const std::string& file) override;
    bool send(Address link, std::uint32_t serial, std::string_view packet) override;
    bool is_unsent(Address link, std::uint32_t serial) override;
    void set_aside(std::uint32_t serial, std::string_view packet) override;

private:
    Folders folders_;
};

}  // namespace chesshive::ftn
