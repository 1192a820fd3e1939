#include "modes/duels/players.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "commands/opponents.hpp"
#include "modes/duels/bbses.hpp"
#include "modes/duels/invitations.hpp"
#include "modes/duels/ratings.hpp"
#include "node/games/entries.hpp"
#include "node/local_time.hpp"
#include "node/players/people.hpp"
#include "render/json.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr std::size_t players_in_words = 50;
constexpr std::size_t nearest_given = 5;

constexpr Reason several_fit{"players.several"};
constexpr Reason only_near{"players.near", Obstacle::Unknown};
constexpr Reason no_such_bbs{"players.no_bbs", Obstacle::Unknown};

struct KnownPlayer {
    Player player;
    Time last_seen;
};

using KnownPlayers = std::vector<KnownPlayer>;

KnownPlayers known_players(const ReadTransaction& state) {
    auto bylines = state.store.careers.latest_ranked_plies();
    std::ranges::move(state.store.entries.latest_bylines(), std::back_inserter(bylines));
    for (const auto* const each : state.modes()) {
        std::ranges::move(each->remembered(state), std::back_inserter(bylines));
    }
    std::ranges::stable_sort(bylines, std::greater{}, &Byline::time);
    KnownPlayers all;
    std::set<std::string> keys;
    for (const auto& [signed_as, node, time] : bylines) {
        const Player player = look_up(state, signed_as);
        if (signed_as.name != node::no_player && !state.masks().covers(player) &&
            keys.insert(player.key()).second) {
            const Time called = state.store.bookmarks.last_call(player.key()).value_or(time);
            all.push_back({player, std::min(std::max(time, called), state.now)});
        }
    }
    std::ranges::stable_sort(all, std::greater{}, &KnownPlayer::last_seen);
    return all;
}

std::map<Address, std::string> bbs_names(const ReadTransaction& state) {
    std::map<Address, std::string> names;
    for (const auto& member :
         state.charter() != nullptr ? state.charter()->members : std::vector<hive::Member>{}) {
        const auto [address, name] = bbs_of(state, member.address);
        names[address] = std::max(names[address], name);
    }
    return names;
}

bool has_each_word(std::string_view name, std::string_view typed) {
    return std::ranges::all_of(words(typed), std::bind_front(commands::has_word, name));
}

bool is_same_name(std::string_view one, std::string_view other) {
    return fold_case_and_spacing(one) == fold_case_and_spacing(other);
}

std::size_t slips_between(std::string_view one, std::string_view other) {
    return nearest(fold_case_and_spacing(one), {fold_case_and_spacing(other)}).second;
}

// Digits tell people apart, and are no slips.
bool is_a_slip_for(std::string_view typed, std::string_view name) {
    const auto digits_of = [](std::string_view text) {
        std::string digits;
        std::ranges::copy_if(text, std::back_inserter(digits), is_digit);
        return digits;
    };
    const std::size_t allowed = typed.size() >= 7 ? 2 : typed.size() >= 3 ? 1 : 0;
    const bool is_its_start =
        typed.size() >= 3 && fold_case_and_spacing(name).starts_with(fold_case_and_spacing(typed));
    return digits_of(typed) == digits_of(name) &&
           (is_its_start || slips_between(typed, name) <= allowed);
}

bool is_near(std::string_view typed, std::string_view name) {
    const auto fits_a_word = [&](std::string_view word) {
        return std::ranges::any_of(words(name), std::bind_front(is_a_slip_for, word));
    };
    // "Bob tomorrow"
    const auto [first, rest] = cut(typed, ' ');
    const bool has_prose_after = has_each_word(name, first) && rest == ascii_lower(rest) &&
                                 std::ranges::none_of(rest, is_digit);
    return has_prose_after || is_a_slip_for(typed, name) || has_each_word(typed, name) ||
           std::ranges::all_of(words(typed), fits_a_word);
}

