#include "render/player_views.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "node/games/play.hpp"
#include "node/local_time.hpp"
#include "render/notes.hpp"

namespace chesshive::render {
namespace {

View standing_view(std::size_t place, std::string_view name, Address address, int score) {
    return View{}
        .set("place", place)
        .set("name", name)
        .set("address", address.text())
        .set("score", score)
        .set("row",
             fmt::format("{:>3}. {:>6}  {}", place, score,
                         name.empty() ? address.text() : pad(name, 24) + ' ' + address.text()));
}

}  // namespace

std::string page_of(std::string_view player_key) {
    return hive::to_hex(hive::hash(player_key).raw().substr(0, 8));
}

View career_view(Templates& templates, const store::Career& career) {
    const auto& counts = career.moves_by_piece;
    const auto favourite = chess::piece_types.at(std::ranges::max_element(counts) - counts.begin());
    return View{}
        .set("name", career.player.name)
        .set("address", career.player.address.text())
        .set("moves", career.moves)
        .set("checkmates", career.checkmates)
        .set("games", career.games)
        .set("streak", career.streak)
        .set("longest_streak", career.longest_streak)
        .set("favourite", piece_name(templates, favourite));
}

View rules_view(const node::ReadTransaction& state) {
    const auto rules = state.rules();
    return View{}
        .set("robot", state.settings.robot)
        .set("node", state.settings.links.self.text())
        .set("timezone", state.settings.timezone)
        .set("moves_per_day", rules.moves_per_day(static_cast<int>(state.active().size())))
        .set("abandon_days", rules.game_abandon_days)
        .set("free_after", rules.free_wait() > Duration{0}
                               ? std::to_string(rules.free_wait() / std::chrono::hours{1})
                               : "")
        .set("free_wait", counted(rules.free_wait() / std::chrono::hours{1}, "hour"))
        .set("self_reply", rules.allow_self_reply)
        .set("on", modes_view(state));
}

View allowance_view(const node::ReadTransaction& state, const hive::Player& player, View view) {
    const auto allowance = node::allowance(state, player);
    return view.set("left", allowance.left())
        .set("limit", allowance.limit)
        .set("resets", node::format_local(state.settings.timezone, allowance.resets));
}

View with_open_games(View view, const node::ReadTransaction& state, Templates& templates,
                     std::vector<hive::GameId> open) {
    const auto votes = std::stable_partition(open.begin(), open.end(), [&](hive::GameId id) {
        return !state.kind_of(id)->traits().is_by_vote;
    });
    return view.set("open_games", list_games(templates, {open.begin(), votes}))
        .set("open_votes", list_games(templates, {votes, open.end()}));
}

View leaderboards_view(Templates& templates, const store::Leaderboards& boards, View view) {
    std::vector<View> tables;
    const auto add = [&](std::string_view name, std::vector<View> rows) {
        tables.push_back(View{}
                             .set("id", name)
                             .set("title", templates.phrase(fmt::format("top.{}", name)))
                             .set("rows", std::move(rows)));
    };
    for (const auto& [name, standings] : store::player_boards(boards)) {
        std::size_t place = 0;
        add(name, views_of(*standings, [&](const store::Standing& each) {
                return standing_view(++place, each.player.name, each.player.address, each.score)
                    .set("page", each.person.empty() ? "" : page_of(each.person));
            }));
    }
    std::size_t place = 0;
    add("nodes", views_of(boards.nodes, [&](const store::NodeStanding& each) {
            return standing_view(++place, "", each.node, each.moves);
        }));
    return view.set("tables", std::move(tables));
}

}  // namespace chesshive::render
