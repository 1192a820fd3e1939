// What a mode of play adds to a node. It keeps its state in entries, which the node signs, carries
// and repairs; a node without the mode ignores them.
#pragma once

#include <memory>
#include <span>

#include "hive/charter.hpp"
#include "hive/masks.hpp"
#include "hive/outcome.hpp"
#include "node/attendance.hpp"
#include "node/setting.hpp"
#include "store/db/migrations.hpp"
#include "store/derived/statistics.hpp"
#include "store/local/notifications.hpp"
#include "store/log/entries.hpp"

namespace chesshive::render {
class Presentation;
}

namespace chesshive::node {

class Kind;
class ReadTransaction;
class WriteTransaction;
struct Follower;
struct Game;
struct Inbox;
struct Node;
struct RuleSettings;

class Mode {
public:
    virtual ~Mode() = default;

    // As the wire, the charter and the config have it.
    virtual std::string_view name() const = 0;

    // Null for a mode that has no games of its own.
    virtual const Kind* kind() const { return nullptr; }
    // What players see of it. The node only passes this on to the ways in and out.
    virtual const render::Presentation* presentation() const { return nullptr; }

    // Its config keys. Each sets the mode itself, or a rule that an arbiter writes into the
    // charter.
    virtual std::vector<Setting> settings(RuleSettings& /*rules*/) { return {}; }
    // What an arbiter that knows the mode says of itself in the charter.
    virtual void add_rules(hive::Rules& /*rules*/, Address /*arbiter*/) const {}
    // What is wrong with its settings, for `doctor`.
    virtual std::vector<Finding> check_settings() const { return {}; }

    // A local mode sends nothing to the hive, so it needs no charter: the node's own config turns
    // it on or off. Its games are in no list and on no page, and no other mode has a part in them.
    virtual bool is_local() const { return false; }

    // Whether it keeps anything of this name's that is no entry.
    virtual bool remembers(const ReadTransaction& /*state*/, const Player& /*name*/) const {
        return false;
    }

    // Everyone of whom it does, with when they last played.
    virtual std::vector<Byline> remembered(const ReadTransaction& /*state*/) const { return {}; }
    // For what it keeps at this node alone, with any that it shares with another mode. They are in
    // every backup, a rebuild leaves them, and so does a program that lacks the mode.
    virtual std::vector<store::LocalTables> local_tables() const { return {}; }
    // Takes what must not go back in time from the database that a restored one replaces, which is
    // attached as `replaced`.
    virtual void take_from_replaced(Database& /*restored*/) const {}
    // Once the restored one is in place.
    virtual void after_restore(WriteTransaction& /*update*/) const {}

    // A script that creates its derived tables. A node fills them again if it changes.
    virtual std::string_view tables() const { return ""; }
    // It does so too if this is raised, as it must be when a rule that fills them changes.
    virtual int tables_version() const { return 1; }

    // Keeps those tables up with one more entry that counts. Entries come in any order, and also
    // while the mode is off.
    virtual void index_entry(Database& /*tables*/, const StoredEntry& /*entry*/) const {}

    // Once entries are indexed and these games folded again: for what must be worked out in an
    // order of its own. It posts nothing, and may `touch` further games.
    virtual void after_fold(WriteTransaction& /*update*/,
                            std::span<const GameId> /*refolded*/) const {}
    // Why nobody may move in a game that is in play, of whichever kind.
    virtual std::optional<Refusal> refusal_for_game(const ReadTransaction& /*state*/,
                                                    GameId /*game*/) const {
        return std::nullopt;
    }

    // Why one player may not move for a side of it, or resign for that side.
    virtual std::optional<Refusal> refusal_for_side(const ReadTransaction& /*state*/,
                                                    const Game& /*game*/, const Player& /*player*/,
                                                    Color /*side*/) const {
        return std::nullopt;
    }
    // Whether people have staked something on how the game ends. A move in it then needs proof.
    virtual bool has_stakes(const ReadTransaction& /*state*/, GameId /*game*/) const {
        return false;
    }

    // What people call something of its own that has this id.
    virtual std::optional<std::string> title_of(const ReadTransaction& /*state*/,
                                                const std::string& /*id*/) const {
        return std::nullopt;
    }

    // Those that a player may make today beyond the daily limit.
    virtual int extra_moves(const ReadTransaction& /*state*/, const Player& /*player*/) const {
        return 0;
    }
    // Adds the names that must not be shown. It is asked even while the mode is off.
    virtual void add_masks(const ReadTransaction& /*state*/, hive::Masks& /*masks*/) const {}
    // Ends whatever people who are now banned have left open.
    virtual void after_ban(WriteTransaction& /*update*/) const {}

    // For a mode that must know who is on now. While a visit continues, the second is called only
    // if the first says so. It must confine the transaction to what it changes.
    virtual bool needs_attendance(const ReadTransaction& /*state*/,
                                  const Player& /*player*/) const {
        return false;
    }
    virtual void attend(WriteTransaction& /*update*/, Attendance /*attendance*/,
                        const Player& /*player*/) const {}
    // Before the sysop's pause begins or ends.
    virtual void before_pause_changes(WriteTransaction& /*update*/) const {}

    // At any member, in every run. While a node is catching up, it calls neither this nor the
    // arbiter's hooks.
    virtual void on_run(WriteTransaction& /*update*/) const {}
    // At the arbiter, while the member's entries still count.
    virtual void before_expelling(WriteTransaction& /*update*/, Address /*member*/) const {}
    // At the arbiter, in every run.
    virtual void post_what_is_due(WriteTransaction& /*update*/) const {}

    // At the arbiter, whenever it may make things final: when it advances on these reports, and in
    // every run if no other member has a key.
    virtual void as_arbiter(WriteTransaction& /*update*/,
                            std::span<const hive::Report> /*reports*/) const {}
    // After that, but only when it advances, which it does every few hours while it is in touch.
    virtual void on_advance(WriteTransaction& /*update*/,
                            std::span<const hive::Report> /*reports*/) const {}

    // At any node, in every run, once the rest have done their work: the last moment to `notify`.
    virtual void before_mail(WriteTransaction& /*update*/) const {}
    // What has happened in a game of any kind, for somebody who is reading the news of it.
    virtual void add_news(const Follower& /*follower*/,
                          std::vector<store::Notification>& /*news*/) const {}

    // What waits for a person in this mode, and what they wait for.
    virtual void add_to_inbox(const ReadTransaction& /*state*/, const Player& /*player*/,
                              Inbox& /*inbox*/) const {}
    // Slow work, at any node, once the run's mail has gone. Says whether pages have changed.
    virtual bool after_run(Node& /*node*/) const { return false; }

    virtual void rank(const ReadTransaction& /*state*/, int /*places*/,
                      store::Leaderboards& /*to*/) const {}
};

using Modes = std::vector<std::shared_ptr<Mode>>;

}  // namespace chesshive::node

namespace chesshive {
using node::ReadTransaction;
using node::WriteTransaction;
}  // namespace chesshive
