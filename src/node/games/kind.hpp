// A game, and its kind: who may move in it, and how a move becomes a ply.
#pragma once

#include <span>

#include "hive/admission.hpp"
#include "store/derived/games.hpp"
#include "store/local/own_moves.hpp"
#include "store/log/entries.hpp"

namespace chesshive::node {

class Kind;
class ReadTransaction;
class WriteTransaction;

struct Game : hive::Line {
    GameId id;
    const Kind* kind = nullptr;
};

// Whoever gives a command, under the name that they play by.
struct Actor {
    Player player;
    store::Contact contact{};  // empty unless it came by netmail
    bool is_proved = true;     // only netmail can come from somebody else than it says
};

// Somebody who had a say in a ply.
struct Participant {
    Player player;
    std::string person;
    Ply ply = 0;
};

// How a player would have a game end. To withdraw is to give up one that has not begun, and to
// abort is to call one off before each side has moved.
enum class Wish { Draw, Resign, Withdraw, Abort };

constexpr Reason has_begun{"refusal.has_begun", Obstacle::Overtaken};
constexpr Reason both_have_moved{"refusal.both_have_moved", Obstacle::Overtaken};

class Kind {
public:
    struct Traits : store::GameKind {
        char letter = 0;          // that its games' numbers begin with: see GameId
        bool is_by_vote = false;  // a move is only a vote for the next ply
        bool is_local = false;    // as its mode is; its games are folded whenever they are read
        bool has_seats = false;   // each colour has an owner, who alone decides for it
        bool is_live = false;     // its two players are here at once, and watch the clock
    };

    virtual ~Kind() = default;

    virtual Traits traits() const = 0;
    hive::GameRange range() const { return hive::GameRange::of_series(traits().letter); }

    // The game as the events have it, or nothing if there is none. The node stores the result, and
    // asks again only for the games that the next two name.
    virtual std::optional<hive::Line> fold(const ReadTransaction& state, GameId game) const = 0;
    // Those that are there with no entry.
    virtual std::vector<GameId> standing_games(const ReadTransaction& /*state*/) const {
        return {};
    }
    // Those that an entry of the mode may change: as a rule, its topic.
    virtual std::vector<GameId> changed_by(const ReadTransaction& state,
                                           const StoredEntry& entry) const;

    // Every lower game is over, even if its end has not reached this node.
    virtual GameId lowest_open(const ReadTransaction& /*state*/) const { return range().first; }

    // Why the player has no say in the next move of a game in play, whichever move it is.
    virtual std::optional<Refusal> refusal(const ReadTransaction& state, const Game& game,
                                           const Player& player,
                                           const hive::Allowance& allowance) const = 0;

    // Whether a move in this name must be shown to be its owner's. As a rule that is so
    // where each side is one person's.
    virtual bool needs_proof(const ReadTransaction& /*state*/, const Game& game,
                             const Player& /*player*/) const {
        return !game.seats.empty();
    }

    // Takes a legal move from somebody who is not barred. Returns any games that it starts.
    virtual std::vector<GameId> take_move(WriteTransaction& update, const Game& game,
                                          const Actor& actor, chess::Move move) const = 0;

    // From a ply on, once for each. As a rule they are those who played it.
    virtual std::vector<Participant> participants(const ReadTransaction& state, const Game& game,
                                                  Ply first) const;
    // Those that are one person's.
    virtual std::vector<Participant> participations_of(const ReadTransaction& state,
                                                       const Game& game, const std::string& person,
                                                       Ply first) const;
    bool has_had_a_say(const ReadTransaction& state, const Game& game, const Player& player,
                       Ply first) const;

    // At the arbiter: ends a game as it stands, as its players have agreed. It may wait while the
    // members' reports show play that this node lacks. A kind with seats is never asked.
    virtual void seal_ending(WriteTransaction& /*update*/, const Game& /*game*/,
                             const hive::Ending& /*end*/,
                             std::span<const hive::Report> /*reports*/) const {}

    // For the sysop: leaves a game with no result, whatever it had.
    virtual Outcome annul(WriteTransaction& /*update*/, const Game& game) const {
        return Refusal{{"annul.shared", Obstacle::Rule}, {{"game", game.id}}};
    }

    // The rest is asked only of a kind with seats.

    // Those in which the player has one. They are in no list of the games in play but their
    // players' and their watchers'.
    virtual std::vector<GameId> in_play_for(const ReadTransaction& /*state*/,
                                            const Player& /*player*/) const {
        return {};
    }
    // The last few of those that have ended, the latest first.
    virtual std::vector<GameId> lately_ended_for(const ReadTransaction& /*state*/,
                                                 const Player& /*player*/) const {
        return {};
    }
    virtual bool is_draw_offered_to(const ReadTransaction& /*state*/, GameId /*game*/,
                                    const Player& /*player*/) const {
        return false;
    }
    // Of a live one: how soon a clock shows another second. Nothing once the game has ended.
    virtual std::optional<Milliseconds> next_tick(const ReadTransaction& /*state*/,
                                                  GameId /*game*/) const {
        return std::nullopt;
    }
    // Carries out a wish in a game that has not ended. It refuses anyone who has no seat.
    virtual Outcome take_wish(WriteTransaction& /*update*/, const Game& game,
                              const Player& /*player*/, Wish /*wish*/) const {
        return Refusal{has_begun, {{"game", game.id}}};
    }
};

// The side that is this person's, at whichever node.
std::optional<Color> side_of(const ReadTransaction& state, const std::vector<Byline>& seats,
                             const Player& player);

}  // namespace chesshive::node

namespace chesshive {
using node::Actor;
}  // namespace chesshive
