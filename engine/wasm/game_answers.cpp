#include "base/text.hpp"
#include "engine/bot.hpp"
#include "engine/material.hpp"
#include "engine/notation.hpp"
#include "engine/pgn.hpp"
#include "engine/viewer.hpp"
#include "engine/wasm/answers.hpp"

namespace chesshive::wasm {
namespace {

// Takes the question's first two lines.
Result<chess::Game> take_game(std::string_view& question) {
    const auto [fen, rest] = cut(question, '\n');
    const auto [moves, more] = cut(rest, '\n');
    question = more;
    const auto start = chess::Position::from_fen(fen);
    if (!start) {
        return start.error();
    }
    chess::Game game{*start};
    for (const auto uci : words(moves)) {
        const auto move = chess::from_uci(game.position(), uci);
        if (!move) {
            return Error{"the move " + std::string{uci} + " is illegal"};
        }
        game.play(*move);
    }
    return game;
}

}  // namespace

Answer read_typed(std::string_view question) {
    using chess::in_quotes;
    const auto game = take_game(question);
    if (!game) {
        return game.error();
    }
    const auto move = chess::read_move(*game, question);
    std::vector<std::string> meant;
    for (const auto each : move ? std::vector{*move} : move.error().candidates) {
        meant.push_back(in_quotes(to_uci(each)));
    }
    return R"({"kind":)" + in_quotes(move ? "legal" : name(move.error().kind)) + R"(,"cause":)" +
           in_quotes(move ? "none" : name(move.error().cause)) + R"(,"moves":[)" +
           join(meant, ",") + "]}";
}

Answer look_at(std::string_view question) {
    using chess::in_quotes;
    const auto game = take_game(question);
    if (!game) {
        return game.error();
    }
    const auto& position = game->position();
    std::vector<std::string> sans;
    for (std::size_t index = 0; index < game->moves().size(); ++index) {
        sans.push_back(in_quotes(to_san(game->position_before(index), game->moves()[index])));
    }
    const chess::Color side = position.side_to_move();
    const auto color = [](std::optional<chess::Color> each) {
        return each ? in_quotes(name(*each)) : "null";
    };
    const auto status = game->status();
    const auto winner =
        status == chess::Status::Checkmate ? std::optional{opposite(side)} : std::nullopt;
    return R"({"data":)" + viewer_data(*game) + R"(,"sans":[)" + join(sans, ",") +
           R"(],"winner":)" + color(winner) + R"(,"winner_on_time":)" +
           color(winner_on_time(position)) + R"(,"states":)" + in_quotes(viewer_states(*game)) +
           R"(,"leads":)" + in_quotes(viewer_leads(*game)) + R"(,"status":)" +
           in_quotes(name(status)) + R"(,"side":)" + in_quotes(name(side)) + R"(,"check":)" +
           (position.in_check() ? "true" : "false") + R"(,"legal":)" + viewer_moves(position) + '}';
}

Answer ask_bot(std::string_view question) {
    const auto game = take_game(question);
    const auto bot = chess::Bot::parse(question);
    if (!game || !bot || !game->position().has_legal_move()) {
        return Error{"no bot has a move there"};
    }
    return chess::in_quotes(to_uci(bot->answer(*game)));
}

Answer offer_draw(std::string_view question) {
    const auto game = take_game(question);
    if (!game || !game->position().has_legal_move()) {
        return Error{"that game is not in play"};
    }
    return chess::in_quotes(name(answer_to_draw_offer(*game)));
}

}  // namespace chesshive::wasm
