// Makes the objects and lists that JSON and templates are filled with.
#pragma once

#include <nlohmann/json.hpp>

#include "render/templates.hpp"

namespace chesshive::render {

struct JsonField {
    std::string_view name;
    mutable Json value;
};

// For an object that is large, or is made for each ply or square. The library's own braces make an
// array of each field first, which takes several times as long. The names must differ.
inline Json json_object(std::initializer_list<JsonField> fields) {
    Json object = Json::object();
    auto& members = object.get_ref<Json::object_t&>();
    members.reserve(fields.size());
    for (const auto& field : fields) {
        members.emplace_back(field.name, std::move(field.value));
    }
    return object;
}

// Where several have a field, the last one's counts. Any may be null. An object that outgrows
// its space copies all its members, so they are moved to one that has enough, with some to spare.
inline Json merged(Json object, Json more, Json yet_more = {}) {
    Json all = Json::object();
    all.get_ref<Json::object_t&>().reserve(2 * (object.size() + more.size() + yet_more.size()));
    for (Json* const each : {&object, &more, &yet_more}) {
        for (const auto& field : each->items()) {
            all[field.key()] = std::move(field.value());
        }
    }
    return all;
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
