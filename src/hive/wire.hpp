// Events to message bodies and back: canonical bytes, signatures, short lines and parts.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "hive/event.hpp"

namespace chesshive::hive {

// Who signs, and when.
struct Author {
    HiveId hive;
    Address node;
    const SigningKey& key;
    Time time;
    std::optional<Nonce> nonce;
    std::uint32_t sequence = 0;  // makes each body differ, as some tossers drop a repeated one
};

Event sign(const Statement& statement, const Author& author);

constexpr std::string_view of_another_hive = "the event belongs to another hive";

// Reads a body, or an event relayed in one. `origin` is the address in the message's origin line,
// without which a plain move is refused. The signature is not checked here: see is_authentic.
Result<Event> read_event(std::string_view body, const HiveId& hive,
                         std::optional<Address> origin = std::nullopt);

Result<Event> read_event(const Record& record, const HiveId& hive);

// Whether the event is signed by the key that it names. A plain move names none, and passes.
bool is_authentic(const Event& event);

// The event on one line, with its signature.
std::string compact_form(const Record& record);

// The compact form in short lines, each ended by '\n'. It may be too long for a body.
std::string lay_out(std::string_view compact);

std::vector<Part> split_into_parts(std::string_view compact);

// A report by itself, as a node keeps it.
std::string write_report(const Report& report);
std::optional<Report> read_report(std::string_view text);

// The subject of the message that carries a statement.
std::string subject(const Statement& statement, Address node);

}  // namespace chesshive::hive
