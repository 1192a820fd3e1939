// One duel, as its entries have it. docs/protocol.md gives these rules.
#pragma once

#include <set>

#include "modes/duels/acts.hpp"
#include "modes/duels/terms.hpp"
#include "node/read_transaction.hpp"

namespace chesshive::modes::duels {

constexpr std::string_view mode = "duels";

// An arbiter that has this in its charter seals an unplayed game with no result, and follows FIDE
// on a flag. Under any other, a node shows the result that that one will seal.
constexpr const char* fair_results_rule = "fair_results";
bool has_fair_results(const ReadTransaction& state);
// Its value, so that an older node which takes over, and keeps the rule, does not seem to follow
// it.
int mark_of(Address arbiter);

struct Challenge {
    // Nothing for any other entry.
    static std::optional<Challenge> read(const StoredEntry& entry);
    hive::Entry entry() const;

    // As every node judges it. The challenger's node starts an invitation only for its invitee.
    bool may_be_answered_by(const Byline& byline) const;
    // Whom it names or invites, as far as this node knows.
    const std::optional<Player>& whom() const { return opponent ? opponent : invitee; }
    bool is_for(const Byline& byline) const { return whom() && byline.key() == whom()->key(); }

    Byline challenger;
    Color side = Color::White;  // the challenger's
    Terms terms;
    std::optional<Player> opponent{};  // none if anyone may accept, or in an invitation
    bool is_invitation = false;
    std::optional<Player> invitee{};  // known only at the nodes of the two
};

// The value of a withdrawal, when the opponent has asked for the same game.
constexpr std::string_view crossed = "crossed";

struct Duel {
    static constexpr std::chrono::hours most_time_given = std::chrono::days{Terms::most_days};

    bool is_in_play() const { return !line.end && !line.is_waiting; }
    Color to_move() const { return hive::mover(line.length() + 1); }
    // The ply of this side's offer of a draw, which stands during the other side's turn.
    std::optional<Ply> offer_of(Color side) const;
    // Whether the other side has declined one in their last turn, or in this one.
    bool was_offer_declined(Color side) const;
    // Who wins, if the side to move has run out of time.
    hive::Ending ending_on_time() const;
    bool awaits_rating() const {
        return terms.is_rated && line.have_both_moved() && line.end && line.end->verdict() &&
               !line.final;
    }
    // Whether an end now would be no result. In a tournament it is a forfeit.
    bool would_be_aborted() const;

    // An entry of this duel, at its present length.
    hive::Entry entry(std::string type, const Player& player, std::string value = "") const;
    hive::Entry entry(std::string type, Color side) const;
    hive::Entry entry(chess::Move move) const;
    // To agree is to offer at the same ply.
    hive::Entry draw_at(Ply ply, Color side) const;

    GameId id;
    Terms terms;
    hive::Line line{};
    std::optional<Challenge> challenge{};  // none for a tournament's game
    std::string closing{};  // why it never began: `decline`, `withdraw`, `crossed` or `lapse`
    std::string digest{};   // of the pairing and the line, which the next move must name
    std::set<std::pair<Ply, Color>> offers{};
    std::set<Ply> declines{};  // of draws: the lengths at which the side to move has declined one
    std::chrono::hours time_given{0};  // to the side to move, by the other
    bool has_fair_results = true;
};

std::optional<Duel> find_duel(const ReadTransaction& state, GameId id);
// The same, of one that exists, once the games are settled. An open challenge then needs no fold.
Duel settled_duel(const ReadTransaction& state, GameId id);

// The game that an entry is about.
std::optional<GameId> duel_of(const StoredEntry& entry);

std::string_view origin_tables();
void index_challenge(Database& tables, const StoredEntry& entry);

// Has a duel begin with no challenge, as one of a tournament's games.
void pair(Database& tables, GameId id, const Terms& terms, const std::vector<Byline>& seats);
void unpair(Database& tables, GameId id);
std::vector<GameId> paired_in(const Database& tables, const std::string& tournament);
std::optional<std::string> tournament_of(const Database& tables, GameId id);

}  // namespace chesshive::modes::duels
