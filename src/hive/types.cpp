#include "hive/types.hpp"

namespace chesshive::hive {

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
    chess::Game game;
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
