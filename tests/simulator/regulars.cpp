#include "simulator/regulars.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "simulator/world.hpp"
#include "tosser/compose.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;

constexpr int days_played = 35;
// About as long as a game between people.
constexpr std::size_t shortest_game = 60;
constexpr std::size_t longest_game = 90;

std::vector<chess::Move> some_game_to_mate(Random& random) {
    for (;;) {
        chess::Game game;
        while (game.status() == chess::Status::Active && game.moves().size() < longest_game) {
            const auto& position = game.position();
            const auto moves = position.legal_moves();
            const auto* const last = std::ranges::find_if(
                moves, [&](chess::Move move) { return !position.after(move).has_legal_move(); });
            game.play(last != moves.end() ? *last : moves[random() % moves.size()]);
        }
        if (game.status() == chess::Status::Checkmate && game.moves().size() >= shortest_game) {
            return game.moves();
        }
    }
}

// The game of the last line that a reply offers to fill in.
std::optional<hive::GameId> lead_in(std::string_view reply) {
    const auto at = reply.rfind("\n  MOVE ");
    return at == std::string_view::npos ? std::nullopt
                                        : hive::GameId::parse(words(reply.substr(at)).at(1));
}

class SmallBoard {
public:
    SmallBoard(const Habits& habits, std::uint64_t seed)
        : habits_(habits), world_({.nodes = 1}, seed) {
        station_.settings.rules.modes[hive::Rules::free_wait_name] = habits.free_after_hours;
    }

    // Everyone calls at some time of the evening.
    Pace play() {
        const Time start = world_.now;
        for (int day = 1; day <= days_played; ++day) {
            std::multimap<Time, int> calls;
            for (int person = 0; person < habits_.people; ++person) {
                calls.emplace(
                    start + (day - 1) * 24h + 17h + Duration{world_.random() % (6 * 3600)}, person);
            }
            for (const auto& [time, person] : calls) {
                world_.pass(time - world_.now);
                call(fmt::format("Caller {}", person));
            }
            count_ends(day);
        }
        return pace_;
    }

private:
    std::string ask(const std::string& name, const std::string& text) {
        world_.now += 1min;
        world_.hub.netmail.clear();
        world_.hub.hold(station_, ftn::compose_netmail(
                                      {hub_address, name, "", text, world_.now, ++serial_},
                                      {"ChessHive", station_.address(), ftn::Charset::cp437()}));
        world_.visit(station_);
        return world_.hub.netmail.at(0).text;
    }

    void call(const std::string& name) {
        int played = 0;
        for (auto game = lead_in(ask(name, "GAMES")); game && played < habits_.moves_per_call;
             ++played) {
            auto& script = scripts_[*game];
            script = script.empty() ? some_game_to_mate(world_.random) : script;
            const auto move = script.at(station_.store.games.summary(*game).value().plies);
            const std::string reply =
                ask(name, fmt::format("MOVE {} {}", game->text(), to_uci(move)));
            if (reply.find("You played") == std::string::npos) {
                break;
            }
            game = lead_in(reply);
        }
        ++pace_.calls;
        pace_.calls_without_a_move += played == 0 ? 1 : 0;
    }

    void count_ends(int day) {
        const auto& games = station_.store.games;
        pace_.finished = pace_.abandoned = 0;
        for (const auto game : games.all(hive::GameRange::of_series(0))) {
            if (const auto end = games.summary(game).value().end) {
                ++(end->status == chess::Status::Abandoned ? pace_.abandoned : pace_.finished);
            }
        }
        if (pace_.finished > 0 && !pace_.first_end) {
            pace_.first_end = day;
        }
    }

    const Habits& habits_;
    World world_;
    Station& station_ = world_.arbiter();
    std::map<hive::GameId, std::vector<chess::Move>> scripts_;
    std::uint32_t serial_ = 0;
    Pace pace_;
};

}  // namespace

std::span<const Habits> known_habits() {
    static constexpr std::array all{Habits{"three people"},
                                    Habits{"three, with no free positions", 3, 10, 0},
                                    Habits{"three, one move a call", 3, 1},
                                    Habits{"two people", 2},
                                    Habits{"one person", 1},
                                    Habits{"one, with no free positions", 1, 10, 0}};
    return all;
}

Pace pace_of(const Habits& habits, std::uint64_t seed) {
    return SmallBoard{habits, seed}.play();
}

}  // namespace chesshive::sim
