#include "tosser/bundle.hpp"

#include <array>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include "base/unicode.hpp"
#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

using Archive = std::unique_ptr<archive, decltype(&archive_read_free)>;

// Null if the bytes are in no format that we know.
Archive open_archive(std::string_view bytes) {
    Archive reader{archive_read_new(), archive_read_free};
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_lha,
                               archive_read_support_format_rar, archive_read_support_format_rar5,
                               archive_read_support_format_7zip, archive_read_support_format_tar}) {
        support(reader.get());
    }
    if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
        reader.reset();
    }
    return reader;
}

Error damaged(archive* reader) {
    const char* const cause = archive_error_string(reader);
    return {
        fmt::format("the bundle is damaged ({})", tidy(cause != nullptr ? cause : "cut short"))};
}

Result<std::string> read_entry(archive* reader, std::size_t room) {
    std::string bytes;
    std::array<char, 65536> block;
    while (const auto count = archive_read_data(reader, block.data(), block.size())) {
        if (count < 0) {
            return damaged(reader);
        }
        if (bytes.size() + count > room) {
            return Error{fmt::format("the bundle unpacks to more than {} MiB",
                                     limits::unpacked_bytes >> 20)};
        }
        bytes.append(block.data(), count);
    }
    return bytes;
}

Result<std::vector<Packet>> read_bundle(archive* reader) {
    std::vector<Packet> packets;
    std::size_t room = limits::unpacked_bytes;
    std::size_t messages = 0;
    archive_entry* entry = nullptr;
    for (int number = 1;; ++number) {
        const int status = archive_read_next_header(reader, &entry);
        if (status == ARCHIVE_EOF) {
            return packets;
        }
        if (status < ARCHIVE_WARN) {
            return damaged(reader);
        }
        if (number > limits::bundle_entries) {
            return Error{
                fmt::format("the bundle has more than {} entries", limits::bundle_entries)};
        }
        if (archive_entry_filetype(entry) == AE_IFDIR) {
            continue;
        }
        const auto bytes = read_entry(reader, room);
        if (!bytes) {
            return bytes.error();
        }
        room -= bytes->size();
        auto packet = read_packet(*bytes);
        if (!packet) {
            return Error{fmt::format("entry {} of the bundle: {}", number, packet.error().message)};
        }
        messages += packet->messages.size();
        if (messages > limits::messages) {
            return Error{fmt::format("the bundle has more than {} messages", limits::messages)};
        }
        packets.push_back(*std::move(packet));
    }
}

}  // namespace

Result<std::vector<Packet>> read_mail_file(std::string_view bytes) {
    auto packet = read_packet(bytes);
    if (packet) {
        std::vector<Packet> packets;
        packets.push_back(*std::move(packet));
        return packets;
    }
    if (const auto reader = open_archive(bytes);
        reader && !bytes.starts_with(std::string(58, '\0'))) {
        return read_bundle(reader.get());
    }
    if (bytes.starts_with('\x1A') || bytes.starts_with("\x60\xEA") || bytes.starts_with("ZOO")) {
        return Error{
            "ARC, ARJ and ZOO bundles cannot be read; ask the link for ZIP or bare packets"};
    }
    return packet.error();
}

Error too_large() {
    return {fmt::format("it is larger than {} MiB", limits::file_bytes >> 20)};
}

}  // namespace chesshive::ftn
