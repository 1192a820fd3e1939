// A file of mail: a bare packet, or an archive of packets, told apart by content.
#pragma once

#include <string_view>
#include <vector>

#include "tosser/packet.hpp"

namespace chesshive::ftn {

// All or nothing, but for short notes beside the packets. A bundle is unpacked in memory, so its
// entries' names never reach a file system.
Result<std::vector<Packet>> read_mail_file(std::string_view bytes);

// The refusal of a file that is past the limit, and so is not read at all.
Error too_large();

}  // namespace chesshive::ftn