template <class Fits>
KnownPlayers those(KnownPlayers all, Fits fits) {
    std::erase_if(all, [&](const KnownPlayer& each) { return !fits(each.player); });
    return all;
}

// As CHALLENGE takes them.
Facts nearest_of(const ReadTransaction& state, KnownPlayers some, std::string_view typed) {
    std::multimap<std::size_t, Player> by_slips;
    for (auto& each : some) {
        by_slips.emplace(slips_between(typed, each.player.name), std::move(each.player));
    }
    auto bbses = bbs_names(state);
    std::vector<std::string> names;
    for (auto each = by_slips.begin(); each != by_slips.end() && names.size() < nearest_given;
         ++each) {
        const auto& [name, address] = each->second;
        names.push_back(name + '@' + address.text() +
                        (bbses[address].empty() ? "" : " (" + bbses[address] + ')'));
    }
    return {{"name", std::string{typed}}, {"nearest", join(names, ", ")}};
}

// A member's BBS, or any from which somebody has played.
Result<Address, Refusal> find_bbs(const ReadTransaction& state, const KnownPlayers& all,
                                  const Player& named, std::string_view place) {
    const auto names = bbs_names(state);
    std::vector<Address> fitting;
    if (Address::parse(place)) {
        const bool has_players = std::ranges::any_of(
            all, [&](const KnownPlayer& each) { return each.player.address == named.address; });
        if (has_players || names.contains(named.address.boss()) || !is_a_stranger(state, named)) {
            return named.address;
        }
    }
    std::vector<std::string> listed;
    for (const auto& [address, name] : names) {
        if (!name.empty() && is_same_name(name, place)) {
            return address;
        }
        if (has_each_word(name, place)) {
            fitting.push_back(address);
        }
        if (listed.size() < 2 * nearest_given) {
            listed.push_back(name.empty() ? address.text()
                                          : fmt::format("{} ({})", name, address.text()));
        }
    }
    if (fitting.size() == 1) {
        return fitting.front();
    }
    return Refusal{no_such_bbs,
                   {{"place", std::string{place}},
                    {"bbses", join(listed, ", ")},
                    {"has_more", names.size() > listed.size()}}};
}

struct ListPlayers {
    static std::optional<ListPlayers> read(commands::Sentence sentence) {
        return words(sentence.arguments).size() <= 1
                   ? std::optional{ListPlayers{std::string{sentence.arguments}}}
                   : std::nullopt;
    }

    static ListPlayers from(const commands::Fields& fields) {
        return {fields.optional_text("matching")};
    }

    commands::Report report(const commands::Reply& reply) const {
        Json all = players_json(reply.state);
        std::erase_if(all.get_ref<Json::array_t&>(), [&](const Json& each) {
            const std::string text =
                fmt::format("{} {} {}", each["player_name"].get<std::string>(),
                            each["player_node"].get<std::string>(),
                            each["bbs_name"].is_null() ? "" : each["bbs_name"].get<std::string>());
            return fold_case_and_spacing(text).find(fold_case_and_spacing(word)) ==
                       std::string::npos &&
                   !is_near(word, each["player_name"].get<std::string>());
        });
        return all;
    }

    void tell(commands::Reply& reply) const {
        Json all = *report(reply);
        auto& rows = all.get_ref<Json::array_t&>();
        const std::size_t more = rows.size() - std::min(rows.size(), players_in_words);
        rows.resize(rows.size() - more);
        reply.say_template(
            "text/players.txt",
            {{"players",
              render::json_list(rows,
                                [&](const Json& each) {
                                    return Json{{"line", player_line(reply.state, each)}};
                                })},
             {"more", more > 0 ? Json(more) : Json()},
             {"has_players", !rows.empty()},
             {"on", render::modes_view(reply.state)}});
    }

    std::string word;
};

}  // namespace

