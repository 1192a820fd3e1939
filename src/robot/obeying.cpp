#include "robot/obeying.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/obey.hpp"
#include "render/json_building.hpp"
#include "robot/aim.hpp"

namespace chesshive::robot {
namespace {

// A move is held with its game and its number, so that it is never played on another board.
Held to_hold(const ReadTransaction& state, const Aim& aimed, const Refusal& refusal) {
    const std::string word{aimed.verb->word};
    const bool is_unproved = refusal.reason == node::unproved;
    const auto game = is_unproved ? fact_of<GameId>(refusal.facts, "game") : std::nullopt;
    if (const auto move = game ? fact_of<std::string>(refusal.facts, "move") : std::nullopt) {
        const auto ply = static_cast<Ply>(fact_of<std::int64_t>(refusal.facts, "ply").value());
        const store::Shown turn{*game, ply};
        const bool has_seats = !state.summary(*game).value().seats.empty();
        const std::string offer{
            fact_of<bool>(refusal.facts, "offers_a_draw") ? commands::draw_offer_mark : ""};
        return {{join({word, game->text(), *move + offer}, " "), turn}, game, has_seats};
    }
    return {{tidy(word + ' ' + aimed.arguments), aimed.board}, game};
}

// A line may name no game, or only its first digits.
Json held_view(const commands::Reply& reply, const Held& held) {
    Json view{{"line", held.hold.line}};
    std::string_view arguments = cut(held.hold.line, ' ').second;
    auto id = held.game ? held.game : commands::take_game(arguments);
    if (!id && held.hold.board) {
        id = held.hold.board->game;
    }
    if (const auto game = id ? reply.state.summary(*id) : std::nullopt;
        game && (held.game || game->is_waiting)) {
        view["game"] = game->id.text();
        if (!game->seats.empty()) {
            view.update({{"white", reply.state.masks().name_of(game->seats[0].player)},
                         {"black", reply.state.masks().name_of(game->seats[1].player)}});
        }
    }
    return view;
}

}  // namespace

// An act that is refused after a held one may rest on that, as a move does on BUY, and so waits
// too.
void Obeying::obey(const Order& order, const store::Showing& answered,
                   const commands::Opponents& opponents) {
    reply.may_quote = !order.is_in_subject;
    const auto aimed =
        order.is_understood ? aim(update, verbs, order, answered, opponents) : Aim{order.verb};
    if (!aimed) {
        return reply.tell(aimed.error());
    }
    const Verb& verb = *aimed->verb;
    const auto command =
        order.is_understood ? verb.read({aimed->arguments, aimed->board}) : std::nullopt;
    if (!command) {
        return reply.tell(not_understood(reply.templates, verb, reply.may_quote ? order.line : ""));
    }
    if (verb.is_question) {
        return reply.is_full() ? reply.say_phrase("robot.full", {{"verb", verb.word}})
                               : commands::obey(update, actor, verb, *command, reply);
    }
    const auto outcome = attempt(update, actor, verb, *command);
    const bool may_rest_on_a_hold =
        !outcome && !held.empty() && !outcome.error().misreading && !verb.takes_prose;
    if (may_rest_on_a_hold || (!outcome && outcome.error().reason == node::unproved)) {
        held.push_back(to_hold(update, *aimed, outcome.error()));
    } else {
        tell_outcome(reply, verb, *command, outcome);
    }
}

void Obeying::obey(const store::Hold& hold) {
    if (const Verb* const verb = commands::verb_of(verbs, hold.line)) {
        obey_typed(update, actor, *verb, {hold.line, hold.board}, reply);
    }
}

void Obeying::drop(const store::Hold& hold) {
    if (hold.board) {
        update.store.holds.restart_clock(*hold.board, update.now);
    }
}

bool Obeying::stops_a_clock() const {
    return std::ranges::any_of(held, [&](const Held& each) {
        if (!each.is_timed) {
            return false;
        }
        const auto stop = update.store.holds.stop_in(each.hold.board->game);
        return !stop || stop->ply != each.hold.board->ply;
    });
}

// The answer may be the move again, in place of a YES.
void Obeying::ask_to_confirm() {
    if (held.empty()) {
        return;
    }
    auto& boards = reply.shown.boards;
    for (const auto& each : held) {
        if (const auto& board = each.hold.board;
            board && std::ranges::count(boards, board->game, &store::Shown::game) == 0 &&
            update.summary(board->game)) {
            boards.push_back(*board);
        }
    }
    reply.say_template(
        "mail/held.txt",
        {{"held", render::json_list(held, std::bind_front(held_view, std::cref(reply)))},
         {"stops_a_clock", stops_a_clock()}});
    std::rotate(reply.paragraphs.begin(), reply.paragraphs.end() - 1, reply.paragraphs.end());
}

void Obeying::keep_what_is_held(std::string_view msgid) {
    auto& holds = update.store.holds;
    for (const auto& [hold, game, is_timed] : held) {
        holds.add(msgid, actor.player.key(), hold, update.now);
        if (is_timed) {
            holds.stop_clock(*hold.board, update.now);
        }
    }
}

}  // namespace chesshive::robot
