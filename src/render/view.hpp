// The named values that a template is filled with.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace chesshive::render {

// A value's name, as its FNV-1a hash, since a page looks up thousands.
class Name {
public:
    constexpr Name(std::string_view text) {
        for (const char c : text) {
            hash_ = (hash_ ^ static_cast<unsigned char>(c)) * 0x100000001B3;
        }
    }
    constexpr Name(const char* text) : Name(std::string_view{text}) {}
    Name(const std::string& text) : Name(std::string_view{text}) {}

    // One bit of 64, by which most names are known to be absent.
    std::uint64_t mark() const { return std::uint64_t{1} << hash_ % 64; }
    bool operator==(const Name&) const = default;

private:
    std::uint64_t hash_ = 0xCBF29CE484222325;
};

class View;

// A list whose items are made as they are shown, one at a time, on the thread that fills the
// template. For a long one that is far quicker than keeping them all.
struct Rows {
    std::size_t count = 0;
    std::function<View(std::size_t index)> make;
};

// Each value is a view too: a text, a list, or more named values.
class View {
public:
    View();
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    // An empty text, like an empty list, counts as false. Each returns the view, for chaining.
    View&& set(Name name, std::string_view text);
    View&& set(Name name, View view);
    View&& set(Name name, std::vector<View> list);
    View&& set(Name name, Rows rows);

    template <std::integral Number>
    View&& set(Name name, Number number) {
        if constexpr (std::same_as<Number, bool>) {
            return set(name, number ? "true" : "");
        } else {
            return set(name, std::to_string(number));
        }
    }

    // Null if no value has that name. Most views have a handful, so no table would be quicker.
    const View* find(Name name) const {
        if ((marks_ & name.mark()) != 0) {
            for (const View& item : items_) {
                if (item.name_ == name) {
                    return &item;
                }
            }
        }
        return nullptr;
    }

    bool is_true() const {
        return kind_ == Kind::Named || !text_.empty() || !items_.empty() || rows_;
    }
    const std::string& text() const { return text_; }

    // Visits the items of a list, or else this view alone.
    template <class Visit>
    void for_each(Visit visit) const {
        if (kind_ != Kind::List) {
            return visit(*this);
        }
        for (const View& item : items_) {
            visit(item);
        }
        for (std::size_t index = 0; rows_ && index < rows_->count; ++index) {
            visit(rows_->make(index));
        }
    }

private:
    enum class Kind { Named, Text, List };

    View& reset(Name name, Kind kind);

    Kind kind_ = Kind::Named;
    Name name_{""};
    std::uint64_t marks_ = 0;  // those of its named values
    std::string text_;
    std::vector<View> items_;
    std::unique_ptr<Rows> rows_;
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

// It keeps the items. Whatever else `make_view` uses must last as long as the view.
template <class Items, class MakeView>
Rows rows_of(Items items, MakeView make_view) {
    const std::size_t count = items.size();
    return {count, [items = std::move(items), make_view](std::size_t index) {
                return make_view(items[index]);
            }};
}

}  // namespace chesshive::render
