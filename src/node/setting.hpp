// A line of the config, and the ways to read its value.
#pragma once

#include <functional>
#include <vector>

#include "base/address.hpp"
#include "base/files.hpp"

namespace chesshive::node {

// Each way of reading it throws std::invalid_argument with what is wrong.
struct SettingValue {
    template <class Maybe>
    auto require(Maybe maybe, std::string_view expected) const {
        where(static_cast<bool>(maybe), expected);
        return *std::move(maybe);
    }

    std::string where(bool is_right, std::string_view expected) const;
    Path path() const;
    // Words, which may be quoted. No shell reads them.
    std::vector<std::string> command() const;
    std::string url() const;
    // A refusal never repeats it.
    std::string secret() const;
    int number(int least, int greatest) const;
    bool flag() const;
    std::string word(std::size_t longest, std::string_view expected) const;

    std::string text;
    const Path& home;
};

struct Setting {
    std::string_view key;
    std::function<void(const SettingValue&)> set;
    bool repeats = false;
};

// Something that `doctor` tells the sysop.
struct Finding {
    std::string fault;
    std::string remedy;
};

}  // namespace chesshive::node
