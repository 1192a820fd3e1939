// JSON as it is read from the wire. Private to this folder.
#pragma once

#include <simdjson.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace chesshive::hive {

// Thrown while an event is read, and made an Error before it leaves this folder.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A string as the canonical bytes have it, with its quotes.
std::string canonical_string(std::string_view text);

// A JSON value that knows its name, so that a refusal can say which field is wrong.
class Field {
public:
    Field(simdjson::dom::element value, const char* name) : value_(value), name_(name) {}

    // The object that the text spells. It lasts until this thread parses another.
    static Field parse(std::string_view text);

    // A field that is null counts as absent, and of a repeated one the last counts.
    bool has(std::string_view name) const;
    Field operator[](const char* name) const;
    std::vector<Field> items(std::size_t least = 0, std::size_t most = SIZE_MAX) const;
    std::vector<std::pair<std::string_view, Field>> members() const;

    std::string_view text() const;
    std::int64_t integer(std::int64_t least, std::int64_t greatest) const;
    bool boolean() const;

    // The bytes that are signed and hashed. It refuses a value that has no one such form, or that
    // is nested deeper than this. One of the object's own keys may be left out.
    std::string canonical(int depth, std::optional<std::string_view> without = {}) const;

    template <class Value>
    Value parsed() const {
        return require(Value::parse(text()));
    }

    template <class Maybe>
    auto require(Maybe maybe) const {
        if (!maybe) {
            refuse();
        }
        return *std::move(maybe);
    }

    [[noreturn]] void refuse() const;

private:
    std::optional<simdjson::dom::element> find(std::string_view name) const;

    simdjson::dom::element value_;
    const char* name_;
};

}  // namespace chesshive::hive
