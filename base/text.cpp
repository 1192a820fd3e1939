#include "base/text.hpp"

#include <algorithm>

namespace chesshive {

std::string ascii_lower(std::string_view text) {
    std::string result{text};
    std::transform(result.begin(), result.end(), result.begin(),
                   [](char c) { return ascii_lower(c); });
    return result;
}

std::string ascii_upper(std::string_view text) {
    std::string result{text};
    std::transform(result.begin(), result.end(), result.begin(),
                   [](char c) { return ascii_upper(c); });
    return result;
}

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return ascii_lower(x) == ascii_lower(y); });
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::pair<std::string_view, std::string_view> cut(std::string_view text, char separator) {
    const auto at = text.find(separator);
    if (at == std::string_view::npos) {
        return {text, {}};
    }
    return {text.substr(0, at), text.substr(at + 1)};
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        pieces.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::vector<std::string_view> words(std::string_view text) {
    std::vector<std::string_view> pieces;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        const auto length = std::find_if(text.begin(), text.end(), is_space) - text.begin();
        pieces.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string result;
    for (const auto& piece : pieces) {
        result += &piece == pieces.data() ? "" : separator;
        result += piece;
    }
    return result;
}

namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost.back().back();
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
    std::string text = std::to_string(count) + ' ' + std::string{noun};
    if (count == 1) {
        return text;
    }
    return text.ends_with("ly") || text.ends_with("ry") ? text.replace(text.size() - 1, 1, "ies")
                                                        : text + 's';
}

std::pair<std::string_view, std::size_t> nearest(std::string_view word,
                                                 const std::vector<std::string_view>& known) {
    constexpr std::size_t longest_word = 64;
    const std::string typed = ascii_lower(word.substr(0, longest_word));
    std::pair<std::string_view, std::size_t> best{"", std::string_view::npos};
    for (const auto each : known) {
        if (const auto distance = edit_distance(typed, ascii_lower(each)); distance < best.second) {
            best = {each, distance};
        }
    }
    return best;
}

}  // namespace chesshive
