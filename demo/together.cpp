#include "together.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "modes/puzzle/puzzle.hpp"

namespace chesshive::demo {
namespace {

// For each ply, the move that wins its ballot and the one that does not.
constexpr std::string_view vote_script =
    "e4/d4 e5/c5 f4/Nf3 exf4/d5 Nf3/Bc4 g5/d6 h4/Bc4 g4/f6 Ne5/Ng5 Nf6/h5 d4/Bc4 d6/Qe7 Nd3/Nc4 "
    "Nxe4/Nh5 Bxf4/Qe2 Bg7/Qe7 c3/Be2 O-O/Qe7 Nd2/Be2 Re8/d5 Nxe4/Be2";
constexpr std::string_view team_script =
    "d4/e4 d5/Nf6 c4/Bf4 e6/c6 Nc3/Nf3 Nf6/c5 Bg5/cxd5 Be7/Nbd7 e3/Nf3 O-O/h6 Nf3/Rc1 h6/Nbd7 "
    "Bh4/Bxf6 b6/Ne4 cxd5/Be2 Nxd5/exd5 Bxe7/Bg3 Qxe7/Nxe7 Nxd5/Rc1 exd5/Bb7 Rc1/Bd3";

struct Line {
    int day;
    std::size_t person;
    const char* command;
};

// The first three people are White's team, and the next three Black's.
constexpr std::array<Line, 15> talk{
    {{1, 0, "JOIN T1 WHITE"},
     {1, 1, "JOIN T1 WHITE"},
     {1, 2, "JOIN T1 WHITE"},
     {1, 3, "JOIN T1 BLACK"},
     {1, 4, "JOIN T1 BLACK"},
     {1, 5, "JOIN T1 BLACK"},
     {2, 0, "TEAM T1 Shall we try the Queen's Gambit?"},
     {3, 6, "SAY 1 2...d6 is solid, if a little sleepy."},
     {4, 7, "PREDICT 1 WHITE"},
     {4, 9, "PREDICT 1 DRAW"},
     {8, 11, "SAY V1 The King's Gambit! This hive has no fear."},
     {14, 8, "SAY 1 16. The queen for a mate. I never saw it coming."},
     {19, 10, "SAY 3 5. A new queen on move five, and it lasted one ply."},
     {20, 6, "PREDICT 3 BLACK"},
     {1, 7, "SUGGEST V1 e4 Open games are more fun."}}};

nlohmann::json ask(const Network& network, const Board& board, std::vector<std::string> words) {
    words.emplace_back("--json");
    return nlohmann::json::parse(network.chesshive(board, words));
}

void vote(Network& network, std::span<const Person> voters, const std::string& game,
          std::size_t plies, std::string_view script) {
    const auto [winner, loser] = cut(words(script).at(plies), '/');
    for (std::size_t index = 0; index < voters.size(); ++index) {
        network.send_netmail(voters[index],
                             fmt::format("VOTE {} {}", game, index % 3 == 1 ? loser : winner));
    }
}

}  // namespace

void cast_votes(Network& network, const std::vector<Person>& people, int day) {
    const Board& hub = *people.front().board;
    const auto games = ask(network, hub, {"games", "--votes"});
    const std::size_t team_plies = games.at(1)["plies"];
    vote(network, std::span{people}.subspan(day % 7, 5), "V1", games.at(0)["plies"], vote_script);
    vote(network, std::span{people}.subspan(team_plies % 2 * 3, 3), "T1", team_plies, team_script);
}

void take_part(Network& network, const std::vector<Person>& people, int day) {
    for (const auto& line : talk) {
        if (line.day == day) {
            network.send_netmail(people.at(line.person), line.command);
        }
    }
    cast_votes(network, people, day);
    const Board& hub = *people.front().board;
    const auto position =
        *chess::Position::from_fen(ask(network, hub, {"puzzle"})["fen"].get<std::string>());
    for (const int turn : {day * day, day + 5}) {
        network.send_netmail(people[turn % people.size()],
                             "SOLVE " + modes::puzzle_at(position)->answer());
    }
}

std::vector<std::string> sum_up(const Network& network, const Board& board) {
    const auto voted = ask(network, board, {"show", "V1"});
    const auto teams = ask(network, board, {"show", "T1"});
    const auto first = ask(network, board, {"show", "1"});
    const auto solver = ask(network, board, {"leaderboard"}).at("puzzles").at(0);
    std::vector<std::string> said{
        fmt::format("Ballots have chosen {} plies of game V1, and two teams {} of game T1.",
                    voted["plies"].get<int>(), teams["plies"].get<int>()),
        fmt::format("Game 1 has {} comments. {} has solved {} daily puzzles.",
                    first.at("comments").size(), solver["player_name"].get<std::string>(),
                    solver["score"].get<int>())};
    if (first.contains("analysis")) {
        said.push_back(
            fmt::format("Stockfish has analysed game 1: White was {}% accurate, and Black {}%.",
                        first["analysis"]["white_accuracy"].get<int>(),
                        first["analysis"]["black_accuracy"].get<int>()));
    }
    return said;
}

}  // namespace chesshive::demo
