#include "hive/types.hpp"

namespace chesshive::hive {

std::optional<GameId> GameId::parse(std::string_view text) {
    const char letter = text.empty() ? ' ' : ascii_upper(text.front());
    const bool has_letter = letter >= 'S' && letter <= 'Z';
    const auto number = parse_number<std::uint32_t>(text.substr(has_letter ? 1 : 0));
    return number ? std::optional{GameId{*number, has_letter ? letter : '\0'}} : std::nullopt;
}

std::string GameId::text() const {
    return std::string(is_classic() ? 0 : 1, series) + std::to_string(number);
}

Ply next_ply(const chess::Position& position) {
    return 2 * position.move_number() - (position.side_to_move() == chess::Color::White ? 1 : 0);
}

std::string Byline::key() const {
    return player.address == node ? Player{player.name, node.boss()}.key() : player.key();
}

std::optional<chess::Color> parse_color(std::string_view text) {
    for (const auto color : {chess::Color::White, chess::Color::Black}) {
        if (text == name(color)) {
            return color;
        }
    }
    return std::nullopt;
}

std::optional<std::string_view> Ending::verdict() const {
    if (winner) {
        return name(*winner);
    }
    return status == chess::Status::Abandoned ? std::nullopt
                                              : std::optional<std::string_view>{"draw"};
}

chess::Game Line::replay() const {
    chess::Game game{start};
    for (const auto& ply : plies) {
        game.play(ply.move);
    }
    return game;
}

std::optional<Ending> ending_of(const chess::Game& game) {
    const auto status = game.status();
    if (status == chess::Status::Active) {
        return std::nullopt;
    }
    if (status == chess::Status::Checkmate) {
        return Ending{status, opposite(game.position().side_to_move())};
    }
    return Ending{status, std::nullopt};
}

}  // namespace chesshive::hive
