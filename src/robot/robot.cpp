#include "robot/robot.hpp"

#include "node/post.hpp"
#include "render/wording.hpp"

namespace chesshive::robot {

using render::View;

void Robot::answer(node::Ledger& ledger, const ftn::Message& request) {
    const auto player = node::make_player(request.from, request.author);
    std::vector<View> results;
    const std::string commands = request.subject + '\n' + request.text;
    for (const auto line : split(commands, '\n')) {
        const auto parts = words(line);
        const auto number = parts.size() > 2 ? parse_number<std::int64_t>(parts[1]) : std::nullopt;
        if (!number || !equal_ignoring_case(parts[0], "MOVE")) {
            continue;
        }
        const node::Attempt attempt{
            {*number}, {parts[2].begin(), line.end()}, player, {request.charset.name()}};
        const auto played = play_move(ledger, attempt);
        results.push_back(
            View{}.set("said", played ? confirm(templates_, attempt.game, *played)
                                      : explain(templates_, played.error(), ledger, attempt)));
        if (const auto game = ledger.line(attempt.game)) {
            results.back().set("board", game_view(templates_, attempt.game, *game));
        }
    }
    const auto text = templates_.render(
        "mail/reply.txt",
        render::allowance_view(ledger, player).set("results", std::move(results)));
    send_netmail(ledger, sender_of(request),
                 {templates_.phrase("subject.reply"), wrap(text, render::columns), request.msgid});
}

void Robot::tell(node::Ledger& ledger, const node::Notice& notice) {
    const auto& [name, address] = notice.move.player;
    const std::string text = explain(templates_, notice);
    if (const auto charset = ftn::Charset::parse(notice.move.contact.charset.value_or(""))) {
        send_netmail(
            ledger, {name, address, *charset},
            {templates_.phrase("subject.notice", View{}.set("game", notice.move.game.number)),
             wrap(text, render::columns)});
    } else {
        ledger.store.own_moves.hold_notice(notice.move.player, text);
    }
}

}  // namespace chesshive::robot
