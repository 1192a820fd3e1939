// Commands as they are read from mail, from a typed line and from a request, with none obeyed.
#include <nlohmann/json.hpp>

#include "commands/obey.hpp"
#include "fuzz/commands.hpp"
#include "modes/all/modes.hpp"
#include "modes/puzzle/puzzle.hpp"
#include "node/mail/codes.hpp"
#include "render/assets.hpp"
#include "robot/manners.hpp"
#include "robot/orders.hpp"
#include "robot/robot.hpp"
#include "web/api.hpp"
#include "web/gate.hpp"
#include "web/request_parser.hpp"

namespace chesshive::fuzz {
namespace {

const commands::Verbs& mail_verbs() {
    static const auto verbs = robot::verbs_by_mail(modes::make_all());
    return verbs;
}

// The sysop's too.
const commands::Verbs& named_verbs() {
    static const auto verbs = [] {
        auto all = commands::verbs_of(modes::make_all());
        std::ranges::move(commands::sysops_verbs_of(modes::make_all()), std::back_inserter(all));
        std::erase_if(all, [](const commands::Verb& verb) { return !verb.from; });
        return all;
    }();
    return verbs;
}

void robot_mail(std::string_view input) {
    static const robot::Recall recall{{{{{1}, 1}}}, "Game1Whitetomove.Replywithyourmove:MOVE1"};
    auto message = netmail_in(input);
    node::take_codes(message.text);
    promise(node::take_codes(message.text).empty(), "no code is left in a text");
    (void)robot::kind_of_automatic_mail(message, "ChessHive");
    const auto orders = robot::read_orders(message, mail_verbs(), recall, {}, "K7M2-9QXP-4TRA");
    promise(orders.all.size() <= robot::most_orders, "a mail holds only so many orders");
    for (const auto& order : orders.all) {
        promise(order.verb != nullptr, "an order has a verb");
    }
}

void typed_line(std::string_view input) {
    const std::string line = tidy(input);
    if (const auto* const verb = commands::verb_of(mail_verbs(), line)) {
        const auto command = verb->read({cut(line, ' ').second});
        promise(!command || command->carry_out || command->tell, "a command acts or tells");
    }
    (void)modes::moves_in(line);
}

// The requests that these bytes make, if they come so many at a time.
std::vector<std::string> requests_in(std::string_view bytes, std::size_t at_a_time) {
    web::RequestParser parser;
    std::vector<std::string> found;
    try {
        for (std::size_t at = 0; at < bytes.size(); at += at_a_time) {
            parser.add(bytes.substr(at, at_a_time));
            while (const auto parsed = parser.next()) {
                const web::Request& request = parsed->request;
                promise(request.body.size() <= web::limits::body_bytes,
                        "a body is within its limit");
                found.push_back(request.method + ' ' + request.path + ' ' + request.body);
            }
        }
    } catch (const web::Rejection& rejection) {
        promise(rejection.status < 500, "bad bytes are no fault of the node's");
    }
    return found;
}

void http_bytes(std::string_view input) {
    promise(requests_in(input, input.size()) == requests_in(input, 7),
            "requests are the same however they are split");
}

Seeds http_byte_seeds() {
    return {
        "GET http://a:1/b%20c?d=e HTTP/1.1\r\nHost: a\r\n\r\nHEAD / HTTP/1.0\r\n\r\n",
        "POST /api HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n{}",
        "POST /api HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2;a=b\r\n{}\r\n0\r\nA: b\r\n\r\n"};
}

void http_request(std::string_view input) {
    try {
        const web::Request request = request_in(input);
        (void)request.cookie(web::session_cookie);
        (void)render::without_version(request.path);
        for (const auto& verb : named_verbs()) {
            if (verb.name == request.parameter("endpoint")) {
                const auto command = verb.from({request.query});
                promise(command.carry_out || command.tell, "a command acts or tells");
            }
        }
        web::check_same_site(request, "https://chess.example/");
    } catch (const web::Rejection& rejection) {
        promise(nlohmann::json::accept(rejection.response().body), "a rejection is JSON");
    } catch (const commands::BadField& bad) {
        promise(!bad.name.empty(), "a bad field is named");
    }
}

std::string sample_of(const std::string& field) {
    static const std::map<std::string, std::string> samples{
        {"side", "white"},       {"color", "black"},
        {"verdict", "draw"},     {"moves", "Nf3 Nc6"},
        {"move_notation", "e4"}, {"tournament_id", "C3fa91b"},
        {"clock", "3+2"},        {"starts", "2026-03-01T18:00:00Z"},
        {"format", "knockout"},  {"playing-hours", "20-8"}};
    return samples.contains(field) ? samples.at(field) : "1";
}

}  // namespace

ftn::Message netmail_in(std::string_view input) {
    const auto [subject, text] = cut(input, '\n');
    return {.charset = ftn::Charset::cp437(),
            .from = "Ann",
            .subject = as_utf8(subject),
            .text = as_utf8(text),
            .author = {999, 2, 1}};
}

web::Request request_in(std::string_view input) {
    const auto [target, rest] = cut(input, '\n');
    const auto [body, headers] = cut(rest, '\n');
    web::Request request{.method = "POST", .body = std::string{body}};
    request.set_target(target);
    for (const auto header : split(headers, '\n')) {
        request.headers.emplace(cut(header, ':').first, cut(header, ':').second);
    }
    web::add_body_to_query(request);
    return request;
}

Seeds usage_lines() {
    Seeds lines;
    render::Templates templates;
    for (const auto& verb : mail_verbs()) {
        const std::string usage = templates.phrase("usage." + ascii_lower(verb.word));
        lines.emplace_back(trim(usage.substr(0, usage.find_first_of(",("))));
    }
    return lines;
}

Seeds netmail_seeds() {
    Seeds seeds = usage_lines();
    seeds.insert(
        seeds.end(),
        {"Re: game #1, 1.\ne4; BOARD 1 ANSI, stats\n> quoted\nKEY K7M2-9QXP-4TRA\n-- \n",
         "Hi\nI play Ng5 in game 3, thanks.\n CH> Reply with your\nmove: MOVE 1 |07e4 (or d4?)",
         "SAY 1 1. hi\nJOIN T1 W\nTEAM T1 hi\nVOTE T1 e4\nDRAW T1\nMOVE 1 e4\nPGN 1"});
    return seeds;
}

Seeds request_seeds() {
    Seeds seeds{
        "/api?endpoint=move&game_id=%31&ply=1\n{\"move_notation\":\"e4\"}\ncookie:a=b; "
        "chesshive=c\n"
        "origin:https://chess.example\nhost:chess.example\nx-chesshive-user:J%C3%B6rg"};
    for (const auto& verb : named_verbs()) {
        auto body = nlohmann::json::object();
        for (const auto& field : verb.fields) {
            body[field] = sample_of(field);
        }
        for (const auto& option : verb.options) {
            body[option.name] = sample_of(option.name);
        }
        seeds.push_back("/api?endpoint=" + std::string{verb.name} + '\n' + body.dump());
    }
    return seeds;
}

Targets command_targets() {
    return {{"robot", robot_mail, netmail_seeds},
            {"line", typed_line, usage_lines},
            {"http", http_request, request_seeds},
            {"http-bytes", http_bytes, http_byte_seeds}};
}

}  // namespace chesshive::fuzz
