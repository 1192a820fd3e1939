#include "hive/charter.hpp"

#include <algorithm>

namespace chesshive::hive {

bool Rules::is_on(std::string_view mode) const {
    return !lacks(mode) && mode_setting(mode, 1) != 0;
}

bool Rules::lacks(std::string_view mode) const {
    constexpr std::array original{"vote_games", "team_games", "draws",
                                  "chat",       "puzzles",    "analysis"};
    return !modes.contains(mode) && std::ranges::count(original, mode) == 0;
}

int Rules::mode_setting(std::string_view name, int otherwise) const {
    const auto found = modes.find(name);
    return found == modes.end() ? otherwise : found->second;
}

int Rules::moves_per_day(int active_games) const {
    return std::max(min_moves_per_day, active_games / moves_per_day_divisor);
}

Duration Rules::free_wait() const {
    return std::chrono::hours{mode_setting(free_wait_name, 24)};
}

bool Rules::is_free_after(Duration waited) const {
    return free_wait() > Duration{0} && std::chrono::abs(waited) >= free_wait();
}

int Rules::boards_for(int players) const {
    constexpr int players_per_board = 4;
    const int wanted = (players + players_per_board / 2) / players_per_board;
    return std::max(min_active_games, std::min(wanted, max_active_games));
}

const Member* Charter::member(Address address) const {
    const auto found = std::ranges::lower_bound(members, address, {}, &Member::address);
    return found != members.end() && found->address == address ? &*found : nullptr;
}

bool Charter::counts(Address node, const std::optional<PublicKey>& key) const {
    const Member* const listed = member(node);
    if (listed == nullptr) {
        return false;
    }
    return listed->key == key || (key && std::ranges::count(listed->earlier_keys, *key) > 0);
}

int Charter::members_with_keys() const {
    return static_cast<int>(
        std::ranges::count_if(members, [](const Member& each) { return each.key.has_value(); }));
}

void Charter::admit(Address address, const std::optional<PublicKey>& key) {
    auto place = std::ranges::lower_bound(members, address, {}, &Member::address);
    if (place == members.end() || place->address != address) {
        place = members.insert(place, Member{address});
    }
    if (place->key) {
        place->earlier_keys.push_back(*place->key);
    }
    std::erase(place->earlier_keys, key);
    place->key = key;
}

void Charter::expel(Address address) {
    std::erase_if(members, [&](const Member& each) { return each.address == address; });
}

}  // namespace chesshive::hive
