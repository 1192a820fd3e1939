#include "store/local/shown.hpp"

#include "base/text.hpp"

namespace chesshive::store {

std::string spell(const std::vector<Shown>& boards) {
    std::vector<std::string> pieces;
    pieces.reserve(boards.size());
    for (const auto& [game, ply] : boards) {
        pieces.push_back(game.text() + ':' + std::to_string(ply));
    }
    return join(pieces, " ");
}

std::vector<Shown> read_boards(std::string_view text) {
    std::vector<Shown> boards;
    for (const auto word : words(text)) {
        const auto [name, ply] = cut(word, ':');
        if (const auto game = GameId::parse(name)) {
            boards.push_back({*game, parse_number<Ply>(ply).value_or(0)});
        }
    }
    return boards;
}

}  // namespace chesshive::store
