#include "tosser/control_lines.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace chesshive::ftn {
namespace {

constexpr char kludge_mark = '\x01';
constexpr std::string_view area_tag = "AREA:";
constexpr std::string_view seen_by_tag = "SEEN-BY:";
constexpr std::string_view path_tag = "PATH:";
constexpr std::string_view origin_tag = "* Origin:";
constexpr std::size_t usual_lines = 32;

// A line ends in CR. LF is dropped beside one, and ends a line where it stands alone.
std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    lines.reserve(usual_lines);
    for (bool is_last = false; !is_last;) {
        auto [line, rest] = cut(text, '\r');
        is_last = line.size() == text.size();
        text = rest;
        line.remove_prefix(line.starts_with('\n') ? 1 : 0);
        while (line.find('\n') != std::string_view::npos) {
            lines.push_back(cut(line, '\n').first);
            line = cut(line, '\n').second;
        }
        lines.push_back(line);
    }
    return lines;
}

std::string_view unmarked(std::string_view line) {
    return line.substr(line.starts_with(kludge_mark) ? 1 : 0);
}

bool is_tear(std::string_view line) {
    return line == "---" || line.starts_with("--- ");
}

bool is_origin(std::string_view line) {
    return trim(line).starts_with(origin_tag);
}

}  // namespace

MessageParts::MessageParts(std::string_view text) {
    const auto lines = lines_of(text);
    for (auto* const some : {&kludges, &body, &carried}) {
        some->reserve(std::min(lines.size(), usual_lines));
    }
    std::size_t tail = lines.size();
    while (tail > 0 && (trim(lines[tail - 1]).empty() || lines[tail - 1].front() == kludge_mark ||
                        lines[tail - 1].starts_with(seen_by_tag))) {
        --tail;
    }
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto line = lines[index];
        const auto bare = unmarked(line);
        if (index == 0 && bare.starts_with(area_tag)) {
            area = trim(bare.substr(area_tag.size()));
        } else if (index >= tail && bare.starts_with(seen_by_tag)) {
            seen_by.push_back(bare.substr(seen_by_tag.size()));
            continue;
        } else if (index >= tail && bare.starts_with(path_tag)) {
            path.push_back(bare.substr(path_tag.size()));
            continue;
        } else if (line.starts_with(kludge_mark)) {
            kludges.push_back(bare);
        } else if (index < tail) {
            body.push_back(line);
        } else {
            continue;
        }
        carried.push_back(line);
    }

    const auto drop_blank_end = [&] {
        while (!body.empty() && trim(body.back()).empty()) {
            body.pop_back();
        }
    };
    if (const auto last = std::find_if(body.rbegin(), body.rend(), is_origin);
        last != body.rend()) {
        origin = *last;
        body.resize(body.size() - (last == body.rbegin() ? 1 : 0));
    }
    drop_blank_end();
    body.resize(body.size() - (!body.empty() && is_tear(body.back()) ? 1 : 0));
    drop_blank_end();
}

std::optional<std::string_view> MessageParts::kludge(std::string_view tag) const {
    for (const auto line : kludges) {
        if (line.starts_with(tag) &&
            (line.size() == tag.size() || line[tag.size()] == ':' || line[tag.size()] == ' ')) {
            return trim(line.substr(std::min(line.size(), tag.size() + 1)));
        }
    }
    return std::nullopt;
}

bool is_control_line(std::string_view line) {
    const std::string start = ascii_upper(line.substr(0, seen_by_tag.size()));
    return line.starts_with(kludge_mark) || start.starts_with(area_tag) ||
           start.starts_with("SEEN-BY") || line.starts_with("---") || is_origin(line);
}

}  // namespace chesshive::ftn
