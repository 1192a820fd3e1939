// The named values that a template is filled with.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chesshive::render {

// Each value is a view too: a text, a list, or more named values.
class View {
public:
    View();
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    // An empty text, like an empty list, counts as false. Each returns the view, for chaining.
    View&& set(std::string_view name, std::string_view text);
    View&& set(std::string_view name, View view);
    View&& set(std::string_view name, std::vector<View> list);

    template <std::integral Number>
    View&& set(std::string_view name, Number number) {
        if constexpr (std::same_as<Number, bool>) {
            return set(name, number ? "true" : "");
        } else {
            return set(name, std::to_string(number));
        }
    }

    // Null if no value has that name.
    const View* find(std::string_view name) const;
    bool is_true() const { return kind_ == Kind::Named || !text_.empty() || !items_.empty(); }
    bool is_list() const { return kind_ == Kind::List; }
    const std::string& text() const { return text_; }
    const std::vector<View>& items() const { return items_; }

private:
    enum class Kind { Named, Text, List };

    View& reset(std::string_view name, Kind kind);

    Kind kind_ = Kind::Named;
    std::uint32_t mark_ = 0;   // of its own name
    std::uint64_t marks_ = 0;  // a bit for that of each named value
    std::string name_;
    std::string text_;
    std::vector<View> items_;
};

template <class Items, class MakeView>
std::vector<View> views_of(const Items& items, MakeView make_view) {
    std::vector<View> views;
    views.reserve(items.size());
    for (const auto& item : items) {
        views.push_back(make_view(item));
    }
    return views;
}

}  // namespace chesshive::render
