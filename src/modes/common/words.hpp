// Values as words with no space in them, of which entries are made.
#pragma once

#include "base/text.hpp"
#include "hive/types.hpp"

namespace chesshive::modes {

// The player's address, the node, the Unix time and the name, with commas between. In the name a
// space is %20 and a per cent sign %25. A byline with no name is "-".
std::string word_for(const Byline& byline);
std::string word_for(Time time);

// The number that orders an entry after the last. It follows the clock, so that a node whose backup
// has been restored repeats none.
std::int64_t order_after(std::int64_t last, Time now);

// The first 16 characters of a text's SHA-256, in base64url.
std::string digest_of(std::string_view text);

// Takes the words of a text in turn. Once one is missing or wrong, it is false.
class Words {
public:
    explicit Words(std::string_view text) : words_(words(text)) {}

    explicit operator bool() const { return is_good_; }
    bool has_more() const { return is_good_ && next_ < words_.size(); }

    std::string_view word();
    // From 0 up.
    std::int64_t number(std::int64_t greatest = hive::limits::json_integer);
    Time time() { return Time{Duration{number(hive::limits::unix_time)}}; }
    Byline byline();

    template <class Value>
    Value require(std::optional<Value> value) {
        is_good_ = is_good_ && value;
        return std::move(value).value_or(Value{});
    }

private:
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
    bool is_good_ = true;
};

}  // namespace chesshive::modes
