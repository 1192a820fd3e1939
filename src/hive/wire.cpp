#include "hive/wire.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "hive/fields.hpp"

namespace chesshive::hive {
namespace {

constexpr int format_version = 1;
constexpr std::size_t signature_half = Signature::size / 2;

Signature read_signature(const Field& field) {
    std::string raw;
    for (const auto& half : field.items(2, 2)) {
        raw += half.parsed<Bytes<signature_half, Signature>>().raw();
    }
    return *Signature::from_raw(raw);
}

Time read_time(const Field& field) {
    return field.require(parse_time(field.text()));
}

void check_hive(const Field& event, const HiveId& hive) {
    if (event["hive"].text() != hive.text()) {
        throw Malformed{std::string{of_another_hive}};
    }
}

Event read_signed(const Field& fields, const HiveId& hive) {
    check_hive(fields, hive);
    const Signature signature = read_signature(fields["signature"]);
    std::string text = fields.canonical(
        fields["type"].text() == "sync" ? limits::sync_depth : limits::json_depth, "signature");
    fields["version"].integer(format_version, limits::json_integer);

    Event event{{fields["node"].parsed<Address>(), std::move(text), signature}};
    event.id = hash(event.text);
    event.key = fields["key"].parsed<PublicKey>();
    event.time = read_time(fields["timestamp"]);
    if (fields.has("nonce")) {
        event.nonce = fields["nonce"].parsed<Nonce>();
    }
    event.content = read_content(fields);
    if (event.as<Entry>() != nullptr && fields.has("sequence")) {
        event.sequence = fields["sequence"].integer(0, limits::json_integer);
    }
    return event;
}

Event read_plain(const Field& fields, std::string body, const HiveId& hive,
                 std::optional<Address> origin) {
    if (fields["type"].text() != "move") {
        throw Malformed{"only a move may be unsigned"};
    }
    if (!origin) {
        throw Malformed{"an unsigned move needs an origin line with an address"};
    }
    if (fields.has("hive")) {
        check_hive(fields, hive);
    }
    Event event{{*origin, std::move(body)}};
    event.id = hash(fmt::format("{} {} {}", hive.text(), origin->text(), event.text));
    event.time = read_time(fields["timestamp"]);
    event.content = read_content(fields);
    return event;
}

}  // namespace

Event sign(const Statement& statement, const Author& author) {
    Json object = write_statement(statement);
    object["version"] = format_version;
    object["hive"] = author.hive.text();
    object["node"] = author.node.text();
    object["key"] = author.key.public_key().text();
    object["timestamp"] = format_time(author.time);
    object["sequence"] = author.sequence;
    if (author.nonce) {
        object["nonce"] = author.nonce->text();
    }
    const std::string text = canonical(object);
    // Read back, so that the author holds exactly what every other node will.
    auto event = read_event(Record{author.node, text, author.key.sign(text)}, author.hive);
    if (!event) {
        throw std::logic_error{"cannot sign an event: " + event.error().message};
    }
    return *std::move(event);
}

Result<Event> read_event(std::string_view body, const HiveId& hive, std::optional<Address> origin) {
    // A BBS may add a tagline below what its software wrote.
    std::string text{trim(body.substr(0, body.rfind('}') + 1))};
    std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
    try {
        const auto fields = Field::parse(text);
        Event event = fields.has("signature") ? read_signed(fields, hive)
                                              : read_plain(fields, std::move(text), hive, origin);
        if (event.is_a_players() && event.text.size() > limits::move_bytes) {
            return Error{
                fmt::format("a player's event is longer than {} bytes", limits::move_bytes)};
        }
        return event;
    } catch (const Malformed& malformed) {
        return Error{malformed.what()};
    }
}

Result<Event> read_event(const Record& record, const HiveId& hive) {
    return read_event(compact_form(record), hive, record.node);
}

bool is_authentic(const Event& event) {
    return !event.signature || is_signed_by(event.key.value(), event.text, *event.signature);
}

std::string compact_form(const Record& record) {
    if (!record.signature) {
        return record.text;
    }
    const std::string_view raw = record.signature->raw();
    return fmt::format(R"({},"signature":["{}","{}"]}})",
                       std::string_view{record.text}.substr(0, record.text.size() - 1),
                       to_base64(raw.substr(0, signature_half)),
                       to_base64(raw.substr(signature_half)));
}

std::string write_report(const Report& report) {
    return canonical(write_statement(Sync{report}));
}

std::optional<Report> read_report(std::string_view text) {
    try {
        return std::get<Sync>(read_content(Field::parse(text))).report;
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

std::vector<Part> split_into_parts(std::string_view compact) {
    const Hash whole = hash(compact);
    const int count = static_cast<int>((compact.size() - 1) / limits::part_bytes + 1);
    std::vector<Part> parts;
    for (int number = 1; number <= count; ++number) {
        const auto data = compact.substr((number - 1) * limits::part_bytes, limits::part_bytes);
        parts.push_back({whole, number, count, std::string{data}});
    }
    return parts;
}

}  // namespace chesshive::hive
