// What a page may ask of the engine, once it is built as WebAssembly. The page writes its question
// into `question_of_size`, calls a function, and reads the answer up to its NUL. Both are UTF-8.
#include <string>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::wasm {
namespace {

std::string& shared_text() {
    static std::string text;
    return text;
}

// A FEN, and the moves from it in UCI.
std::optional<chess::Game> game_of(std::string_view fen, std::string_view moves) {
    const auto start = chess::Position::from_fen(fen);
    if (!start) {
        return std::nullopt;
    }
    chess::Game game{*start};
    for (const auto uci : words(moves)) {
        const auto move = chess::from_uci(game.position(), uci);
        if (!move) {
            return std::nullopt;
        }
        game.play(*move);
    }
    return game;
}

std::string answer_to_typing(std::string_view question) {
    const auto [fen, rest] = cut(question, '\n');
    const auto [moves, typed] = cut(rest, '\n');
    const auto game = game_of(fen, moves);
    if (!game) {
        return "no_game";
    }
    const auto move = chess::read_move(*game, typed);
    if (move) {
        return "legal none " + to_uci(*move);
    }
    std::string answer{name(move.error().kind)};
    answer.append(" ").append(name(move.error().cause));
    for (const auto candidate : move.error().candidates) {
        answer += ' ' + to_uci(candidate);
    }
    return answer;
}

}  // namespace

extern "C" char* question_of_size(std::size_t bytes) {
    shared_text().resize(bytes);
    return shared_text().data();
}

// Three lines: a game's start, its moves, and what was typed. The answer is words: `legal` or the
// kind of refusal, its cause, and each move that may be meant.
extern "C" const char* read_typed_move() {
    shared_text() = answer_to_typing(shared_text());
    return shared_text().c_str();
}

}  // namespace chesshive::wasm
