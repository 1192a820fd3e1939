// Three weeks in the life of a hive. The people are invented and their moves are scripted; all that
// happens to the moves is the work of `chesshive run` on real packets.
#include <fstream>
#include <future>
#include <map>
#include <random>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/process.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "club.hpp"
#include "duels.hpp"
#include "network.hpp"
#include "scripts.hpp"
#include "small_board.hpp"
#include "together.hpp"

namespace chesshive::demo {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

constexpr int days = 21;
constexpr int rounds_a_day = 4;
constexpr int moves_a_day = 2;
constexpr int drawn_game = 6;

class Story {
public:
    Story(const Path& program, const Path& folder)
        : network_(program, folder, parse_time("2026-02-02T07:00:00Z").value()) {
        const std::array names{"Ann Okafor",  "Bob Lindqvist", "Chiara Russo", "Dmitri Volkov",
                               "Eve Tanaka",  "Femi Adeyemi",  "Greta Novak",  "Hugo Marín",
                               "Ines Duarte", "Jörg Weber",    "Kai Nakoa",    "Лена Орлова"};
        for (const char* const name : names) {
            people_.push_back({name, &boards_[people_.size() % boards_.size()]});
        }
    }

    void tell(const std::string& analysis_seconds) {
        auto small_board = std::async(std::launch::async, play_small_board, network_);
        found_the_hive();
        stage_a_race();
        for (const Time start = network_.now; day_ <= days; ++day_) {
            moves_today_.clear();
            for (int round = 0; round < rounds_a_day; ++round) {
                network_.now = start + (day_ - 1) * 24h + round * 4h + 10min;
                play_a_round();
                if (round == 1) {
                    act_together();
                }
            }
        }
        day_ = days;
        cast_votes(network_, people_, day_);
        check_agreement();
        analyse(analysis_seconds);
        for (const auto& sentence : sum_up(network_, boards_[0])) {
            say(sentence);
        }
        for (const auto& sentence : sum_up_duels(network_, people_)) {
            say(sentence);
        }
        fmt::print(
            "\nMeanwhile, dogwood is a hive of one BBS, where three people call once a day.\n");
        for (const auto& [day, text] : small_board.get()) {
            day_ = day;
            say(text);
        }
        fmt::print("\n{}", seed_club_member(network_, boards_[0]));
        fmt::print("\nOpen the site in a browser:\n{}\n",
                   (network_.home(boards_[0]) / "site/index.html").string());
    }

private:
    void say(const std::string& text) const {
        const auto lines = wrap(text, 70);
        std::string label = fmt::format("Day {}", day_);
        for (const auto line : split(lines, '\n')) {
            fmt::print("{:<8} {}\n", std::exchange(label, ""), line);
        }
        std::fflush(stdout);
    }

    // Only the hub keeps its pages up as it goes, since publishing takes most of a run.
    std::vector<ftn::Message> run(const Board& board) {
        network_.now += 1min;
        network_.run(board, &board == boards_.data());
        return network_.collect(board, boards_);
    }

    // The hub goes between its two spokes, so that each hears the other.
    std::vector<ftn::Message> exchange_mail() {
        std::vector<ftn::Message> netmail;
        for (const int index : {1, 2, 0, 1, 2}) {
            const auto more = run(boards_[index]);
            netmail.insert(netmail.end(), more.begin(), more.end());
        }
        return netmail;
    }

    void found_the_hive() {
        const Board& hub = boards_[0];
        const auto init = [&](const Board& board, std::vector<std::string> more) {
            more.insert(more.begin(), {"init", "--timezone", "UTC", "--address",
                                       board.point().text(), "--link", board.bbs.text()});
            network_.chesshive(board, more);
        };
        init(hub, {"--link", boards_[1].point().text(), "--link", boards_[2].point().text()});
        const std::string invite = network_.chesshive(hub, {"invite"});
        for (const int index : {1, 2}) {
            init(boards_[index], {"--link", hub.point().text(), "--join", invite});
        }
        exchange_mail();
        for (const int index : {1, 2}) {
            network_.chesshive(hub, {"admit", boards_[index].point().text()});
        }
        exchange_mail();
        say("alder founds a hive. birch and cedar ask to join, and are admitted.");
    }

    void stage_a_race() {
        const Person& first = people_[1];
        const Person& second = people_[2];
        network_.send_netmail(first, "MOVE 1 1. e4");
        network_.send_netmail(second, "MOVE 1 1. d4");
        say(fmt::format(
            "A race in game 1: {} mails 1. e4 to {}, and {} mails 1. d4 to {} a minute later.",
            first.name, first.board->name, second.name, second.board->name));
        const auto netmail = exchange_mail();
        for (const auto& letter : netmail) {
            if (!letter.reply_to) {
                say(fmt::format("{} is told: \"{}\"", letter.to,
                                tidy(letter.text.substr(0, letter.text.find("\n\n")))));
            }
        }
        players_[1].push_back(&first);
        ++moves_today_[&first];
    }

