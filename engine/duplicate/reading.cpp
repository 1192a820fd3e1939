#include "engine/duplicate/reading.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace chesshive::duplicate {
namespace {

using Kind = Refusal::Kind;

constexpr std::size_t quoted_bytes = 40;

// The list has no board to go by, so b2b4 is never a bishop's move, and a number is no check.
std::optional<chess::Spelling> spelling_of(std::string_view typed) {
    auto spelling = chess::read_spelling(typed);
    if (spelling) {
        spelling->number.reset();
        spelling->side.reset();
        spelling->rival = spelling->pattern.piece ? spelling->rival : std::nullopt;
    }
    return spelling;
}

// Each that it means on either board.
std::vector<Step> meanings(const Game& game, const chess::Spelling& spelling) {
    std::vector<Step> found;
    for (const Board board : boards_of(game.turn())) {
        const auto read = read_move(game.on(board).position(), spelling);
        for (const auto move : read ? std::vector{*read} : read.error().candidates) {
            if (std::count(found.begin(), found.end(), Step::of(move)) == 0) {
                found.push_back(Step::of(move));
            }
        }
    }
    return found;
}

std::vector<Refusal::Objection> objections_to(const Game& game, const chess::Spelling& spelling) {
    const auto [first, second] = boards_of(game.turn());
    std::vector<Refusal::Objection> found;
    for (const auto& [board, other] : {std::pair{first, second}, std::pair{second, first}}) {
        const auto from = spelling.pattern.from;
        const auto own = game.on(other).position().pieces(color_of(game.turn()));
        const bool is_ghost = !chess::several(from) && (game.ghosts(other) & own & from) != 0;
        if (const auto read = read_move(game.on(board).position(), spelling); !read) {
            found.push_back({board, is_ghost ? "ghost" : name(read.error().cause)});
        }
    }
    return found;
}

bool is_round_number(std::string_view word) {
    return word.find_first_not_of("0123456789.)") == std::string_view::npos &&
           (word.size() < 4 || !is_digit(word.back()));
}

std::vector<std::string> moves_in(std::string_view text) {
    std::string plain{without_byte_order_mark(text)};
    std::replace(plain.begin(), plain.end(), '\r', '\n');
    std::replace_if(
        plain.begin(), plain.end(), [](char c) { return c == ',' || c == ';'; }, ' ');
    std::vector<std::string> moves;
    for (const auto line : split(plain, '\n')) {
        const std::string spaced = tidy(line);
        for (const auto word : words(spaced)) {
            if (word.starts_with('#')) {
                break;
            }
            if (!is_round_number(word)) {
                moves.emplace_back(word);
            }
        }
    }
    return moves;
}

}  // namespace

std::string_view name(Kind kind) {
    constexpr std::array names{"unreadable", "ambiguous", "illegal", "game_over", "too_long"};
    return names.at(static_cast<std::size_t>(kind));
}

Result<Step, Refusal> read_step(const Game& game, std::string_view typed) {
    const auto refusal = [&](Kind kind) {
        return Refusal{kind, game.steps().size() + 1, game.turn(),
                       tidy(clamp_bytes(trim(typed), quoted_bytes))};
    };
    const auto spelling = spelling_of(typed);
    if (!spelling || game.status() != chess::Status::Active) {
        return refusal(spelling ? Kind::GameOver : Kind::Unreadable);
    }
    const auto meant = meanings(game, *spelling);
    auto playable = meant;
    std::erase_if(playable, [&](Step step) { return !game.fits(step); });
    if (playable.size() == 1) {
        return playable.front();
    }
    Refusal refused = refusal(playable.empty() ? Kind::Illegal : Kind::Ambiguous);
    if (playable.empty()) {
        refused.objections =
            objections_to(game, *(meant.empty() ? spelling : spelling_of(meant.front().text())));
    }
    refused.candidates = playable;
    return refused;
}

Result<Game, Refusal> read_game(std::string_view text) {
    if (text.size() > longest_list) {
        return Refusal{Kind::TooLong};
    }
    Game game;
    for (const auto& typed : moves_in(text)) {
        const auto step = read_step(game, typed);
        if (!step) {
            return step.error();
        }
        game.play(*step);
    }
    return game;
}

}  // namespace chesshive::duplicate
