// Makes the objects and lists that JSON and templates are filled with.
#pragma once

#include <nlohmann/json.hpp>

#include "render/templates.hpp"

namespace chesshive::render {

// Where several have a field, the last one's counts. Any may be null.
inline Json merged(Json object, Json more, Json yet_more = {}) {
    for (Json* const each : {&more, &yet_more}) {
        for (const auto& field : each->items()) {
            object[field.key()] = std::move(field.value());
        }
    }
    return object;
}

template <class Items, class MakeJson>
Json json_list(const Items& items, MakeJson make_json) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(make_json(item));
    }
    return list;
}

}  // namespace chesshive::render
