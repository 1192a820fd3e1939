// Every text that a player reads comes from a Mustache template, which a sysop may override.
#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace chesshive::render {

// The named values that a template is filled with.
class View {
public:
    View();
    View(View&& other) noexcept;
    View& operator=(View&& other) noexcept;
    ~View();

    // An empty text, like an empty list, counts as false. Each returns the view, for chaining.
    View&& set(const std::string& name, std::string_view text);
    View&& set(const std::string& name, View view);
    View&& set(const std::string& name, std::vector<View> list);

    template <std::integral Number>
    View&& set(const std::string& name, Number number) {
        if constexpr (std::same_as<Number, bool>) {
            return set(name, number ? "true" : "");
        } else {
            return set(name, std::to_string(number));
        }
    }

private:
    friend class Templates;
    struct Data;

    std::unique_ptr<Data> data_;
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

// Nothing is read or parsed until it is needed. A broken override is a Failure that names it.
class Templates {
public:
    // A file in the folder overrides the built-in one of its name; phrases.txt does so key by key.
    explicit Templates(Path overrides = {});
    ~Templates();

    const Path& overrides() const { return overrides_; }

    // Values are escaped in a file that ends in .html, .svg or .xml.
    std::string render(const std::string& name, const View& view);

    // One line of phrases.txt, or of a mode's file in phrases/, as plain text.
    std::string phrase(const std::string& key, const View& view = {});

    std::string file(const std::string& name) const;
    std::vector<std::string> files_in(const std::string& folder) const;

    // Changes whenever a template does.
    std::string edition() const;

private:
    struct Cache;

    Path overrides_;
    std::unique_ptr<Cache> cache_;
};

}  // namespace chesshive::render
