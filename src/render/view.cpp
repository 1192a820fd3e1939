#include "render/view.hpp"

#include <utility>

namespace chesshive::render {

View::View() = default;
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

// Most views have a handful of values, and no table is as quick for those as looking at each.
const View* View::find(std::string_view name) const {
    if (kind_ != Kind::Named || name.empty()) {
        return nullptr;
    }
    for (const View& item : items_) {
        if (item.name_.size() == name.size() && item.name_.back() == name.back() &&
            item.name_ == name) {
            return &item;
        }
    }
    return nullptr;
}

View& View::reset(std::string_view name, Kind kind) {
    constexpr std::size_t usual_values = 10;
    items_.reserve(usual_values);
    const View* const known = find(name);
    View& value = known != nullptr ? items_[known - items_.data()] = View{} : items_.emplace_back();
    value.kind_ = kind;
    value.name_.append(name);
    return value;
}

View&& View::set(std::string_view name, std::string_view text) {
    reset(name, Kind::Text).text_.append(text);
    return std::move(*this);
}

View&& View::set(std::string_view name, View view) {
    reset(name, Kind::Named).items_ = std::move(view.items_);
    return std::move(*this);
}

View&& View::set(std::string_view name, std::vector<View> list) {
    reset(name, Kind::List).items_ = std::move(list);
    return std::move(*this);
}

}  // namespace chesshive::render
