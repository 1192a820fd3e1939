// The hive as this node holds it, seen within one transaction.
#pragma once

#include "hive/fold.hpp"
#include "hive/invite.hpp"
#include "node/games/kind.hpp"
#include "node/node.hpp"

namespace chesshive::node {

// It only reads: see WriteTransaction.
class ReadTransaction {
public:
    // A reader sees one moment throughout, and never waits.
    explicit ReadTransaction(Node& of) : ReadTransaction(of, store::Transaction::Kind::Read) {}

    const Settings& settings;
    const Keyring& keys;
    const store::Store& store;
    const Way way;
    const Instant instant;
    const Time now;
    // For the times in the words of a page.
    std::string readers_zone = settings.timezone;

    Address address() const { return settings.identity(); }
    std::uint64_t random() const { return random_(); }

    const hive::Invite& pin() const { return pin_; }
    const store::ActiveRange& active_range() const { return active_range_; }

    // Null until the first one comes.
    const hive::Charter* charter() const { return charter_.get(); }
    const hive::Rules& rules() const;

    // Whether this node knows the mode, and the charter, or for a local one the config, leaves it
    // on.
    bool is_on(std::string_view mode) const;

    // Those that are on.
    std::vector<const Mode*> modes() const;
    // Null for the classic kind.
    const Mode* mode_of(const Kind& kind) const;

    // The classic one, then those of the hive's modes that are on.
    std::vector<const Kind*> kinds() const;
    // Null for a letter that none of those has, nor a local one.
    const Kind* kind_of(GameId game) const;

    // The name that a mode has for something with this id, such as a tournament. Or else the id.
    std::string title_of(const std::string& id) const;

    bool is_arbiter() const;

    // Whether it is the arbiter, and no other member has a key.
    bool is_sole_signer() const;
    // Whether this node's moves count.
    bool is_member() const;
    const hive::SigningKey& signing_key() const;

    bool is_from_arbiter(const hive::Event& event) const { return event.key == pin_.arbiter_key; }
    bool counts(const hive::Event& event) const;

    std::vector<GameId> in_play(const Kind& kind) const;
    // Of every kind in turn, but for those with seats.
    std::vector<GameId> in_play() const;
    // The classic games in play, which are the hive's boards.
    std::vector<GameId> active() const;
    // The games in play and the ended ones, by number.
    std::vector<GameId> listed(const Kind& kind) const;

    // The game that an abbreviation stands for: the only one in play, or else the only one at all.
    // Any other id is given back as it is.
    GameId in_full(GameId id) const;
    // Nothing for a game that has not begun, or that is closed with its end not yet known here.
    std::optional<store::GameSummary> summary(GameId id) const;
    std::optional<Game> game(GameId id) const;

    bool is_local(GameId game) const;

    // The key of the name that the signer of a ply or an entry plays under here.
    std::string person_of(const Byline& byline) const { return store.people.person_of(byline); }

    store::Leaderboards leaderboards(int places) const;

    // As they were when this transaction first asked.
    const Masks& masks() const;

    hive::Event event_at(store::Seq seq) const;
    hive::Candidate move_at(store::Seq seq) const;

protected:
    ReadTransaction(Node& of, store::Transaction::Kind kind);

    const std::function<std::uint64_t()>& random_;
    store::Transaction transaction_;
    hive::Invite pin_;
    store::ActiveRange active_range_;
    std::shared_ptr<const hive::Charter> charter_;
    mutable std::optional<Masks> masks_;
    // Moves that this transaction has logged, so that the fold need not read them back.
    std::unordered_map<store::Seq, hive::Candidate> fresh_moves_;
};

// The kinds that a list may be asked for by: `all`, the name of one, or `vote` for all that are
// played by vote. One that is off has no games.
Result<std::vector<const Kind*>> kinds_named(const ReadTransaction& state, std::string_view name);

}  // namespace chesshive::node
