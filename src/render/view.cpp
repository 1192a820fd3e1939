#include "render/view.hpp"

#include <utility>

namespace chesshive::render {
namespace {

// A hash of six bits, by which most names are told apart unread.
std::uint32_t mark_of(std::string_view name) {
    return name.empty() ? 0 : (name.size() * 11 + name.front() * 3 + name.back()) % 64;
}

}  // namespace

View::View() = default;
View::View(View&& other) noexcept = default;
View& View::operator=(View&& other) noexcept = default;
View::~View() = default;

// Most views have a handful of values, and no table is as quick for those as looking at each.
const View* View::find(std::string_view name) const {
    const auto mark = mark_of(name);
    if ((marks_ >> mark & 1) == 0) {
        return nullptr;
    }
    for (const View& item : items_) {
        if (item.mark_ == mark && item.name_ == name) {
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
    value.mark_ = mark_of(name);
    marks_ |= std::uint64_t{1} << value.mark_;
    return value;
}

View&& View::set(std::string_view name, std::string_view text) {
    reset(name, Kind::Text).text_.append(text);
    return std::move(*this);
}

View&& View::set(std::string_view name, View view) {
    View& value = reset(name, Kind::Named);
    value.items_ = std::move(view.items_);
    value.marks_ = view.marks_;
    return std::move(*this);
}

View&& View::set(std::string_view name, std::vector<View> list) {
    reset(name, Kind::List).items_ = std::move(list);
    return std::move(*this);
}

}  // namespace chesshive::render
