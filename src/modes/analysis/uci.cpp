#include "modes/analysis/uci.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/notation.hpp"

namespace chesshive::modes {
namespace {

constexpr int search_depth = 14;
constexpr std::chrono::milliseconds longest_search{1'000};

// For the side to move, from "info depth 9 score cp -31 pv e7e5".
std::optional<int> score_in(const std::vector<std::string_view>& info) {
    const auto at = std::ranges::find(info, "score");
    const auto number = info.end() - at > 2 ? parse_number<int>(at[2]) : std::nullopt;
    if (!number || std::ranges::count(info, "string") > 0) {
        return std::nullopt;
    }
    if (at[1] == "mate") {
        return *number > 0 ? winning_centipawns : -winning_centipawns;
    }
    return std::clamp(*number, -winning_centipawns, winning_centipawns);
}

}  // namespace

Result<Evaluation> Engine::evaluate(const chess::Game& game, std::size_t plies) {
    const auto& position = game.position_before(plies);
    const int sign = position.side_to_move() == chess::Color::White ? 1 : -1;
    if (plies == game.moves().size() && game.status() != chess::Status::Active) {
        return Evaluation{game.status() == chess::Status::Checkmate ? -sign * winning_centipawns
                                                                    : 0};
    }
    const auto& start = game.position_before(0);
    std::string question = start == chess::Position::initial()
                               ? "position startpos moves"
                               : "position fen " + start.fen() + " moves";
    for (std::size_t ply = 0; ply < plies; ++ply) {
        question += ' ' + to_uci(game.moves()[ply]);
    }
    const auto time = std::min(longest_search, std::chrono::milliseconds{time_limit_} / 4);
    question += fmt::format("\ngo depth {} movetime {}", search_depth, time.count());
    dialogue_.say(is_ready_ ? question : "uci");

    for (std::optional<int> score;;) {
        const auto line = dialogue_.hear();
        if (!line) {
            return line.error();
        }
        auto said = words(*line);
        said.resize(std::max<std::size_t>(said.size(), 2));
        if (said[0] == "uciok" && !std::exchange(is_ready_, true)) {
            dialogue_.say(question);
        } else if (const auto found = said[0] == "info" ? score_in(said) : std::nullopt) {
            score = found;
        } else if (said[0] == "bestmove") {
            if (!score || !chess::from_uci(position, said[1])) {
                return Error{"it gave no score, or no legal move"};
            }
            return Evaluation{sign * *score, std::string{said[1]}};
        }
    }
}

}  // namespace chesshive::modes
