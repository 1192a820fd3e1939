// A hive that knows the modes, on a perfect network.
#pragma once

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/inbox.hpp"
#include "simulator/world.hpp"
#include "support/catch.hpp"
#include "web/api.hpp"

namespace chesshive::sim {

using namespace std::chrono_literals;
using render::Json;

// What the API answers a local player.
inline web::Response call_api(Station& station, render::Templates& templates, std::string_view name,
                              const std::string& endpoint,
                              std::map<std::string, std::string> fields) {
    const web::Request request{.query = std::move(fields)};
    return station.change([&](node::WriteTransaction& update) {
        const auto found = web::endpoints_for(update.settings).at(endpoint);
        const web::Visit visit{request, templates, {local_player(update, name)}};
        return found.write ? found.write(update, visit) : found.read(update, visit);
    });
}

template <int Nodes>
struct HiveOf {
    // The first paragraph of the answer to a command that is obeyed.
    std::string obeyed(std::string_view name, std::string_view line, std::size_t at = 0) {
        const auto answer = world.command(world[at], name, line);
        INFO(answer.text);
        REQUIRE(!answer.was_refused());
        return answer.gist;
    }

    std::string refused(std::string_view name, std::string_view line, std::size_t at = 0) {
        const auto answer = world.command(world[at], name, line);
        INFO(answer.text);
        REQUIRE(answer.was_refused());
        return answer.gist;
    }

    std::string told(std::string_view name, std::string_view line, std::size_t at = 0) {
        return tidy(world.command(world[at], name, line).text);
    }

    Json api(std::string_view name, const std::string& endpoint,
             std::map<std::string, std::string> fields = {}, std::size_t at = 0) {
        world.now += 1s;
        return Json::parse(call_api(world[at], templates, name, endpoint, std::move(fields)).body);
    }

    // A part of somebody's inbox, as a page gets it.
    std::string inbox(std::string_view name, const char* part, std::size_t at = 0) {
        const node::ReadTransaction state{world[at].node};
        const Player player{std::string{name}, {999, 2, state.address().node}};
        return commands::inbox_json({state, templates, player, render::Medium::Page})
            .at(part)
            .dump();
    }

    // As the public sees it.
    Json game(std::string_view id, std::size_t at = 0) {
        const node::ReadTransaction state{world[at].node};
        const auto found = hive::GameId::parse(id).value();
        return render::annotated_json({state, templates, state.game(found).value()});
    }

    World world{Conditions{.nodes = Nodes, .poll = 1h, .nodes_with_modes = Nodes}};
    render::Templates templates;
};

using Alone = HiveOf<1>;
using Three = HiveOf<3>;

}  // namespace chesshive::sim
