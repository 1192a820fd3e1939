// Plays each bot against the one below it, and the strongest against Stockfish limited to 2000 Elo.
//   chesshive-matches STOCKFISH [OPENINGS]
// It fails if a level scores under 65%, or the strongest under 50% against Stockfish.
#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/process.hpp"
#include "engine/bot.hpp"
#include "engine/notation.hpp"
#include "engine/typed_move.hpp"

namespace chesshive::matches {
namespace {

using chess::Bot;
using chess::Game;
using Player = std::function<chess::Move(const Game&)>;

constexpr int stockfish_elo = 2000;
constexpr std::size_t longest_game = 400;  // plies, after which it is a draw

// Each is played once with either colour.
constexpr std::array openings{
    "e4 e5 Nf3 Nc6 Bb5 a6", "d4 d5 c4 e6 Nc3 Nf6",   "e4 c5 Nf3 d6 d4 cxd4",
    "d4 Nf6 c4 g6 Nc3 Bg7", "e4 e6 d4 d5 Nc3 Bb4",   "c4 e5 Nc3 Nf6 g3 d5",
    "e4 c6 d4 d5 e5 Bf5",   "d4 Nf6 c4 e6 Nc3 Bb4",  "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "Nf3 d5 g3 Nf6 Bg2 c6", "d4 d5 c4 c6 Nf3 Nf6",   "e4 d5 exd5 Qxd5 Nc3 Qa5",
    "d4 f5 g3 Nf6 Bg2 e6",  "e4 e5 Nf3 Nf6 Nxe5 d6", "e4 d6 d4 Nf6 Nc3 g6",
    "d4 d5 Bf4 Nf6 e3 c5",  "e4 e5 f4 exf4 Nf3 d5",  "c4 c5 Nf3 Nf6 Nc3 Nc6",
    "e4 c5 Nc3 Nc6 g3 g6",  "d4 d5 c4 dxc4 Nf3 Nf6"};

struct Tally {
    int games() const { return wins + draws + losses; }
    double score() const { return (wins + draws / 2.0) / games(); }
    // One more draw keeps a clean sweep finite.
    double elo_lead() const {
        const double share = (wins + (draws + 1) / 2.0) / (games() + 1);
        return 400 * std::log10(share / (1 - share));
    }

    int wins = 0;
    int draws = 0;
    int losses = 0;
};

Tally play_match(const Player& first, const Player& second, std::size_t count) {
    Tally tally;
    for (std::size_t number = 0; number < 2 * count; ++number) {
        Game game;
        for (const auto san : words(openings.at(number / 2))) {
            game.play(*read_move(game.position(), san));
        }
        const auto is_firsts_turn = [&] { return game.moves().size() % 2 == number % 2; };
        while (game.status() == chess::Status::Active && game.moves().size() < longest_game) {
            game.play((is_firsts_turn() ? first : second)(game));
        }
        if (game.status() == chess::Status::Checkmate) {
            ++(is_firsts_turn() ? tally.losses : tally.wins);
        } else {
            ++tally.draws;
        }
    }
    return tally;
}

chess::Move ask(Dialogue& stockfish, const Game& game) {
    std::string question = "position startpos moves";
    for (const auto move : game.moves()) {
        question += ' ' + to_uci(move);
    }
    stockfish.say(question + "\ngo movetime 100");
    std::string line;
    while (!line.starts_with("bestmove")) {
        line = *stockfish.hear();
    }
    return from_uci(game.position(), words(line).at(1)).value();
}

class Ladder {
public:
    explicit Ladder(std::size_t count) : count_(count) {}

    // Says whether it scored enough.
    bool play(int level, const std::string& rival_name, const Player& rival, double needed) {
        std::chrono::milliseconds slowest{};
        const auto timed = [&](const Game& game) {
            const auto start = std::chrono::steady_clock::now();
            const auto move = Bot::at_level(level)->answer(game);
            slowest = std::max(slowest, duration_cast<std::chrono::milliseconds>(
                                            std::chrono::steady_clock::now() - start));
            return move;
        };
        const Tally tally = play_match(timed, rival, count_);
        leads_.push_back(tally.elo_lead());
        fmt::print("| {} | {} | +{} ={} -{} | {:.0f}% | {:+.0f} | {} ms |\n", level, rival_name,
                   tally.wins, tally.draws, tally.losses, 100 * tally.score(), leads_.back(),
                   slowest.count());
        std::fflush(stdout);
        return tally.score() >= needed;
    }

    // Level 3 has its rating by rule, and the strongest from Stockfish. Each between them takes its
    // share of the way, by its lead over the one below.
    void print_ratings() const {
        const double lowest = Bot::at_level(3)->rating();
        const double span = stockfish_elo + leads_.back() - lowest;
        const double whole = std::accumulate(leads_.begin(), leads_.end() - 1, 0.0);
        double climbed = 0;
        for (std::size_t index = 0; index + 1 < leads_.size(); ++index) {
            climbed += leads_[index];
            fmt::print("Level {}: {:.0f}\n", index + 4,
                       10 * std::round((lowest + span * climbed / whole) / 10));
        }
    }

private:
    std::size_t count_;
    std::vector<double> leads_;
};

bool play_all(const std::string& program, std::size_t count) {
    Ladder ladder{std::clamp<std::size_t>(count, 1, openings.size())};
    fmt::print("| Level | Against | Games | Score | Elo lead | Slowest answer |\n");
    bool is_enough = true;
    for (int level = 4; level <= Bot::strongest; ++level) {
        const Player below = std::bind_front(&Bot::answer, *Bot::at_level(level - 1));
        is_enough =
            ladder.play(level, fmt::format("Level {}", level - 1), below, 0.65) && is_enough;
    }
    Dialogue stockfish{{.arguments = {program}, .time_limit = std::chrono::hours{3}}};
    stockfish.say(
        fmt::format("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {}",
                    stockfish_elo));
    is_enough =
        ladder.play(Bot::strongest, "Stockfish", std::bind_front(ask, std::ref(stockfish)), 0.5) &&
        is_enough;
    ladder.print_ratings();
    return is_enough;
}

}  // namespace
}  // namespace chesshive::matches

int main(int count, char** arguments) {
    if (count < 2) {
        fmt::print(stderr, "usage: chesshive-matches STOCKFISH [OPENINGS]\n");
        return 2;
    }
    const auto openings = chesshive::parse_number<std::size_t>(count > 2 ? arguments[2] : "");
    return chesshive::matches::play_all(arguments[1], openings.value_or(SIZE_MAX)) ? 0 : 1;
}
