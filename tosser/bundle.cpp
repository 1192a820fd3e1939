#include "tosser/bundle.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include "base/text.hpp"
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

// libarchive tells a method that it lacks from damage only by its words.
Error unreadable(archive* reader) {
    const char* const said = archive_error_string(reader);
    const std::string cause = tidy(said != nullptr ? said : "cut short");
    const auto mentions = [words = ascii_lower(cause)](const char* sign) {
        return words.find(sign) != std::string::npos;
    };
    if (std::ranges::any_of(std::array{"support", "passphrase", "codec"}, mentions)) {
        return {
            fmt::format("the bundle is packed by a method that cannot be read here ({}); ask "
                        "the link for plain ZIP or bare packets",
                        cause)};
    }
    return {fmt::format("the bundle is damaged ({})", cause)};
}

// Such as the FILE_ID.DIZ or the advertisement that a BBS adds to every archive.
bool is_a_note(archive_entry* entry, std::string_view bytes) {
    constexpr std::size_t longest_note = 32 << 10;
    constexpr std::size_t type_offset = 18;
    const char* const name = archive_entry_pathname(entry);
    const bool has_packet_type =
        bytes.substr(std::min(type_offset, bytes.size())).starts_with(std::string_view{"\2\0", 2});
    return bytes.size() <= longest_note && !has_packet_type &&
           (name == nullptr || !ascii_lower(name).ends_with(".pkt"));
}

Result<std::string> read_entry(archive* reader, std::size_t room) {
    std::string bytes;
    std::array<char, 65536> block;
    while (const auto count = archive_read_data(reader, block.data(), block.size())) {
        if (count < 0) {
            return unreadable(reader);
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
    bool has_notes = false;
    archive_entry* entry = nullptr;
    for (int number = 1;; ++number) {
        const int status = archive_read_next_header(reader, &entry);
        if (status == ARCHIVE_EOF) {
            return packets.empty() && has_notes ? Error{"the bundle holds no packet"}
                                                : Result<std::vector<Packet>>{std::move(packets)};
        }
        if (status < ARCHIVE_WARN) {
            return unreadable(reader);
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
        if (is_a_note(entry, *bytes)) {
            has_notes = true;
            continue;
        }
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
