#include "modes/common/words.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"

namespace chesshive::modes {
namespace {

std::string with_each_replaced(std::string text, std::string_view old, std::string_view by) {
    for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + by.size())) {
        text.replace(at, old.size(), by);
    }
    return text;
}

std::optional<std::int64_t> number_in(std::string_view word, std::int64_t greatest) {
    const auto number = parse_number<std::uint64_t>(word);
    return number && *number <= static_cast<std::uint64_t>(greatest)
               ? std::optional{static_cast<std::int64_t>(*number)}
               : std::nullopt;
}

}  // namespace

std::string word_for(const Byline& byline) {
    const auto& [player, node, time] = byline;
    if (player.name.empty()) {
        return "-";
    }
    return fmt::format("{},{},{},{}", player.address.text(), node.text(), word_for(time),
                       with_each_replaced(with_each_replaced(player.name, "%", "%25"), " ", "%20"));
}

std::string word_for(Time time) {
    return std::to_string(std::max(time, Time{}).time_since_epoch().count());
}

std::int64_t order_after(std::int64_t last, Time now) {
    return std::max<std::int64_t>(last + 1, now.time_since_epoch().count());
}

std::string digest_of(std::string_view text) {
    return hive::hash(text).text().substr(0, 16);
}

std::string_view Words::word() {
    return require(has_more() ? std::optional{words_[next_++]} : std::nullopt);
}

std::int64_t Words::number(std::int64_t greatest) {
    return require(number_in(word(), greatest));
}

Byline Words::byline() {
    std::string_view rest = word();
    if (rest == "-") {
        return {};
    }
    const auto field = [&rest] {
        const auto [first, others] = cut(rest, ',');
        rest = others;
        return first;
    };
    Byline read;
    read.player.address = require(Address::parse(field()));
    read.node = require(Address::parse(field()));
    read.time = Time{Duration{require(number_in(field(), hive::limits::unix_time))}};
    const std::string name =
        tidy(with_each_replaced(with_each_replaced(std::string{rest}, "%20", " "), "%25", "%"));
    const bool is_name = !name.empty() && name.size() <= hive::limits::name_bytes;
    read.player.name = require(is_name ? std::optional{name} : std::nullopt);
    return read;
}

}  // namespace chesshive::modes
