#include "engine/duplicate/writing.hpp"
#include "engine/wasm/answers.hpp"

namespace chesshive::wasm {
namespace {

std::string refused(const duplicate::Refusal& refusal) {
    return R"({"refusal":)" + write_json(refusal) + '}';
}

}  // namespace

Answer play_duplicate(std::string_view question) {
    const auto [typed, list] = cut(question, '\n');
    auto game = duplicate::read_game(list);
    if (!game) {
        return refused(game.error());
    }
    if (!typed.empty()) {
        const auto step = read_step(*game, typed);
        if (!step) {
            return refused(step.error());
        }
        game->play(*step);
    }
    return write_json(*game);
}

Answer export_duplicate(std::string_view question) {
    const auto [name, list] = cut(question, '\n');
    const auto game = duplicate::read_game(list);
    if (!game) {
        return Error{"that is no game"};
    }
    const auto board = duplicate::parse_board(name);
    return lines_json(board ? write_pgn(*game, *board) : write_list(*game));
}

}  // namespace chesshive::wasm
