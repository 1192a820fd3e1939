#include "render/flat_json.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace chesshive::render {

void FlatJsonList::add(Texts fields) {
    using namespace std::string_view_literals;
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    const auto put = [&](auto... pieces) { (items_.append(pieces), ...); };
    auto opening = items_.size() == 0 ? "{\""sv : ",{\""sv;
    for (const auto& [name, text] : fields) {
        put(std::exchange(opening, ",\""sv), name);
        std::ranges::all_of(text, is_plain) ? put("\":\""sv, text, "\""sv)
                                            : put("\":"sv, trim(json_text(text)));
    }
    items_.push_back('}');
}

std::string FlatJsonList::text_within(const Json& whole, std::string_view name) const {
    std::string text = json_text(whole);
    const std::string empty = '"' + std::string{name} + "\":[]";
    return text.insert(text.rfind(empty) + empty.size() - 1, items_.data(), items_.size());
}

}  // namespace chesshive::render
