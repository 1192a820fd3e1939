#include "robot/aim.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "commands/obey.hpp"
#include "render/phrases.hpp"

namespace chesshive::robot {
namespace {

constexpr Reason game_or_number{"robot.game_or_number"};
constexpr Reason other_game{"robot.other_game"};
constexpr Reason several_boards{"robot.several_boards"};

// As the board stood, even if its game has moved on.
bool is_legal_on(const ReadTransaction& state, const store::Shown& board, std::string_view typed) {
    auto game = state.game(board.game);
    if (game && board.ply >= 1 && board.ply <= game->length()) {
        game->plies.resize(board.ply - 1);
        game->end.reset();
    }
    return game && legal_move(*game, typed);
}

bool is_legal_in(const store::PuzzlePrompt& prompt, std::string_view typed) {
    const auto position = chess::Position::from_fen(prompt.fen);
    return position && read_move(*position, typed);
}

Aim at_prompt(const Verbs& verbs, const store::PuzzlePrompt& prompt, std::string_view typed) {
    return {commands::verb_of(verbs, prompt.command),
            std::string{cut(prompt.command, ' ').second}.append(" ").append(typed)};
}

// A refusal shows how to say it again, for one of the games.
Facts facts_of(const Order& order, GameId game) {
    return {
        {"verb", std::string{order.verb->word}},
        {"move", order.verb->word == "MOVE" ? std::string{commands::move_in(order.arguments)} : ""},
        {"game", game}};
}

// As commands name them.

std::string list_boards(const std::vector<store::Shown>& boards,
                        const commands::Opponents& opponents) {
    return join(
        render::texts_of(boards,
                         [&](const store::Shown& each) { return opponents.word_for(each.game); }),
        ", ");
}

// Keeps the boards that the words around the order speak of. Each game that the writer speaks of
// must be among them, but a quote of ours may tell of others too. Where the two differ, both stay.
std::optional<Refusal> narrow(const ReadTransaction& state, const Order& order,
                              std::vector<store::Shown>& boards,
                              const commands::Opponents& opponents) {
    const auto picked_by = [&](const std::vector<commands::Mention>& mentions) {
        auto picked = boards;
        std::erase_if(picked, [&](const store::Shown& board) {
            return std::ranges::none_of(mentions, [&](const commands::Mention& each) {
                return std::ranges::any_of(
                    each.games, [&](GameId id) { return state.in_full(id) == board.game; });
            });
        });
        return picked;
    };
    const auto spoken_of = picked_by(order.spoken_of);
    const auto quoted = picked_by(order.quoted);
    const auto& suspects =
        order.spoken_of.empty() && quoted.empty() ? order.quoted : order.spoken_of;
    const auto other = std::ranges::find_if(
        suspects, [&](const commands::Mention& each) { return picked_by({each}).empty(); });
    if (other != suspects.end()) {
        Refusal refusal{other_game, facts_of(order, boards.front().game)};
        refusal.facts.push_back({"opponent", opponents.name_in(boards.front().game)});
        if (!other->games.empty()) {
            refusal.facts.insert(
                refusal.facts.end(),
                {{"other", other->games.front()},
                 {"other_opponent", opponents.name_in(state.in_full(other->games.front()))}});
        }
        return refusal;
    }
    if (spoken_of.empty() && !quoted.empty()) {
        boards = quoted;
    } else if (!spoken_of.empty() &&
               (quoted.empty() ||
                std::ranges::find_first_of(spoken_of, quoted) != spoken_of.end())) {
        boards = spoken_of;
    }
    return std::nullopt;
}

// A move is for no challenge, REMATCH for no game in play, nor ACCEPT for one that was shown with
// nothing to accept.
void keep_at_stage(const ReadTransaction& state, commands::Stage stage,
                   std::vector<store::Shown>& boards, const commands::Opponents& opponents) {
    auto kept = boards;
    std::erase_if(kept, [&](const store::Shown& board) {
        const auto game = state.summary(board.game);
        switch (stage) {
            case commands::Stage::Waiting:
                return board.ply > 1 && !opponents.needs_an_answer(board.game);
            case commands::Stage::InPlay:
                return game && game->is_waiting;
            default:
                return !game || !game->end;
        }
    });
    boards = kept.empty() ? boards : kept;
}

// A slip in a duel's move may be legal in another, so legality decides only among shared games.
void keep_where_legal(const ReadTransaction& state, std::string_view typed,
                      store::Showing& offered) {
    const auto has_seats = [&](const store::Shown& board) {
        const auto game = state.summary(board.game);
        return game && !game->seats.empty();
    };

    std::erase_if(offered.boards, [&](const store::Shown& each) {
        return !has_seats(each) && !is_legal_on(state, each, typed);
    });
    if (offered.prompt && !is_legal_in(*offered.prompt, typed)) {
        offered.prompt.reset();
    }
}

Result<Aim, Refusal> among(const ReadTransaction& state, const Verbs& verbs, const Order& order,
                           store::Showing offered, const commands::Opponents& opponents) {
    const bool is_move = order.verb->word == "MOVE";
    const auto typed = commands::move_in(order.arguments);
    if (!is_move) {
        offered.prompt.reset();
    }
    if (auto refusal = offered.boards.empty() || offered.prompt
                           ? std::nullopt
                           : narrow(state, order, offered.boards, opponents)) {
        return *std::move(refusal);
    }
    keep_at_stage(state, order.verb->stage, offered.boards, opponents);
    const auto count = [&] { return offered.boards.size() + (offered.prompt ? 1 : 0); };
    if (is_move && count() > 1) {
        keep_where_legal(state, typed, offered);
    }
    if (count() > 1) {
        std::stable_partition(
            offered.boards.begin(), offered.boards.end(), [&](const store::Shown& each) {
                return !state.summary(each.game).value_or(store::GameSummary{}).end;
            });
        Refusal refusal{several_boards, facts_of(order, offered.boards.front().game)};
        refusal.facts.insert(refusal.facts.end(),
                             {{"games", list_boards(offered.boards, opponents)},
                              {"command", offered.prompt ? offered.prompt->command : ""}});
        return refusal;
    }
    return offered.prompt ? at_prompt(verbs, *offered.prompt, typed)
                          : Aim{order.verb, order.arguments, only_board(offered)};
}

// In an answer to a board at its fourth move, "4 d4" or "move 4 d4" may be that move, or one in
// game 4.
Result<Aim, Refusal> by_number(const ReadTransaction& state, const Order& order, GameId named,
                               std::string_view move, const store::Showing& answered) {
    for (const auto& board : answered.boards) {
        const auto game = state.game(board.game);
        if (!game || game->end || board.game == named ||
            hive::move_number(game->nominal(board.ply)) != named.number) {
            continue;
        }
        const std::string numbered = hive::numbered(game->nominal(board.ply), move);
        const auto other = state.game(named);
        const bool fits_other = other && legal_move(*other, move);
        if (fits_other && (order.is_bare || is_legal_on(state, board, move))) {
            return Refusal{game_or_number,
                           {{"number", named},
                            {"move", std::string{move}},
                            {"game", board.game},
                            {"numbered", numbered}}};
        }
        if (order.is_bare) {
            return Aim{order.verb, numbered, board};
        }
    }
    return Aim{order.verb, order.arguments};
}

Result<Aim, Refusal> by_name(const Order& order, const store::Showing& answered,
                             const commands::Opponents& opponents) {
    const auto game = opponents.choose(order.games_named, order.verb->stage, only_board(answered));
    if (!game) {
        return game.error();
    }
    const auto board = std::ranges::find(answered.boards, *game, &store::Shown::game);
    return Aim{order.verb, tidy(game->text() + ' ' + order.arguments),
               board == answered.boards.end() ? std::nullopt : std::optional{*board}};
}

Result<Aim, Refusal> find_target(const ReadTransaction& state, const Verbs& verbs,
                                 const Order& order, const store::Showing& answered,
                                 const commands::Opponents& opponents) {
    std::string_view move = order.arguments;
    const auto named = commands::take_game(move);
    if (order.verb->word != "MOVE") {
        const bool needs_a_board =
            order.verb->takes_a_game() && !named && !order.verb->finds_its_game;
        return needs_a_board ? among(state, verbs, order, answered, opponents)
                             : Aim{order.verb, order.arguments, only_board(answered)};
    }
    if (!named || move.empty()) {
        return among(state, verbs, order, answered, opponents);
    }
    const bool may_be_number =
        !order.is_shouted && is_digit(order.arguments.front()) && !chess::is_numbered(move);
    return by_number(state, order, *named, move, may_be_number ? answered : store::Showing{});
}

}  // namespace

Result<Aim, Refusal> aim(const ReadTransaction& state, const Verbs& verbs, const Order& order,
                         const store::Showing& answered, const commands::Opponents& opponents) {
    auto aimed = order.games_named.empty() ? find_target(state, verbs, order, answered, opponents)
                                           : by_name(order, answered, opponents);
    if (aimed && order.offers_a_draw && aimed->verb == order.verb) {
        aimed->arguments += commands::draw_offer_mark;
    }
    return aimed;
}

}  // namespace chesshive::robot
