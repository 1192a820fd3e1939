#include "site/openings.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "engine/pgn.hpp"

namespace chesshive::site {
namespace {

// Beyond the longest line of any ECO file.
constexpr std::size_t deepest = 50;

// A line for each: its position's key, a space and its name.
std::string list_openings(const Path& file) {
    std::string list;
    const std::string text = exists(file) ? read_file(file) : "";
    chess::PgnReader reader{text};
    while (const auto entry = reader.next()) {
        if (!*entry || (*entry)->moves.empty()) {
            continue;
        }
        const chess::PgnGame& line = **entry;
        auto position = line.start;
        for (const auto& each : line.moves) {
            position = position.after(each.move);
        }
        const auto variation = line.tag("Variation");
        list += tidy(fmt::format("{} {} {}{}{}", position.key(), line.tag("ECO"),
                                 line.tag("Opening"), variation.empty() ? "" : ": ", variation));
        list += '\n';
    }
    return list;
}

}  // namespace

void Openings::read() {
    // Another version may work out its keys otherwise.
    const auto key = fmt::format("{} {}", edition(), chess::Position::initial().key());
    auto list = store_.openings(key);
    if (!list) {
        store_.keep_openings(key, list.emplace(list_openings(file_)));
    }
    names_.emplace();
    for (const auto line : split(*list, '\n')) {
        const auto [position, name] = cut(line, ' ');
        names_->try_emplace(parse_number<std::uint64_t>(position).value_or(0), name);
    }
}

std::string Openings::name_of(const chess::Game& game) {
    for (auto ply = std::min(game.moves().size(), deepest); ply > 0; --ply) {
        if (!names_) {
            read();
        }
        if (const auto found = names_->find(game.position_before(ply).key());
            found != names_->end()) {
            return found->second;
        }
    }
    return "";
}

void Openings::read_ideas() {
    const std::string text = templates_.file("openings.txt");
    for (const auto line : split(without_byte_order_mark(text), '\n')) {
        const auto [names, idea] = cut(line, '=');
        if (!line.starts_with('#') && !idea.empty()) {
            for (const auto name : split(names, '|')) {
                ideas_[ascii_lower(trim(name))] = trim(idea);
            }
        }
    }
}

std::string_view Openings::idea_of(std::string_view name) {
    if (ideas_.empty() && !name.empty()) {
        read_ideas();
    }
    const bool has_code = name.size() > 3 && is_digit(name[1]) && is_digit(name[2]);
    const std::string family = ascii_lower(has_code ? cut(name, ' ').second : name);
    const auto found =
        std::find_if(ideas_.lower_bound(family), ideas_.end(),
                     [&](const auto& each) { return family.starts_with(each.first); });
    return found == ideas_.end() ? std::string_view{} : found->second;
}

std::string Openings::edition() const {
    std::error_code absent;
    return fmt::format("{} {}", file_.string(),
                       last_write_time(file_, absent).time_since_epoch().count());
}

}  // namespace chesshive::site
