// The JSON fields of each event. Private to this folder, which keeps JSON out of all others.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "hive/event.hpp"

namespace chesshive::hive {

using Json = nlohmann::json;

// Thrown while an event is read, and made an Error before it leaves this folder.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A JSON value that knows its name, so that a refusal can say which field is wrong.
class Field {
public:
    Field(const Json& value, const char* name) : value_(&value), name_(name) {}

    // A field that is null counts as absent.
    bool has(const char* name) const;
    Field operator[](const char* name) const;
    std::vector<Field> items(std::size_t least = 0, std::size_t most = SIZE_MAX) const;
    std::vector<std::pair<std::string, Field>> members() const;

    const Json& json() const { return *value_; }
    const std::string& text() const;
    std::int64_t integer(std::int64_t least, std::int64_t greatest) const;
    bool boolean() const;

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
    const Json* value_;
    const char* name_;
};

// Sorted keys, no white space, ASCII only: the bytes that are signed and hashed.
std::string canonical(const Json& value);

Content read_content(const Field& event);
Json write_statement(const Statement& statement);

}  // namespace chesshive::hive
