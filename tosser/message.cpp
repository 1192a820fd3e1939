#include "tosser/message.hpp"

#include <algorithm>

#include <boost/algorithm/string/erase.hpp>

#include "base/text.hpp"
#include "tosser/control_lines.hpp"
#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

std::optional<Charset> named_charset(const MessageParts& parts) {
    const auto named = parts.kludge("CHRS").value_or(parts.kludge("CHARSET").value_or(""));
    if (auto charset = Charset::parse(named)) {
        return charset;
    }
    const auto page = parts.kludge("CODEPAGE");
    return page ? Charset::parse("CP" + std::string{*page}) : std::nullopt;
}

// The last brackets may also name a network: (Othernet 999:1/2), (fidonet#2:3/4).
std::optional<Address> origin_address(std::string_view line) {
    const auto opening = line.rfind('(');
    if (opening == std::string_view::npos) {
        return std::nullopt;
    }
    for (const auto word : words(cut(line.substr(opening + 1), ')').first)) {
        if (const auto address = Address::parse_numeric(word.substr(word.find('#') + 1))) {
            return address;
        }
    }
    return std::nullopt;
}

Address in_zone(Address address, std::uint16_t zone) {
    address.zone = zone;
    return address;
}

// FTS-4001. The packed header knows neither zones nor points.
void read_netmail_addresses(const MessageParts& parts, std::optional<Address> signer,
                            Message& message) {
    const auto intl = words(parts.kludge("INTL").value_or(""));
    const auto recipient = intl.size() == 2 ? Address::parse_numeric(intl[0]) : std::nullopt;
    const auto author = intl.size() == 2 ? Address::parse_numeric(intl[1]) : std::nullopt;
    if (author && recipient) {
        message.author = *author;
        message.recipient = *recipient;
    } else if (signer && in_zone(signer->boss(), message.author.zone) == message.author) {
        message.author = *signer;
    }
    const auto point = [&](std::string_view tag, std::uint16_t otherwise) {
        return parse_number<std::uint16_t>(parts.kludge(tag).value_or("")).value_or(otherwise);
    };
    message.author.point = point("FMPT", message.author.point);
    message.recipient.point = point("TOPT", message.recipient.point);
}

// FSC-0035 needs both lines. BinktermPHP puts REPLYADDR alone on all of its netmail.
std::optional<Gateway> gateway_of(const MessageParts& parts, const Message& message) {
    const auto foreign_address = parts.kludge("REPLYADDR");
    const auto reply_to = parts.kludge("REPLYTO");
    if (!foreign_address || !reply_to) {
        return std::nullopt;
    }
    const auto [address, name] = cut(*reply_to, ' ');
    return Gateway{Address::parse_numeric(address).value_or(message.author),
                   trim(name).empty() ? "UUCP" : message.charset.decode(trim(name)),
                   message.charset.decode(*foreign_address)};
}

// An editor's soft return, 0x8D, is a letter in most sets. It goes where the set makes it a control
// character, and before an LF in mail that is read as CP437 only because it names no set.
std::string text_of(const MessageParts& parts, const Charset& charset, std::string_view whole) {
    const bool may_be_soft = charset == Charset::cp437() && !named_charset(parts);
    std::string text;
    text.reserve(whole.size());
    for (const auto line : parts.body) {
        if (may_be_soft && line.ends_with('\x8D') && line.end() != whole.end() &&
            *line.end() == '\n') {
            text += line.substr(0, line.size() - 1);
        } else {
            text += line;
        }
        text += '\n';
    }
    text = charset.decode(text);
    return charset == Charset::utf8() ? text : boost::erase_all_copy(text, "\xC2\x8D");
}

}  // namespace

Message read_message(const PackedMessage& packed, const PacketHeader& header,
                     const Charset& fallback, std::string_view utf8_echo) {
    const auto text = std::string_view{packed.text}.substr(0, limits::message_bytes);
    const MessageParts parts{text};
    const bool is_in_utf8_echo = parts.area && equal_ignoring_case(*parts.area, utf8_echo);
    Message message{named_charset(parts).value_or(is_in_utf8_echo ? Charset::utf8() : fallback)};
    const auto decoded = [&](std::optional<std::string_view> bytes) {
        return bytes ? std::optional{message.charset.decode(*bytes)} : std::nullopt;
    };
    message.area = decoded(parts.area);
    message.from = message.charset.decode(packed.from);
    message.to = message.charset.decode(packed.to);
    message.subject = message.charset.decode(packed.subject);
    message.text = text_of(parts, message.charset, text);
    message.is_too_long = text.size() < packed.text.size();
    message.msgid = decoded(parts.kludge("MSGID"));
    message.reply_to = decoded(parts.kludge("REPLY"));
    message.origin = origin_address(parts.origin.value_or(""));

    message.author = in_zone(packed.origin, header.origin.zone);
    message.recipient = in_zone(packed.destination, header.destination.zone);
    const auto signer = Address::parse_numeric(cut(parts.kludge("MSGID").value_or(""), ' ').first);
    if (message.area) {
        message.author = message.origin.value_or(signer.value_or(message.author));
    } else {
        read_netmail_addresses(parts, signer, message);
        message.gateway = gateway_of(parts, message);
    }

    const auto flags = words(parts.kludge("FLAGS").value_or(""));
    message.is_automatic = (packed.attributes & attribute::is_receipt) != 0 ||
                           std::ranges::count(flags, "IRR") > 0 ||
                           std::ranges::count(flags, "NPD") > 0 ||
                           parts.kludge("PID").value_or("").starts_with(program_id);
    message.subject_lists_files =
        (packed.attributes &
         (attribute::file_attach | attribute::file_request | attribute::update_request)) != 0;
    message.is_rescanned = parts.kludge("RESCANNED").has_value();
    return message;
}

}  // namespace chesshive::ftn
