// A BinkleyTerm-style outbound (FTS-5005), which other tossers and the mailer use at the same time.
#pragma once

#include <cstdint>
#include <vector>

#include "base/address.hpp"
#include "base/files.hpp"

namespace chesshive::ftn {

// Each is the first letter of its packets' extension.
enum class Flavour : char { Immediate = 'i', Crash = 'c', Direct = 'd', Normal = 'o', Hold = 'h' };

std::optional<Flavour> parse_flavour(std::string_view name);

class BusyFlag {
public:
    explicit BusyFlag(Path path);
    BusyFlag(const BusyFlag&) = delete;
    BusyFlag& operator=(const BusyFlag&) = delete;
    ~BusyFlag();

    bool is_ours() const { return is_ours_; }

private:
    Path path_;
    bool is_ours_ = false;
};

struct Bso {
    Path folder;
    std::uint16_t zone = 0;  // the one whose mail goes in the bare folder
    Flavour flavour = Flavour::Normal;

    // The link's files less their extension: outbound.015/00680024.pnt/0000002d
    Path stem(Address link) const;

    // False if the link is busy. A packet that is there already is not added again.
    bool send(Address link, std::string_view packet_name, std::string_view packet) const;

    // The files that may hold our mail for the link.
    std::vector<Path> unsent(Address link) const;
};

}  // namespace chesshive::ftn
