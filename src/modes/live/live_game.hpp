// A game between two people at this node, on a clock of minutes, as it is stored.
#pragma once

#include <array>

#include "modes/club/bot_game.hpp"

namespace chesshive::modes::live {

struct LiveSeat {
    Player player;
    int rating = 0;       // in the club, when the game began
    Milliseconds left{};  // as of the game's `since`
    node::Way way = node::Way::CommandLine;
    Instant excused_until{};  // after an outage, their clock waits for them
};

struct LiveGame {
    static constexpr char letter = 'Z';

    struct Ply {
        std::string uci;
        Time time;
    };

    LiveSeat& seat(Color side) { return seats.at(static_cast<int>(side)); }
    const LiveSeat& seat(Color side) const { return seats.at(static_cast<int>(side)); }
    // The one that is this person's.
    std::optional<Color> side_of(const ReadTransaction& state, const Player& player) const;

    bool is_waiting() const { return !has_begun && !end; }
    bool is_in_play() const { return has_begun && !end; }
    bool have_both_moved() const { return plies.size() >= 2; }
    Color to_move() const { return plies.size() % 2 == 0 ? Color::White : Color::Black; }
    chess::Game replay() const;

    // One that ends before each side has moved is abandoned instead.
    void finish(hive::Ending ending, Instant when);
    // Ends it with no result. The cause is a word, and has the phrase `live.ended.CAUSE`.
    void call_off(std::string_view why, Instant when);

    GameId id;  // with no number until it is saved
    std::array<LiveSeat, 2> seats;
    Color challenger = Color::White;
    bool is_rated = true;
    TimeControl clock{};
    Instant since{};  // when the challenge was made, the clock was last charged, or the game ended
    bool has_begun = false;
    std::vector<Ply> plies{};
    std::optional<Color> draw_offer{};  // whose it is
    std::optional<hive::Ending> end{};
    std::string cause{};  // if it was called off
};

constexpr Duration challenge_life = std::chrono::minutes{10};

// These give a challenge that has lapsed, or a game that nobody attends and whose clock has run
// out, as ended, though nothing has been written.
std::optional<LiveGame> find_live_game(const ReadTransaction& state, GameId id);
// All that are stored as waiting or in play, the oldest first.
std::vector<LiveGame> open_live_games(const ReadTransaction& state);
// Under any of the person's names. The first has none that has ended.
std::vector<LiveGame> unended_games_of(const ReadTransaction& state, const Player& player);
std::vector<LiveGame> all_games_of(const ReadTransaction& state, const Player& player);

// The game that they are playing, or else the oldest challenge that waits for their answer.
std::optional<LiveGame> most_pressing_for(const ReadTransaction& state, const Player& player);

void save(WriteTransaction& update, LiveGame& game);

}  // namespace chesshive::modes::live
