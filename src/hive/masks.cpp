#include "hive/masks.hpp"

#include "base/text.hpp"

namespace chesshive::hive {
namespace {

std::string stand_in_for(const std::string& name) {
    return "Player " + to_hex(hash(fold_case_and_spacing(name)).raw().substr(0, 2));
}

bool is_within_a_word(std::string_view text, std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

}  // namespace

void Masks::add(const Player& player) {
    masked_.emplace(player.address.boss(), fold_case_and_spacing(player.name));
}

bool Masks::covers(const Player& player) const {
    if (masked_.empty()) {
        return false;
    }
    const std::string folded = fold_case_and_spacing(player.name);
    return masked_.contains({{}, folded}) || masked_.contains({player.address.boss(), folded});
}

std::string Masks::name_of(const Player& player) const {
    return covers(player) ? stand_in_for(player.name) : player.name;
}

bool Masks::is_stand_in(const std::string& name) const {
    return std::ranges::any_of(masked_, [&](const auto& each) {
        return equal_ignoring_case(stand_in_for(each.second), name);
    });
}

Line Masks::applied_to(Line line) const {
    for (auto& ply : line.plies) {
        ply.byline.player.name = name_of(ply.byline.player);
    }
    for (auto& seat : line.seats) {
        seat.player.name = name_of(seat.player);
    }
    return line;
}

// A mention may have any letter case, and so any length. It lies between two edges of words.
std::string Masks::applied_to(std::string prose) const {
    const std::string folded = masked_.empty() ? "" : fold_case_and_spacing(prose);
    for (const auto& [address, name] : masked_) {
        if (folded.find(name) == std::string::npos) {
            continue;
        }
        for (std::size_t start = 0; start < prose.size(); ++start) {
            const bool may_start = prose[start] != ' ' && !is_within_a_word(prose, start - 1);
            for (std::size_t end = start + 1;
                 may_start && end <= std::min(prose.size(), start + 2 * name.size()); ++end) {
                if (!is_within_a_word(prose, end) &&
                    fold_case_and_spacing(prose.substr(start, end - start)) == name) {
                    const std::string stand_in = stand_in_for(name);
                    prose.replace(start, end - start, stand_in);
                    start += stand_in.size() - 1;
                    break;
                }
            }
        }
    }
    return prose;
}

std::string Masks::edition() const {
    std::string all;
    for (const auto& [address, name] : masked_) {
        all += address.text() + ' ' + name + '\n';
    }
    return hash(all).text();
}

}  // namespace chesshive::hive
