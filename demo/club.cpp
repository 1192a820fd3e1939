#include "club.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "engine/bot.hpp"
#include "engine/notation.hpp"

namespace chesshive::demo {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

constexpr const char* member = "Maya Chen";
constexpr const char* username = "maya";
constexpr const char* password = "gambit-club";

enum class Plan { Win, Draw, Lose };

struct Outing {
    int level;
    Plan plan;
    bool is_rated;
};

// On every second day from 2 September.
constexpr std::array<Outing, 12> outings{{{1, Plan::Win, true},
                                          {2, Plan::Lose, true},
                                          {1, Plan::Draw, false},
                                          {1, Plan::Draw, true},
                                          {4, Plan::Lose, false},
                                          {2, Plan::Draw, true},
                                          {2, Plan::Win, false},
                                          {3, Plan::Lose, true},
                                          {2, Plan::Draw, false},
                                          {3, Plan::Win, true},
                                          {5, Plan::Lose, false},
                                          {3, Plan::Lose, true}}};

// Her `draw` or `resign`, once it is time for that.
const char* her_last_word(const chess::Game& game, Plan plan) {
    if (plan == Plan::Draw && answer_to_draw_offer(game) == chess::DrawAnswer::Accepts) {
        return "draw";
    }
    return plan == Plan::Lose && game.position().move_number() == 12 ? "resign" : nullptr;
}

// She plays as level 7 does, or to lose as level 2. For a draw she passes over any mate.
chess::Move her_move(const chess::Game& game, Plan plan) {
    const auto move = chess::Bot::at_level(plan == Plan::Lose ? 2 : 7)->answer(game);
    const auto plays_on = [&](chess::Move each) {
        return game.position().after(each).has_legal_move();
    };
    const auto moves = game.position().legal_moves();
    return plan != Plan::Draw || plays_on(move) ? move : *std::ranges::find_if(moves, plays_on);
}

void play_outing(Network& network, const Board& board, const Outing& outing) {
    const auto give = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"--player", member});
        network.now += 20s;
        return network.chesshive(board, words);
    };
    std::vector<std::string> challenge{"challenge", "--json", "--bot",
                                       std::to_string(outing.level)};
    if (!outing.is_rated) {
        challenge.emplace_back("--casual");
    }
    const std::string id = Json::parse(give(challenge)).at("game_id");
    for (chess::Game game; game.status() == chess::Status::Active;) {
        if (const char* const word = her_last_word(game, outing.plan)) {
            give({word, id});
            return;
        }
        const auto move = her_move(game, outing.plan);
        give({"move", id, to_uci(move)});
        game.play(move);
        if (game.status() == chess::Status::Active) {
            game.play(chess::Bot::at_level(outing.level)->answer(game));
        }
    }
}

}  // namespace

std::string seed_club_member(Network& network, const Board& board) {
    const Time resumed = network.now;
    network.chesshive(board, {"join-names", member, username});
    network.chesshive(board, {"account", member, "--password-stdin"}, password);
    Time day = parse_time("2026-09-02T12:00:00Z").value();
    for (const auto& outing : outings) {
        network.now = std::exchange(day, day + 48h);
        play_outing(network, board, outing);
    }
    const Json record =
        Json::parse(network.chesshive(board, {"club", "--player", member, "--json"}));
    network.now = resumed;
    return fmt::format(
        "In September, {} plays {} games against the club's bots, and is rated {}.\n"
        "To sign in as her (username {}, password {}), open club.html from:\n"
        "  chesshive --home {} serve\n",
        member, record.at("history").size(), record.at("rating").get<int>(), username, password,
        network.home(board).string());
}

}  // namespace chesshive::demo
