#include "robot/aim.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "commands/obey.hpp"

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

Result<Aim, Refusal> among(const ReadTransaction& state, const Verbs& verbs, const Order& order,
                           store::Showing offered) {
    const auto typed = commands::move_in(order.arguments);
    const auto& spoken_of = order.games_spoken_of;
    const auto is_other = [&](const store::Shown& each) {
        return std::ranges::none_of(spoken_of,
                                    [&](GameId id) { return state.in_full(id) == each.game; });
    };
    if (!spoken_of.empty() && !offered.boards.empty() && !offered.prompt) {
        const GameId shown = offered.boards.front().game;
        if (std::erase_if(offered.boards, is_other); offered.boards.empty()) {
            return Refusal{
                other_game,
                {{"move", std::string{typed}}, {"game", shown}, {"other", spoken_of.back()}}};
        }
    }
    const auto count = [&] { return offered.boards.size() + (offered.prompt ? 1 : 0); };
    if (count() > 1) {
        std::erase_if(offered.boards,
                      [&](const store::Shown& each) { return !is_legal_on(state, each, typed); });
        if (offered.prompt && !is_legal_in(*offered.prompt, typed)) {
            offered.prompt.reset();
        }
    }
    if (count() > 1) {
        std::vector<GameId> games;
        std::ranges::transform(offered.boards, std::back_inserter(games), &store::Shown::game);
        return Refusal{several_boards,
                       {{"move", std::string{typed}},
                        {"games", games},
                        {"game", games.front()},
                        {"command", offered.prompt ? offered.prompt->command : ""}}};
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

}  // namespace

Result<Aim, Refusal> aim(const ReadTransaction& state, const Verbs& verbs, const Order& order,
                         const store::Showing& answered) {
    if (order.verb->word != "MOVE") {
        return Aim{order.verb, order.arguments, only_board(answered)};
    }
    std::string_view move = order.arguments;
    const auto named = commands::take_game(move);
    if (!named || move.empty()) {
        return among(state, verbs, order, answered);
    }
    const bool may_be_number =
        !order.is_shouted && is_digit(order.arguments.front()) && !chess::is_numbered(move);
    return by_number(state, order, *named, move, may_be_number ? answered : store::Showing{});
}

}  // namespace chesshive::robot
