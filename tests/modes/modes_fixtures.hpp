// A hive that knows the modes, on a perfect network.
#pragma once

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "simulator/world.hpp"
#include "support/catch.hpp"

namespace chesshive::sim {

using namespace std::chrono_literals;
using render::Json;

template <int Nodes>
struct HiveOf {
    // The first paragraph of the answer to a command that is obeyed.
    std::string obeyed(std::string_view name, std::string_view line, std::size_t at = 0) {
        const auto answer = world.command(world[at], name, line);
        INFO(answer.text);
        REQUIRE(!answer.was_refused);
        return answer.gist;
    }

    std::string refused(std::string_view name, std::string_view line, std::size_t at = 0) {
        const auto answer = world.command(world[at], name, line);
        INFO(answer.text);
        REQUIRE(answer.was_refused);
        return answer.gist;
    }

    std::string told(std::string_view name, std::string_view line, std::size_t at = 0) {
        return tidy(world.command(world[at], name, line).text);
    }

    // As the public sees it.
    Json game(std::string_view id, std::size_t at = 0) {
        const node::State state{world[at].node};
        const auto found = hive::GameId::parse(id).value();
        return render::annotated_json({state, templates, found, state.line(found).value()});
    }

    World world{Conditions{.nodes = Nodes, .poll = 1h, .nodes_with_modes = Nodes}};
    render::Templates templates;
};

using Alone = HiveOf<1>;
using Three = HiveOf<3>;

}  // namespace chesshive::sim
