#include "duels.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace chesshive::demo {
namespace {

struct Meeting {
    int day;
    std::size_t white;
    std::size_t black;
    std::string_view script;  // whoever is to move at its end resigns
};

constexpr std::array<Meeting, 4> meetings{
    {{2, 0, 1, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7 Ke7 Nd5"},
     {7, 2, 0, "d4 Nf6 Nd2 e5 dxe5 Ng4 h3 Ne3"},
     {12, 1, 0, "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2 Ngf6 Nd6"},
     {19, 4, 2, "c4 e5 Nc3 Nf6 g3 d5 cxd5 Nxd5 Bg2 Nb6 Nf3 Nc6 O-O Be7 d3 O-O a3 Be6 b4 a5"}}};

nlohmann::json as(const Network& network, const Person& person, std::vector<std::string> words) {
    words.insert(words.end(), {"--json", "--player", person.name});
    return nlohmann::json::parse(network.chesshive(*person.board, words));
}

}  // namespace

void arrange_duels(const Network& network, const std::vector<Person>& people, int day) {
    for (const auto& [challenged_on, white, black, script] : meetings) {
        const Person& opponent = people.at(black);
        if (day == challenged_on) {
            as(network, people.at(white),
               {"challenge", opponent.name + '@' + opponent.board->bbs.text(), "--color", "white"});
        } else if (day == challenged_on + 1) {
            as(network, opponent,
               {"accept", as(network, opponent, {"duels"})["duels"].back()["game_id"]});
        }
    }
    if (day == 20) {
        as(network, people.at(5), {"challenge", "--days", "5"});
    }
}

void play_duels(const Network& network, const std::vector<Person>& people) {
    const auto games = nlohmann::json::parse(
        network.chesshive(*people.front().board, {"games", "--kind", "duel", "--json"}));
    for (const auto& game : games) {
        const auto* const meeting = std::ranges::find_if(meetings, [&](const Meeting& each) {
            return game["status"] == "active" &&
                   game["white"]["player_name"] == people.at(each.white).name;
        });
        if (meeting == meetings.end()) {
            continue;
        }
        const std::size_t plies = game["plies"];
        const auto script = words(meeting->script);
        const Person& mover = people.at(plies % 2 == 0 ? meeting->white : meeting->black);
        if (plies < script.size()) {
            network.chesshive(*mover.board, {"move", game["game_id"], std::string{script[plies]},
                                             "--player", mover.name});
        } else {
            as(network, mover, {"resign", game["game_id"]});
        }
    }
}

std::string sum_up_duels(const Network& network, const Board& board) {
    const auto best = nlohmann::json::parse(network.chesshive(board, {"ratings", "--json"})).at(0);
    return fmt::format(
        "People at different BBSes have played duels, and {} leads the ratings with {}.",
        best["player_name"].get<std::string>(), best["rating"].get<int>());
}

}  // namespace chesshive::demo
