#include "hive/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "hive/fields.hpp"

namespace chesshive::hive {
namespace {

using simdjson::dom::element;
using Members = std::vector<std::pair<std::string_view, element>>;

Malformed too_deep() {
    return Malformed{fmt::format("JSON is nested more than {} deep", limits::json_depth)};
}

// In the order of their keys, each key once.
Members members_of(simdjson::dom::object object) {
    Members members;
    members.reserve(object.size());
    for (const auto [key, value] : object) {
        members.emplace_back(key, value);
    }
    // The parser keeps keys in the order in which it read them, so this is stable with no buffer.
    std::ranges::sort(members, {}, [](const auto& each) {
        return std::pair{each.first, each.first.data()};
    });
    const auto same_key = [](const auto& a, const auto& b) { return a.first == b.first; };
    members.erase(members.begin(), std::unique(members.rbegin(), members.rend(), same_key).base());
    return members;
}

void write_string(std::string_view text, std::string& out) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        out.append(1, '"').append(text) += '"';
    } else {
        out += canonical_string(text);
    }
}

void write_scalar(element value, std::string& out) {
    std::int64_t number = 0;
    if (value.is_string()) {
        write_string(value.get_string().value(), out);
    } else if (!value.is_number()) {
        out += value.is_null() ? "null" : value.get_bool().value() ? "true" : "false";
    } else if (value.get(number) == simdjson::SUCCESS && number >= -limits::json_integer &&
               number <= limits::json_integer) {
        out += fmt::format_int{number}.c_str();
    } else {
        throw Malformed{"a number is not an integer of at most 53 bits"};
    }
}

void write_value(element value, int depth, std::optional<std::string_view> without,
                 std::string& out) {
    if (!value.is_object() && !value.is_array()) {
        return write_scalar(value, out);
    }
    if (depth == 0) {
        throw too_deep();
    }
    out += value.is_object() ? '{' : '[';
    const char* comma = "";
    if (value.is_array()) {
        const simdjson::dom::array items = value.get_array();
        for (const auto item : items) {
            write_value(item, depth - 1, {}, out += std::exchange(comma, ","));
        }
    } else {
        for (const auto& [key, item] : members_of(value.get_object())) {
            if (key != without) {
                write_string(key, out += std::exchange(comma, ","));
                write_value(item, depth - 1, {}, out += ':');
            }
        }
    }
    out += value.is_object() ? '}' : ']';
}

}  // namespace

std::string canonical_string(std::string_view text) {
    return Json(text).dump(-1, ' ', true);
}

Field Field::parse(std::string_view text) {
    thread_local simdjson::dom::parser parser;
    text = without_byte_order_mark(text);
    element root;
    const auto error = parser.parse(text.data(), text.size()).get(root);
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc{};
    }
    if (error != simdjson::SUCCESS || !root.is_object()) {
        throw error == simdjson::DEPTH_ERROR ? too_deep()
                                             : Malformed{"the body is not one JSON object"};
    }
    return {root, "event"};
}

std::optional<element> Field::find(std::string_view name) const {
    std::optional<element> found;
    if (simdjson::dom::object object; value_.get(object) == simdjson::SUCCESS) {
        for (auto member = object.begin(); member != object.end(); ++member) {
            if (member.key_equals(name)) {
                found = member.value();
            }
        }
    }
    return found;
}

bool Field::has(std::string_view name) const {
    const auto found = find(name);
    return found && !found->is_null();
}

Field Field::operator[](const char* name) const {
    const auto found = find(name);
    if (!found) {
        throw Malformed{fmt::format("the field \"{}\" is missing", name)};
    }
    return {*found, name};
}

std::vector<Field> Field::items(std::size_t least, std::size_t most) const {
    simdjson::dom::array items;
    if (value_.get(items) != simdjson::SUCCESS || items.size() < least || items.size() > most) {
        refuse();
    }
    std::vector<Field> fields;
    fields.reserve(items.size());
    for (const auto item : items) {
        fields.emplace_back(item, name_);
    }
    return fields;
}

std::vector<std::pair<std::string_view, Field>> Field::members() const {
    if (!value_.is_object()) {
        refuse();
    }
    std::vector<std::pair<std::string_view, Field>> fields;
    for (const auto& [name, value] : members_of(value_.get_object())) {
        fields.emplace_back(name, Field{value, name_});
    }
    return fields;
}

std::string_view Field::text() const {
    if (!value_.is_string()) {
        refuse();
    }
    return value_.get_string().value();
}

std::int64_t Field::integer(std::int64_t least, std::int64_t greatest) const {
    std::int64_t number = 0;
    if (value_.get(number) != simdjson::SUCCESS || number < least || number > greatest) {
        refuse();
    }
    return number;
}

bool Field::boolean() const {
    if (!value_.is_bool()) {
        refuse();
    }
    return value_.get_bool().value();
}

std::string Field::canonical(int depth, std::optional<std::string_view> without) const {
    constexpr std::size_t usual_bytes = 500;
    std::string out;
    out.reserve(usual_bytes);
    write_value(value_, depth, without, out);
    return out;
}

void Field::refuse() const {
    throw Malformed{fmt::format("the field \"{}\" has a value that is not allowed", name_)};
}

}  // namespace chesshive::hive
