#include "small_board.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/text.hpp"
#include "scripts.hpp"

namespace chesshive::demo {
namespace {

using namespace std::chrono_literals;

constexpr int small_board_days = 21;
constexpr std::array mating_scripts{scripts[0], scripts[1], scripts[4]};

class SmallBoard {
public:
    explicit SmallBoard(Network network) : network_(std::move(network)) {}

    std::vector<Happening> play() {
        const Time start = std::chrono::ceil<std::chrono::days>(network_.now);
        network_.chesshive(board_, {"init", "--timezone", "UTC", "--address", board_.point().text(),
                                    "--link", board_.bbs.text()});
        for (; day_ <= small_board_days; ++day_) {
            const Time evening = start + (day_ - 1) * 24h + 18h;
            network_.now = evening;
            call_by_mail({"Nora Quist", &board_}, "I play ");
            network_.now = evening + 1h;
            call_the_door("Otto Brandt");
            network_.now = evening + 3h;
            call_by_mail({"Pia Lorenz", &board_}, "");
        }
        network_.run(board_, true);
        network_.chesshive(board_, {"verify"});
        if (finished_ < 2) {
            throw std::runtime_error{"the small board has not finished two games"};
        }
        story_.push_back(
            {small_board_days, fmt::format("They have finished {}.", counted(finished_, "game"))});
        return story_;
    }

private:
    std::vector<std::string_view> moves_left_in(const std::string& game) const {
        const auto shown =
            nlohmann::json::parse(network_.chesshive(board_, {"show", game, "--json"}));
        const auto script =
            words(mating_scripts.at((std::stoul(game) - 1) % mating_scripts.size()));
        return {script.begin() + shown["plies"].get<std::ptrdiff_t>(), script.end()};
    }

    void note_move(const std::string& name, const std::string& game, std::string_view move,
                   const char* way) {
        if (move.ends_with('#')) {
            ++finished_;
            story_.push_back(
                {day_, fmt::format("{} ends game {} with {}, {}.", name, game, move, way)});
        }
    }

    ftn::Message ask(const Person& person, const std::string& text,
                     const std::optional<std::string>& reply_to) {
        network_.now += 5min;
        network_.send_netmail(person, text, reply_to);
        network_.run(board_, false);
        return network_.collect(board_, {}).at(0);
    }

    // They answer a board with a bare move, and otherwise fill in the line that they are given.
    void call_by_mail(const Person& person, const std::string& lead_in) {
        static const std::regex offer{
            "(in game \\d+, send:\n)?  MOVE (\\d+) \\S+ ?<your move>\n(Or .*\n)?\n?Moves left "
            "today: [1-9]"};
        auto reply = ask(person, "GAMES OPEN", std::nullopt);
        for (std::smatch found; std::regex_search(reply.text, found, offer);) {
            const std::string game = found[2];
            const auto move = moves_left_in(game).at(0);
            reply =
                ask(person, (found[1].matched ? "MOVE " + game + ' ' : lead_in) + std::string{move},
                    reply.msgid);
            if (reply.text.find("You played") == std::string::npos) {
                throw std::runtime_error{"a move was refused: " + reply.text};
            }
            note_move(person.name, game, move, "by netmail");
        }
    }

    // Enter opens the game that the first screen leads with.
    void call_the_door(const std::string& name) {
        static const std::regex lead{"Enter plays in game (\\d+)"};
        const std::vector<std::string> door{"door", "--player", name, "--terminal", "ascii"};
        std::string screen = network_.chesshive(board_, door);
        for (std::smatch found; std::regex_search(screen, found, lead);) {
            const std::string game = found[1];
            const auto move = moves_left_in(game).at(0);
            network_.now += 1min;
            screen = network_.chesshive(board_, door, fmt::format("\r{}\rx", move));
            if (screen.find("You played") == std::string::npos) {
                throw std::runtime_error{"a move was refused: " + screen};
            }
            screen.erase(0, screen.rfind("ChessHive  Moves left"));
            note_move(name, game, move, "in the door");
        }
    }

    Network network_;
    std::vector<Happening> story_;
    const Board board_{"dogwood", {999, 3, 4}};
    int day_ = 1;
    std::size_t finished_ = 0;
};

}  // namespace

std::vector<Happening> play_small_board(Network network) {
    return SmallBoard{std::move(network)}.play();
}

}  // namespace chesshive::demo
