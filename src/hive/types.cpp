#include "hive/types.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::hive {
namespace {

constexpr int hashed_bits = 4 * GameId::hashed_digits;
constexpr std::int64_t greatest_hashed = (std::int64_t{1} << hashed_bits) - 1;

// An abbreviation must be neither a word, such as "decade", nor a move, such as "d7d8b".
std::optional<GameId> parse_hashed(std::string_view text) {
    constexpr int fewest_digits = 4;
    const auto digits = text.substr(1);
    const auto missing = GameId::hashed_digits - std::ssize(digits);
    const auto start = parse_number<std::uint64_t>(digits, 16);
    if (!start || missing < 0 || std::ssize(digits) < fewest_digits ||
        (missing > 0 && (std::ranges::none_of(digits, is_digit) || chess::looks_like_move(text)))) {
        return std::nullopt;
    }
    return GameId{std::int64_t{missing} << hashed_bits | static_cast<std::int64_t>(*start)
                                                             << 4 * missing,
                  GameId::hashed_series};
}

}  // namespace

std::optional<GameId> GameId::parse(std::string_view text) {
    const char letter = text.empty() ? ' ' : ascii_upper(text.front());
    if (letter == hashed_series) {
        return parse_hashed(text);
    }
    const bool has_letter = letter >= 'S' && letter <= 'Z';
    const auto number = parse_number<std::uint32_t>(text.substr(has_letter ? 1 : 0));
    return number ? std::optional{GameId{*number, has_letter ? letter : '\0'}} : std::nullopt;
}

GameId GameId::from_hash(const Hash& hash) {
    return parse(hashed_series + to_hex(hash.raw()).substr(0, hashed_digits)).value();
}

std::string GameId::text() const {
    if (is_hashed()) {
        return fmt::format("{}{:013x}", series, number & greatest_hashed)
            .substr(0, 1 + hashed_digits - static_cast<std::size_t>(number >> hashed_bits));
    }
    return std::string(is_classic() ? 0 : 1, series) + std::to_string(number);
}

std::string GameId::brief() const {
    const std::string whole = text();
    std::size_t length = is_hashed() ? 6 : whole.size();
    while (length < whole.size() && !parse(whole.substr(0, length))) {
        ++length;
    }
    return whole.substr(0, length);
}

GameRange GameRange::of_series(char series) {
    return series == GameId::hashed_series ? GameRange{{0, series}, {greatest_hashed, series}}
                                           : GameRange{{1, series}, {limits::game_number, series}};
}

GameRange GameRange::meant_by(GameId abbreviation) {
    const std::int64_t first = abbreviation.number & greatest_hashed;
    const std::int64_t count = std::int64_t{1} << 4 * (abbreviation.number >> hashed_bits);
    return {{first, abbreviation.series}, {first + count - 1, abbreviation.series}};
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
