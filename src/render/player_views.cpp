#include "render/player_views.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "node/games/play.hpp"
#include "node/local_time.hpp"
#include "render/json_building.hpp"
#include "render/notes.hpp"

namespace chesshive::render {
namespace {

Json standing_view(std::size_t place, std::string_view name, Address address, int score) {
    const std::string at = address.is_local() ? "" : address.text();
    return json_object({{"place", place},
                        {"name", name},
                        {"address", address.text()},
                        {"score", score},
                        {"row", fmt::format("{:>3}. {:>6}  {}", place, score,
                                            name.empty() ? at : pad(name, 24) + ' ' + at)}});
}

}  // namespace

std::string page_of(std::string_view player_key) {
    return hive::to_hex(hive::hash(player_key).raw().substr(0, 8));
}

Json career_view(const Masks& masks, Templates& templates, const store::Career& career) {
    const auto& counts = career.moves_by_piece;
    const auto favourite = chess::piece_types.at(std::ranges::max_element(counts) - counts.begin());
    return {{"name", masks.name_of(career.player)},
            {"address", career.player.address.text()},
            {"moves", career.moves},
            {"checkmates", career.checkmates},
            {"games", career.games},
            {"streak", career.streak},
            {"longest_streak", career.longest_streak},
            {"favourite", piece_name(templates, favourite)}};
}

Json rules_view(const ReadTransaction& state) {
    const auto& rules = state.rules();
    const auto hours = rules.free_wait() / std::chrono::hours{1};
    return {{"robot", state.settings.robot},
            {"node", state.settings.links.self.text()},
            {"timezone", state.settings.timezone},
            {"moves_per_day", rules.moves_per_day(static_cast<int>(state.active().size()))},
            {"abandon_days", rules.game_abandon_days},
            {"free_after", rules.free_wait() > Duration{0} ? std::to_string(hours) : ""},
            {"free_wait", counted(hours, "hour")},
            {"self_reply", rules.allow_self_reply},
            {"on", modes_view(state)}};
}

Json allowance_view(const ReadTransaction& state, const Player& player) {
    const auto allowance = node::allowance(state, player);
    return {{"left", allowance.left()},
            {"limit", allowance.limit},
            {"resets", node::format_local(state.settings.timezone, allowance.resets)}};
}

Json with_open_games(Json view, const ReadTransaction& state, Templates& templates,
                     std::vector<GameId> open) {
    const auto votes = std::stable_partition(open.begin(), open.end(), [&](GameId id) {
        return !state.kind_of(id)->traits().is_by_vote;
    });
    return merged(std::move(view), {{"open_games", list_games(templates, {open.begin(), votes})},
                                    {"open_votes", list_games(templates, {votes, open.end()})}});
}

Json leaderboards_view(const Masks& masks, Templates& templates,
                       const store::Leaderboards& boards) {
    Json tables = Json::array();
    const auto add = [&](std::string_view name, Json rows) {
        tables.push_back({{"id", name},
                          {"title", templates.phrase(fmt::format("top.{}", name))},
                          {"rows", std::move(rows)}});
    };
    for (const auto& [name, standings] : store::player_boards(boards)) {
        std::size_t place = 0;
        add(name, json_list(*standings, [&](const store::Standing& each) {
                return merged(standing_view(++place, masks.name_of(each.player),
                                            each.player.address, each.score),
                              {{"page", each.person.empty() ? "" : page_of(each.person)}});
            }));
    }
    std::size_t place = 0;
    if (boards.nodes.size() != 1 || !boards.nodes.front().node.is_local()) {
        add("nodes", json_list(boards.nodes, [&](const store::NodeStanding& each) {
                return standing_view(++place,
                                     each.node.is_local() ? templates.phrase("founder") : "",
                                     each.node, each.moves);
            }));
    }
    return {{"tables", std::move(tables)}};
}

}  // namespace chesshive::render
