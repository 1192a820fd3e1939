// A person's game against a bot, as it is stored. The bot answers at once, so in a game that is in
// play it is always the person's turn.
#pragma once

#include "engine/bot.hpp"
#include "node/write_transaction.hpp"

namespace chesshive::modes {

struct TimeControl {
    // "3+2": minutes for the game, from 1 to 180, and seconds added for each move, up to 180.
    static std::optional<TimeControl> parse(std::string_view text);

    std::string text() const;

    bool is_timed() const { return base > Duration{0}; }

    Duration base{};
    Duration increment{};

    bool operator==(const TimeControl&) const = default;
};

// Of a field that should hold one.
constexpr std::string_view time_control_form =
    "minutes and seconds a move, each up to 180, such as 3+2";

// "4:07"
std::string clock_text(Duration left);

struct BotGame {
    static constexpr char letter = 'Y';

    struct Ply {
        std::string uci;
        Time time;
        Duration spent{};
    };

    chess::Game replay() const;
    bool has_moved() const { return plies.size() > (side == Color::White ? 0U : 1U); }
    // On a side's clock. The bot's is never charged.
    Duration time_left(Color owner, Time now) const;
    // One that ends before the person has moved is abandoned instead.
    void finish(hive::Ending ending, Time now);
    void lose_on_time(Time now);

    GameId id;  // with no number until it is saved
    Player player;
    int level = 0;
    int bot_rating = 0;         // as it was then, so that no release changes a past result
    Color side = Color::White;  // the person's
    bool is_rated = false;
    TimeControl clock{};
    std::vector<Ply> plies{};
    Time since{};  // when the person's turn began, or the game ended
    std::optional<hive::Ending> end{};
};

// For one move of a game with no clock, so that a lost game cannot be left for good.
constexpr Duration longest_silence = std::chrono::days{30};
constexpr Duration notice_of_silence = std::chrono::days{3};

// The usable time for which the club has been on.
constexpr store::Slot<Duration> club_time{"club.time"};

// From rows of `club_games`, as they are stored.
std::vector<BotGame> stored_bot_games(store::Rows rows);

// These give a game whose clock has run out as ended, though nothing has been written.
std::optional<BotGame> find_bot_game(const ReadTransaction& state, GameId id);
// Under any of the person's names, the latest to begin first.
std::vector<BotGame> bot_games_of(const ReadTransaction& state, const Player& player);
std::vector<BotGame> bot_games_in_play(const ReadTransaction& state, const Player& player);

void save(WriteTransaction& update, BotGame& bot_game);

}  // namespace chesshive::modes
