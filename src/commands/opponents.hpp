// The names by which somebody may speak of their own games: those of their opponents.
#pragma once

#include "commands/verb.hpp"

namespace chesshive::commands {

// What one name or id may stand for.
using Games = std::vector<GameId>;

// A game that some words speak of. It has no games if they fit none.
struct Mention {
    Games games{};
    bool is_pointed = false;  // more than a passing name: "against Kim", "Kim's game" or "Kim:"
};

// In any case.
bool has_word(std::string_view name, std::string_view word);

class Opponents {
public:
    Opponents() = default;
    Opponents(const ReadTransaction& state, const Player& player);

    // Takes "Kim", "Kim Lee:" or "against Kim" from the start of the text. Gives no games, and
    // takes nothing, if that is no opponent.
    Games take_from(std::string_view& text) const;

    std::vector<Mention> mentions_in(std::string_view line) const;

    // The one that a verb is for. It asks where that could be two.
    Result<GameId, Refusal> choose(const Games& games, Stage stage,
                                   const std::optional<store::Shown>& answered) const;

    // Puts the game's id in the place of a name that the verb's arguments begin with.
    Result<std::string, Refusal> with_id(const Verb& verb, const Sentence& sentence) const;

    // Whether it waits for ACCEPT or DECLINE, as a challenge or an offer of a draw does.
    bool needs_an_answer(GameId game) const;

    // Empty unless it is one of their games, against somebody.
    std::string name_in(GameId game) const;
    // That name, or the game's id if the name would not be enough.
    std::string word_for(GameId game) const;

private:
    struct Opponent {
        GameId game;
        Stage stage = Stage::InPlay;
        std::string name;
        bool offers_a_draw = false;
    };

    void add(const ReadTransaction& state, const Player& player, GameId game);
    const Opponent* find(GameId game) const;
    Games called(std::string_view name) const;

    std::vector<Opponent> all_;
    std::string own_name_;
};

}  // namespace chesshive::commands