    // Somebody with a move to spare, who played neither of the game's last two.
    const Person* volunteer(const std::vector<const Person*>& players) {
        const Person* const person = &people_[std::min(random_() % 14, random_() % people_.size())];
        const auto recent = players.end() - std::min<std::ptrdiff_t>(2, std::ssize(players));
        const bool may_play = moves_today_[person] < moves_a_day &&
                              std::find(recent, players.end(), person) == players.end();
        return may_play ? person : nullptr;
    }

    void play_a_round() {
        for (const auto& game : Json::parse(network_.chesshive(boards_[0], {"games", "--json"}))) {
            const int number = game["game_id"];
            const std::size_t plies = game["plies"];
            const auto script = words(number <= std::ssize(scripts) ? scripts.at(number - 1) : "");
            const Person* const person = volunteer(players_[number]);
            const bool is_agreed = number == drawn_game && day_ >= days - 2;
            if (person != nullptr && plies < script.size() && !is_agreed &&
                random_() % 10 < (number == 3 ? 6 : 9)) {
                network_.send_netmail(*person,
                                      fmt::format("MOVE {} {}{}{}", number, plies / 2 + 1,
                                                  plies % 2 == 0 ? ". " : "...", script[plies]));
                players_[number].push_back(person);
                ++moves_today_[person];
            }
        }
        play_duels(network_, people_);
        for (const auto& reply : exchange_mail()) {
            if (reply.reply_to && reply.text.find("You played") == std::string::npos) {
                throw std::runtime_error{"a move was refused: " + reply.text};
            }
        }
        report_endings();
    }

    void act_together() {
        take_part(network_, people_, day_);
        arrange_duels(network_, people_, day_);
        if (day_ == days - 2) {
            for (const Person* const person :
                 std::set(players_[drawn_game].begin(), players_[drawn_game].end())) {
                network_.send_netmail(*person, fmt::format("DRAW {}", drawn_game));
            }
        }
        exchange_mail();
    }

    void report_endings() {
        for (const auto& game :
             Json::parse(network_.chesshive(boards_[2], {"games", "--all", "--json"}))) {
            const int number = game["game_id"];
            if (game["status"] == "active" || !ended_.insert(number).second) {
                continue;
            }
            if (game["status"] == "abandoned") {
                say(
                    fmt::format("Nobody has moved in game {} for a week. The arbiter seals it as "
                                "abandoned, and a new game takes its place.",
                                number));
                continue;
            }
            if (game["status"] == "draw-agreement") {
                say(fmt::format("The players of game {} agree to a draw, and the arbiter seals it.",
                                number));
                continue;
            }
            const auto last = Json::parse(network_.chesshive(
                boards_[2], {"show", std::to_string(number), "--json"}))["moves"]
                                  .back();
            say(fmt::format("{} ends game {} with {}: {} after {} plies by {} people.",
                            last["player_name"].get<std::string>(), number,
                            last["san"].get<std::string>(), game["status"].get<std::string>(),
                            game["plies"].get<int>(),
                            std::set(players_[number].begin(), players_[number].end()).size()));
        }
    }

    void check_agreement() {
        exchange_mail();
        std::set<std::string> views;
        for (const auto& board : boards_) {
            network_.run(board, true);
            network_.chesshive(board, {"verify"});
            views.insert(network_.chesshive(board, {"games", "--all", "--json"}) +
                         network_.chesshive(board, {"pgn", "--all"}) +
                         network_.chesshive(board, {"pgn", "--all", "--votes"}) +
                         network_.chesshive(board, {"pgn", "--all", "--kind", "duel"}) +
                         network_.chesshive(board, {"ratings", "--json"}) +
                         network_.chesshive(board, {"leaderboard", "--json"}));
        }
        if (views.size() != 1) {
            throw std::runtime_error{"the nodes do not agree"};
        }
        say("All three nodes verify, and agree on every game, rating and leaderboard.");
    }

    // Analysis is each node's own, so it comes once the nodes have been compared.
    void analyse(const std::string& seconds) {
        if (const auto engine = find_program("/usr/games/stockfish")) {
            std::ofstream{network_.home(boards_[0]) / "chesshive.conf", std::ios::app}
                << "analysis_seconds = " << seconds << "\nengine = " << engine->string() << '\n';
            run(boards_[0]);
        }
    }

    const std::vector<Board> boards_{
        {"alder", {999, 1, 1}}, {"birch", {999, 1, 2}}, {"cedar", {999, 2, 7}}};
    Network network_;
    std::vector<Person> people_;
    std::mt19937 random_{2026};
    int day_ = 1;
    std::map<const Person*, int> moves_today_;
    std::map<int, std::vector<const Person*>> players_;
    std::set<int> ended_;
};

}  // namespace
}  // namespace chesshive::demo

int main(int count, char** arguments) {
    try {
        if (count != 3 && count != 4) {
            throw std::runtime_error{"usage: chesshive-demo PROGRAM NEW_FOLDER [ANALYSIS_SECONDS]"};
        }
        using std::filesystem::absolute;
        chesshive::demo::Story{absolute(arguments[1]), absolute(arguments[2])}.tell(
            count == 4 ? arguments[3] : "100");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
