#include "tosser/compose.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tosser/control_lines.hpp"
#include "tosser/limits.hpp"

namespace chesshive::ftn {
namespace {

constexpr char escape = '\x1B';

// 05 Nov 20  16:27:54 (FTS-0001)
std::string fido_date(Time time) {
    constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
    const std::string iso = format_time(time);
    const unsigned month{std::chrono::year_month_day{utc_day(time)}.month()};
    return fmt::format("{} {} {}  {}", iso.substr(8, 2), months.substr(3 * (month - 1), 3),
                       iso.substr(2, 2), iso.substr(11, 8));
}

std::string kludge(std::string_view tag, std::string_view value) {
    return fmt::format("\x01{} {}\r", tag, printable(value));
}

std::string body_of(std::string_view text, bool has_ansi) {
    std::string body;
    text.remove_suffix(text.ends_with('\n') ? 1 : 0);
    for (const auto line : split(text, '\n')) {
        std::vector<std::string> pieces;
        for (const auto piece : has_ansi ? split(line, escape) : std::vector{line}) {
            pieces.push_back(printable(piece));
        }
        const std::string safe = join(pieces, {&escape, 1});
        body += (is_control_line(safe) ? "> " : "") + safe + '\r';
    }
    return body;
}

// `head` is the control lines that come first, and `rest` is the body and tail.
PackedMessage assemble(const Draft& draft, std::string_view to, Charset charset, std::string head,
                       const std::string& rest) {
    head += kludge("MSGID:", msgid_of(draft.author, draft.serial)) + kludge("TZUTC:", "0000");
    const std::string everything =
        printable(fmt::format("{}{}{}", to, draft.from, draft.subject)) + head + rest;
    charset = charset.encode(everything) ? charset : Charset::utf8();
    if (!is_ascii(everything)) {
        head += kludge("CHRS:", charset.label());
    }
    const auto field = [&](std::string_view text, std::size_t most) {
        const std::string bytes = charset.encode(printable(text)).value();
        return std::string{charset == Charset::utf8() ? clamp_bytes(bytes, most) : bytes};
    };
    return {{0, draft.author.net, draft.author.node},
            {},
            0,
            fido_date(draft.time),
            field(to, limits::name_bytes),
            field(draft.from, limits::name_bytes),
            field(draft.subject, limits::subject_bytes),
            charset.encode(head + rest).value()};
}

}  // namespace

std::string msgid_of(Address author, std::uint32_t serial) {
    return fmt::format("{} {:08x}", author.text(), serial);
}

Recipient sender_of(const Message& message) {
    return {message.from, message.gateway ? message.gateway->address : message.author,
            message.charset, message.gateway};
}

PackedMessage compose_echomail(const Draft& draft, std::string_view area) {
    const std::string address = fmt::format(" ({})", draft.author.text());
    const std::string origin = " * Origin: " + tidy(draft.origin);
    return assemble(draft, "All", Charset::utf8(), fmt::format("AREA:{}\r", ascii_upper(area)),
                    fmt::format("{}{}{}{}\r", body_of(draft.text, draft.has_ansi), tear_line,
                                clamp_bytes(origin, limits::line_bytes - address.size()), address));
}

PackedMessage compose_netmail(const Draft& draft, const Recipient& recipient,
                              const std::optional<std::string>& reply_to) {
    const auto& [name, address, charset, gateway] = recipient;
    std::string head = kludge("INTL", address.boss().text() + ' ' + draft.author.boss().text());
    if (draft.author.point != 0) {
        head += kludge("FMPT", std::to_string(draft.author.point));
    }
    if (address.point != 0) {
        head += kludge("TOPT", std::to_string(address.point));
    }
    if (draft.is_automatic) {
        head += kludge("PID:", program_id);
    }
    if (reply_to) {
        head += kludge("REPLY:", *reply_to);
    }
    const std::string first_lines =
        gateway ? fmt::format("To: {}\r\r", printable(gateway->foreign_address)) : "";
    auto message = assemble(draft, gateway ? gateway->name : name, charset, head,
                            first_lines + body_of(draft.text, draft.has_ansi).append(tear_line));
    message.destination = {0, address.net, address.node};
    message.attributes = attribute::private_mail;
    return message;
}

}  // namespace chesshive::ftn
