#include "modes/analysis/uci.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "base/text.hpp"
#include "engine/notation.hpp"

namespace chesshive::modes {
namespace {

constexpr int search_depth = 14;
constexpr std::ptrdiff_t longest_sequel = 8;  // plies
constexpr std::chrono::milliseconds longest_search{1'000};
// An engine that has not said "readyok" by then is asked all the same.
constexpr std::chrono::milliseconds longest_readying{2'000};

int sign_of(const chess::Position& position) {
    return position.side_to_move() == Color::White ? 1 : -1;
}

// From "info depth 9 score cp -31 pv e7e5", which is for the side to move. A bound is no score: the
// search has only found that the true one lies beyond it.
std::optional<Evaluation> score_in(const std::vector<std::string_view>& info, int sign) {
    const auto at = std::ranges::find(info, "score");
    const auto number = info.end() - at > 2 ? parse_number<int>(at[2]) : std::nullopt;
    const auto rank = std::ranges::find(info, "multipv");
    const bool is_lesser_line = info.end() - rank > 1 && rank[1] != "1";
    const auto has = [&](std::string_view word) { return std::ranges::count(info, word) > 0; };
    if (!number || is_lesser_line || has("string") || has("lowerbound") || has("upperbound")) {
        return std::nullopt;
    }
    if (at[1] == "mate") {
        const int winner = *number > 0 ? sign : -sign;
        return Evaluation{winner * winning_centipawns, "", winner};
    }
    return Evaluation{sign * std::clamp(*number, -winning_centipawns, winning_centipawns), "", 0};
}

std::vector<std::string> line_in(const std::vector<std::string_view>& info) {
    const auto first = std::ranges::find(info, "pv");
    if (first == info.end()) {
        return {};
    }
    return {first + 1, first + std::min(info.end() - first, longest_sequel + 2)};
}

}  // namespace

Result<Evaluation> Engine::evaluate(const chess::Game& game, std::size_t plies) {
    const auto& position = game.position_before(plies);
    if (plies == game.moves().size() && game.status() != chess::Status::Active) {
        const int winner = game.status() == chess::Status::Checkmate ? -sign_of(position) : 0;
        return Evaluation{winner * winning_centipawns, "", winner};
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
    return ask(question, position);
}

Result<Evaluation> Engine::ask(const std::string& question, const chess::Position& position) {
    // Hearing blocks, so another thread holds a game's first question until the promise is dropped.
    std::future<void> asking;
    std::optional<std::promise<void>> unready;
    const auto ask_when_ready = [&](const std::future<void>& ready) {
        ready.wait_for(std::min(longest_readying, std::chrono::milliseconds{time_limit_} / 4));
        dialogue_.say(question);
    };
    const auto begin_game = [&] {
        is_in_a_game_ = true;
        dialogue_.say("ucinewgame\nisready");
        asking = std::async(std::launch::async, ask_when_ready, unready.emplace().get_future());
    };
    if (has_greeted_ && !is_in_a_game_) {
        begin_game();
    } else {
        dialogue_.say(has_greeted_ ? question : "uci");
    }

    std::vector<std::string> expected;
    for (Evaluation found{.is_scored = false};;) {
        const auto line = dialogue_.hear();
        if (!line) {
            return line.error();
        }
        auto said = words(*line);
        said.resize(std::max<std::size_t>(said.size(), 2));
        if (said[0] == "uciok" && !std::exchange(has_greeted_, true)) {
            begin_game();
        } else if (said[0] == "readyok") {
            unready.reset();
        } else if (said[0] == "info") {
            if (const auto scored = score_in(said, sign_of(position))) {
                found = *scored;
                expected = line_in(said);
            }
        } else if (said[0] == "bestmove") {
            if (!chess::from_uci(position, said[1])) {
                return Error{"it gave no legal move"};
            }
            found.best = said[1];
            if (!expected.empty() && expected.front() == found.best) {
                found.sequel.assign(expected.begin() + 1, expected.end());
            }
            return found;
        }
    }
}

}  // namespace chesshive::modes
