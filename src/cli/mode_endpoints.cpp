#include "cli/mode_endpoints.hpp"

#include <nlohmann/json.hpp>

#include "modes/action.hpp"

namespace chesshive::cli {
namespace {

std::string arguments_in(const web::Visit& visit, const modes::Action& action) {
    std::vector<std::string> given;
    for (const auto parameter : action.parameters) {
        const bool is_optional = parameter.ends_with('?');
        const std::string name{cut(parameter, '?').first};
        given.push_back(is_optional ? visit.request.parameter(name).value_or("")
                                    : visit.text(name));
    }
    return tidy(join(given, " "));
}

web::Response obey_visitor(node::Update& update, const web::Visit& visit, const std::string& line) {
    const auto answer = robot::Robot{visit.templates, modes::all_verbs()}.obey_locally(
        update, visit.player(), line, visit.ply());
    if (!answer) {
        throw web::Rejection{400, visit.templates.phrase("web.no_command")};
    }
    return web::json_response({{"success", !answer->was_refused},
                               {answer->was_refused ? "error" : "message", answer->gist},
                               {"text", answer->text}},
                              answer->was_refused ? 422 : 200);
}

}  // namespace

web::Endpoints with_modes(web::Endpoints endpoints) {
    endpoints["command"].write = [](node::Update& update, const web::Visit& visit) {
        return obey_visitor(update, visit, visit.text("line"));
    };
    for (const auto& action : modes::all_actions()) {
        auto& endpoint = endpoints[std::string{action.name}];
        if (action.report == nullptr) {
            endpoint.write = [action](node::Update& update, const web::Visit& visit) {
                return obey_visitor(update, visit, action.line(arguments_in(visit, action)));
            };
            continue;
        }
        endpoint.read = [action](const node::State& state, const web::Visit& visit) {
            const auto report =
                action.report({state, visit.templates, arguments_in(visit, action), visit.visitor});
            if (!report) {
                throw web::Rejection{404, report.error().message};
            }
            return web::json_response(*report);
        };
    }
    return endpoints;
}

}  // namespace chesshive::cli
