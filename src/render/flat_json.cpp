#include "render/flat_json.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace chesshive::render {

void FlatJsonList::add(std::initializer_list<std::pair<const char*, std::string_view>> fields) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    items_ += items_.empty() ? "{" : ",{";
    for (const auto& [name, text] : fields) {
        items_.append(items_.back() == '{' ? "\"" : ",\"").append(name).append("\":");
        if (std::ranges::all_of(text, is_plain)) {
            (items_ += '"').append(text) += '"';
        } else {
            items_ += trim(json_text(text));
        }
    }
    items_ += '}';
}

std::string FlatJsonList::text_within(const Json& whole, std::string_view name) const {
    std::string text = json_text(whole);
    const std::string empty = '"' + std::string{name} + "\":[]";
    return text.insert(text.rfind(empty) + empty.size() - 1, items_);
}

}  // namespace chesshive::render
