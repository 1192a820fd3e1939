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

// These people are at all three nodes. Of two, the earlier wins with either colour.
constexpr std::array<std::size_t, 5> entrants{6, 7, 8, 9, 10};
constexpr std::string_view win_for_white = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7";
constexpr std::string_view win_for_black = "e4 e5 Ke2 Qh4 Kf3 Nf6 Ke3 Qxe4";

constexpr std::size_t bettor = 3;

std::size_t index_of(const std::vector<Person>& people, const nlohmann::json& player) {
    return std::ranges::find(people, player["player_name"].get<std::string>(), &Person::name) -
           people.begin();
}

std::string_view script_for(std::size_t white, std::size_t black) {
    const auto* const meeting = std::ranges::find(meetings, white, &Meeting::white);
    if (meeting != meetings.end()) {
        return meeting->script;
    }
    return white < black ? win_for_white : win_for_black;
}

void arrange_the_tournament(const Network& network, const std::vector<Person>& people, int day) {
    if (day == 1) {
        network.chesshive(
            *people.front().board,
            {"tournament", "create", "Winter Cup", "--prize", "100", "--fee", "5", "--move-hours",
             "48", "--starts", format_time(network.now + std::chrono::days{2})});
    }
    for (const auto index :
         day == 2 ? std::span{entrants}.subspan(0) : std::span<const std::size_t>{}) {
        as(network, people[index], {"grant", "5"});
        as(network, people[index], {"tournament", "enter"});
    }
}

void bet_on_the_first_duel(const Network& network, const std::vector<Person>& people) {
    const std::string game = as(network, people.front(), {"duels"})["duels"].at(0)["game_id"];
    for (const auto& [index, result] : {std::pair{bettor, "white"}, {11, "black"}}) {
        as(network, people[index], {"grant", "20"});
        as(network, people[index], {"bet", game, result, "20"});
    }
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
    arrange_the_tournament(network, people, day);
    if (day == 4) {
        bet_on_the_first_duel(network, people);
    } else if (day == 20) {
        as(network, people.at(5), {"challenge", "--days", "5"});
    }
}

void play_duels(const Network& network, const std::vector<Person>& people) {
    const auto games = nlohmann::json::parse(
        network.chesshive(*people.front().board, {"games", "--kind", "duel", "--json"}));
    for (const auto& game : games) {
        if (game["status"] != "active") {
            continue;
        }
        const std::size_t white = index_of(people, game["white"]);
        const std::size_t black = index_of(people, game["black"]);
        const std::size_t plies = game["plies"];
        const auto script = words(script_for(white, black));
        const Person& mover = people.at(plies % 2 == 0 ? white : black);
        if (plies < script.size()) {
            network.chesshive(*mover.board, {"move", game["game_id"], std::string{script[plies]},
                                             "--player", mover.name});
        } else {
            as(network, mover, {"resign", game["game_id"]});
        }
    }
}

std::vector<std::string> sum_up_duels(const Network& network, const std::vector<Person>& people) {
    const auto line_of = [&](const Person& person, std::string_view kind) {
        const auto statement = as(network, person, {"credits"})["statement"];
        const auto line =
            std::ranges::find_if(statement, [&](const auto& each) { return each["kind"] == kind; });
        if (line == statement.end()) {
            throw std::runtime_error{fmt::format("{} has had no {}", person.name, kind)};
        }
        return (*line)["amount"].template get<int>();
    };
    const auto best = as(network, people.front(), {"ratings"}).at(0);
    const auto cup = as(network, people.front(), {"tournament", "list"}).at(0);
    const Person& champion = people.at(index_of(people, cup["champion"]));
    return {
        fmt::format("People at different BBSes have played duels. {} leads the ratings, with {}.",
                    best["player_name"].get<std::string>(), best["rating"].get<int>()),
        fmt::format("{} has won the {}, a knockout of {} across the three nodes, and {} credits.",
                    champion.name, cup["name"].get<std::string>(), cup["entrants"].size(),
                    line_of(champion, "prize")),
        fmt::format("{} has won {} credits by a bet on a duel.", people[bettor].name,
                    line_of(people[bettor], "winnings"))};
}

}  // namespace chesshive::demo
