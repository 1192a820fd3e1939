#include "render/view.hpp"

#include <utility>

namespace chesshive::render {

View::View() = default;
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

View& View::reset(Name name, Kind kind) {
    constexpr std::size_t usual_values = 10;
    items_.reserve(usual_values);
    const View* const known = find(name);
    View& value = known != nullptr ? items_[known - items_.data()] = View{} : items_.emplace_back();
    value.kind_ = kind;
    value.name_ = name;
    marks_ |= name.mark();
    return value;
}

View&& View::set(Name name, std::string_view text) {
    reset(name, Kind::Text).text_.append(text);
    return std::move(*this);
}

View&& View::set(Name name, View view) {
    View& value = reset(name, Kind::Named);
    value.items_ = std::move(view.items_);
    value.marks_ = view.marks_;
    return std::move(*this);
}

View&& View::set(Name name, std::vector<View> list) {
    reset(name, Kind::List).items_ = std::move(list);
    return std::move(*this);
}

View&& View::set(Name name, Rows rows) {
    reset(name, Kind::List).rows_ =
        rows.count > 0 ? std::make_unique<Rows>(std::move(rows)) : nullptr;
    return std::move(*this);
}

}  // namespace chesshive::render
