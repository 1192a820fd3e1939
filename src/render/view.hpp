// Builds the JSON that a template is filled with, by chained calls.
#pragma once

#include <nlohmann/json.hpp>

namespace chesshive::render {

using Json = nlohmann::ordered_json;

class View {
public:
    View() = default;
    explicit View(Json object) : object_(std::move(object)) {}
    operator const Json&() const { return object_; }

    View&& set(std::string_view name, Json value) {
        object_[std::string{name}] = std::move(value);
        return std::move(*this);
    }
    View&& set(std::string_view name, View view) { return set(name, std::move(view.object_)); }
    View&& set(std::string_view name, std::vector<View> views) {
        Json list = Json::array();
        for (auto& view : views) {
            list.push_back(std::move(view.object_));
        }
        return set(name, std::move(list));
    }

private:
    Json object_ = Json::object();
};

using Rows = std::vector<View>;

template <class Items, class MakeView>
std::vector<View> views_of(const Items& items, MakeView make_view) {
    std::vector<View> views;
    views.reserve(items.size());
    for (const auto& item : items) {
        views.push_back(make_view(item));
    }
    return views;
}

template <class Items, class MakeView>
Rows rows_of(const Items& items, MakeView make_view) {
    return views_of(items, make_view);
}

}  // namespace chesshive::render
