// The endpoints that give a player's commands.
#include <nlohmann/json.hpp>

#include "commands/claims.hpp"
#include "commands/obey.hpp"
#include "commands/own_verbs.hpp"
#include "web/api.hpp"

namespace chesshive::web {
namespace {

using commands::Answer;
using commands::Verb;

constexpr Reason bad_field{"refusal.bad_field"};

int status_for(const Outcome& outcome) {
    constexpr std::array statuses{422, 404, 403, 409, 429, 503};
    return outcome ? 200 : statuses.at(static_cast<std::size_t>(outcome.error().reason.obstacle));
}

Json result_json(const ReadTransaction& state, const Visit& visit, const Outcome& outcome) {
    const std::string notice = visit.word(state, outcome);
    Json object{{"success", static_cast<bool>(outcome)},
                {outcome ? "message" : "error", notice},
                {"notice", notice}};
    object.update(render::outcome_json(state.masks(), outcome));
    return object;
}

Response post_move(WriteTransaction& update, const Visit& visit) {
    const auto id = visit.game();
    const auto move = commands::Move::of(id, visit.text("move_notation"), visit.ply());
    const auto outcome = commands::carry_out(update, {visit.player()}, move);
    Json object = result_json(update, visit, outcome);
    object["game_state"] = update.summary(id) ? game_state(update, visit, id) : Json();
    Response response = json_response(object, status_for(outcome));
    response.is_local = update.is_local(id);
    return response;
}

// These endpoints have one status for every refusal, and the robot's words in `message` and `text`.
Json answer_json(const ReadTransaction& state, const Visit& visit, const Answer& answer) {
    Json object =
        answer.outcome ? result_json(state, visit, *answer.outcome) : Json{{"success", true}};
    if (!answer.was_refused()) {
        object["message"] = answer.gist;
    }
    object["text"] = answer.text;
    return object;
}

// Somebody who writes the robot's commands is refused in its words. A session is given no link,
// since that would let whoever finds it open change the password.
Response post_line(WriteTransaction& update, const Visit& visit) {
    const std::string line = tidy(visit.text("line"));
    const auto verbs = commands::verbs_of(update.settings.modes);
    const auto* const verb = commands::verb_of(verbs, line);
    if (verb != nullptr && verb->gives_a_link && !visit.visitor.is_vouched_for()) {
        throw Rejection{403, visit.templates.phrase("web.no_link")};
    }
    const auto answer =
        commands::obey_line(update, visit.templates, visit.player(), line, visit.ply());
    if (!answer) {
        throw Rejection{400, visit.templates.phrase("web.no_command")};
    }
    Json object = answer_json(update, visit, *answer);
    if (answer->was_refused()) {
        object["error"] = answer->gist;
    }
    Response response = json_response(object, answer->was_refused() ? 422 : 200);
    response.has_a_secret = verb != nullptr && verb->gives_a_link;
    return response;
}

Result<commands::Command, Refusal> command_in(const Visit& visit, const Verb& verb) {
    try {
        // A comment may be on the position before the first ply.
        const auto ply = verb.is_question ? std::nullopt : visit.ply(verb.takes_prose ? 0 : 1);
        return verb.from({visit.request.query, ply});
    } catch (const commands::BadField& bad) {
        if (bad.expected.empty()) {
            throw Rejection{400, bad.name + " is missing"};
        }
        return Refusal{bad_field, {{"field", bad.name}, {"expected", std::string{bad.expected}}}};
    }
}

Response post_act(const Verb& verb, WriteTransaction& update, const Visit& visit) {
    commands::Reply reply{update, visit.templates, visit.player()};
    if (const auto command = command_in(visit, verb)) {
        obey(update, {visit.player()}, verb, *command, reply);
    } else {
        reply.tell(command.error());
    }
    const Answer answer = answer_with(reply);
    return json_response(answer_json(update, visit, answer), answer.was_refused() ? 422 : 200);
}

Response post_as_host(const Verb& verb, WriteTransaction& update, const Visit& visit) {
    if (!visit.visitor.is_host) {
        throw Rejection{403, "only a host that has the host_secret may do that"};
    }
    return post_act(verb, update, visit);
}

// With no `secret`, it mails a code.
Response post_proof(WriteTransaction& update, const Visit& visit) {
    const auto& account = visit.visitor.account;
    if (!account) {
        throw Rejection{403, "only a user of the WebDoor has names to prove"};
    }
    const std::string secret = visit.request.parameter("secret").value_or("");
    const auto outcome = secret.empty() ? commands::mail_a_code(update, visit.templates, *account)
                                        : commands::prove_name(update, *account, secret);
    return json_response(result_json(update, visit, outcome), status_for(outcome));
}

Response get_report(const Verb& verb, const ReadTransaction& state, const Visit& visit) {
    const auto command = command_in(visit, verb);
    const auto report =
        command ? report_for(
                      verb, *command,
                      {state, visit.templates,
                       verb.is_personal ? visit.player() : visit.visitor.player.value_or(Player{}),
                       render::Medium::Page})
                : command.error();

    if (!report) {
        throw Rejection{404, visit.word(state, report.error())};
    }
    return json_response(*report);
}

}  // namespace

Endpoints command_endpoints(const node::Settings& settings) {
    Endpoints endpoints{{"move", {.write = post_move}},
                        {"command", {.write = post_line}},
                        {"prove-name", {.write = post_proof}}};
    for (const Verb& verb : commands::verbs_of(settings.modes)) {
        if (!verb.name.empty()) {
            std::string name{verb.name};
            std::ranges::replace(name, ' ', '-');
            endpoints[name] = verb.is_question ? Endpoint{.read = std::bind_front(get_report, verb)}
                                               : Endpoint{.write = std::bind_front(post_act, verb)};
        }
    }
    for (const Verb& verb : commands::sysops_verbs_of(settings.modes)) {
        if (verb.is_for_hosts) {
            endpoints[std::string{verb.name}] = {.write = std::bind_front(post_as_host, verb)};
        }
    }
    return endpoints;
}

}  // namespace chesshive::web