std::pair<std::string_view, std::string_view> name_and_place(std::string_view text) {
    const std::string lower = ascii_lower(text);
    for (const std::string_view joint : {"@", " at ", " from "}) {
        if (const auto at = joint == "@" ? lower.rfind(joint) : lower.find(joint);
            at != std::string::npos) {
            return {trim(text.substr(0, at)), trim(text.substr(at + joint.size()))};
        }
    }
    return {text, ""};
}

Result<Opponent, Refusal> find_opponent(const ReadTransaction& state, const Player& challenger,
                                        std::string_view text, bool is_new) {
    // A name may have an "at" of its own.
    if (const Player whole = look_up(state, named_here(state, text));
        has_history(state, whole) || whole.key() == challenger.key()) {
        return Opponent{whole};
    }
    const auto [name, place] = name_and_place(text);
    const auto at = [&, name = name](Address address) {
        return look_up(state, node::make_player(name, address));
    };
    Player named = at(Address::parse(place).value_or(bbs_address(state.settings)));

    if (const Player neighbour = at(challenger.address);
        place.empty() && has_history(state, neighbour)) {
        return Opponent{neighbour};
    }
    auto all = known_players(state);
    if (!place.empty()) {
        const auto bbs = find_bbs(state, all, named, place);
        if (!bbs) {
            return bbs.error();
        }
        named = at(*bbs);
    }
    if (has_history(state, named)) {
        return Opponent{named};
    }
    all = those(std::move(all), [&](const Player& each) { return each.key() != challenger.key(); });
    const auto there = those(all, [&, place = place](const Player& each) {
        return place.empty() || each.address == named.address;
    });
    auto fitting =
        those(there, [&](const Player& each) { return is_same_name(each.name, named.name); });
    if (is_new || (fitting.empty() && !is_a_stranger(state, named))) {
        return Opponent{named, true};
    }
    if (fitting.empty()) {
        fitting =
            those(there, [&](const Player& each) { return has_each_word(each.name, named.name); });
    }
    if (fitting.size() == 1) {
        return Opponent{fitting.front().player};
    }
    if (fitting.empty() && place.empty() && has_each_word(challenger.name, named.name)) {
        return Opponent{challenger};
    }
    const auto near =
        fitting.empty()
            ? those(all, [&](const Player& each) { return is_near(named.name, each.name); })
            : fitting;
    if (near.empty()) {
        return Opponent{named, true};
    }
    return Refusal{fitting.empty() ? only_near : several_fit, nearest_of(state, near, named.name)};
}

Json players_json(const ReadTransaction& state) {
    auto bbses = bbs_names(state);
    return render::json_list(known_players(state), [&](const KnownPlayer& each) {
        const std::string& bbs = bbses[each.player.address];
        return render::merged(render::player_json(state.masks(), each.player),
                              {{"bbs_name", bbs.empty() ? Json() : Json(bbs)},
                               {"rating", rating_under_any_name(state, each.player).rating},
                               {"last_seen", format_time(each.last_seen)}});
    });
}

std::string player_line(const ReadTransaction& state, const Json& player) {
    const auto field = [&](const char* name) { return player[name].get<std::string>(); };
    const std::string address =
        field("player_node") == Address::local().text() ? "" : field("player_node");
    const std::string bbs = player["bbs_name"].is_null() ? address : field("bbs_name");
    return fmt::format(
        "{} {} {:>6}  {}", pad(field("player_name"), 26), pad(bbs, 26), player["rating"].get<int>(),
        cut(node::format_local(state.settings.timezone, parse_time(field("last_seen")).value()),
            ' ')
            .first);
}

void add_players_verb(commands::Verbs& verbs) {
    add_verb<ListPlayers>(verbs, {.word = "PLAYERS",
                                  .name = "players",
                                  .operands = "[WORD]",
                                  .summary = "List everyone who has played in the hive",
                                  .fields = {"matching"},
                                  .works_when_off = true});
}

}  // namespace chesshive::modes::duels
