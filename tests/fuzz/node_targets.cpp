// A whole node takes the input, in a transaction that is not kept.
#include <fmt/core.h>

#include "fuzz/commands.hpp"
#include "node/sync/intake.hpp"
#include "node/sync/upkeep.hpp"
#include "simulator/forgery.hpp"
#include "web/api.hpp"

namespace chesshive::fuzz {
namespace {

using nlohmann::json;

template <class Value>
Value first_fact(const hive::Outcome& outcome) {
    return std::get<Value>(outcome->facts.front().value);
}

// A node at which something of each mode is under way.
struct Stage {
    Stage() {
        const auto say = [&](std::string_view name, const std::string& line) {
            auto answer = world.command(station, name, line);
            promise(!answer.was_refused(), answer.text.c_str());
            return answer;
        };
        const std::string cup = first_fact<std::string>(
            world.order(station, "tournament create",
                        {{{"name", "Open"},
                          {"starts", format_time(world.now + Duration{600})},
                          {"fee", "2"}}}));
        for (const char* const name : {"Ann", "Bob"}) {
            (void)world.order(station, "grant", {{{"amount", "50"}}}, name);
            say(name, "ENTER " + cup);
        }
        duel = first_fact<hive::GameId>(*say("Ann", "CHALLENGE Bob@999:2/1 WHITE").outcome).text();
        say("Bob", "ACCEPT " + duel);
        for (const auto& line : Seeds{"MOVE " + duel + " e4", "BET 2 WHITE 5", "MOVE 1 e4", "BUY",
                                      "VOTE V1 e4", "JOIN T1 WHITE", "SAY 1 Hello", "DRAW 1",
                                      "TEAM T1 Ours", "EXTEND " + duel + " 2", "BLOCK Bob",
                                      "VACATION 2", "CHALLENGE Zed@999:2/1 NEW"}) {
            say("Ann", line);
        }
        say("Cy", "MOVE 3 e4");
        say("Cy", "FORGET");
        world.now += std::chrono::hours{12};
        world.visit(station);
    }

    sim::World world{{.nodes = 1, .nodes_with_modes = 1}};
    sim::Station& station = world.arbiter();
    render::Templates templates;
    robot::Robot robot{templates};
    web::Endpoints endpoints = web::endpoints_for(station.settings);
    std::string duel;
};

Stage& stage() {
    static Stage only;
    return only;
}

template <class Work>
void rehearse(Work work) {
    stage().station.log = {};
    try {
        node::WriteTransaction update{stage().station.node};
        work(update);
    } catch (const node::DeferredWork&) {
        // A bot would think now, which tells nothing of the input.
    }
}

void obeyed_mail(std::string_view input) {
    rehearse(
        [&](node::WriteTransaction& update) { stage().robot.answer(update, netmail_in(input)); });
}

Seeds obeyed_mail_seeds() {
    Seeds seeds = netmail_seeds();
    seeds.push_back(fmt::format("\nIF {0} e5 THEN Nf3 IF Nc6 THEN Bb5\nRESIGN {0}", stage().duel));
    return seeds;
}

void answered_request(std::string_view input) {
    rehearse([&](node::WriteTransaction& update) {
        try {
            const web::Request request = request_in(input);
            const auto found = stage().endpoints.find(request.parameter("endpoint").value_or(""));
            if (found != stage().endpoints.end()) {
                const web::Visit visit{
                    request, stage().templates, {hive::Player{"Bob", {999, 2, 1}}}};
                const auto& [read, write] = found->second;
                const auto response = read ? read(update, visit) : write(update, visit);
                promise(response.type != "application/json" || json::accept(response.body),
                        "an answer is JSON");
            }
        } catch (const web::Rejection& rejection) {
            promise(rejection.status < 500, "a bad request is no fault of the node's");
        }
    });
}

Seeds answered_request_seeds() {
    Seeds seeds = request_seeds();
    for (const auto& each : stage().endpoints) {
        seeds.push_back("/api?endpoint=" + each.first + "&game_id=1&limit=5&player=Ann");
    }
    return seeds;
}

// Each line is an event without its envelope. The arbiter signs it, so that anything counts.
void signed_events(std::string_view input) {
    rehearse([&](node::WriteTransaction& update) {
        const auto& key = stage().station.keys.newest();
        const auto before = update.store.events.last();
        for (const auto line : split(input, '\n')) {
            if (auto event = json::parse(line, nullptr, false); event.is_object()) {
                event.update({{"version", 1},
                              {"hive", update.pin().hive.text()},
                              {"node", update.address().text()},
                              {"key", key.public_key().text()}});
                (void)receive_body(update, node::read_body(sim::signed_body(event, key),
                                                           update.pin().hive, std::nullopt));
            }
        }
        if (update.store.events.last() != before) {
            update.settle();
            on_run(update);
            stage().robot.write_what_is_due(update);
        }
    });
}

Seeds signed_event_seeds() {
    Seeds seeds;
    const auto& log = stage().station.store.events;
    for (store::Seq seq = 1; seq <= log.last(); ++seq) {
        auto event = json::parse(log.at(seq).text);
        for (const char* const field : {"version", "hive", "node", "key", "nonce", "sequence"}) {
            event.erase(field);
        }
        seeds.push_back(event.dump());
    }
    return seeds;
}

}  // namespace

Targets node_targets() {
    return {{"node-mail", obeyed_mail, obeyed_mail_seeds},
            {"node-request", answered_request, answered_request_seeds},
            {"node-events", signed_events, signed_event_seeds}};
}

}  // namespace chesshive::fuzz
