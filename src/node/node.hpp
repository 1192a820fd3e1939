// One ChessHive node, with its world passed in so that a simulator can run many in one process.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "hive/charter.hpp"
#include "node/deferred_work.hpp"
#include "node/keyring.hpp"
#include "node/mode.hpp"
#include "node/problems.hpp"
#include "store/store.hpp"
#include "tosser/charset.hpp"
#include "tosser/links.hpp"
#include "tosser/mailbox.hpp"

namespace chesshive::node {

// The rules that the config sets. The arbiter writes them into the charter; others ignore them.
struct RuleSettings {
    std::map<std::string, int> numbers;
    std::optional<bool> allow_self_reply;
    std::map<std::string, int> modes;

    hive::Rules applied_to(hive::Rules rules) const;
};

struct Settings {
    ftn::Links links;
    std::optional<Address> founded_as;
    std::string echo = "COMMCHESS_SYNC";
    std::string robot = "ChessHive";
    std::optional<std::string> bbs_name;
    std::optional<std::string> sysop_name;
    std::optional<std::string> news_echo;  // for a post that people read
    bool is_news_daily = false;
    std::string timezone = "UTC";
    ftn::Charset charset = ftn::Charset::cp437();  // of mail that names none
    std::optional<Address> bbs;                    // where local players are, if not at the boss
    std::optional<std::string> web_url;
    int replies_per_day = 20;  // to one player
    bool open_enrolment = false;
    RuleSettings rules;
    Modes modes;  // those that it knows, on or off

    // What the hive knows this node by, wherever its mail goes.
    Address identity() const { return founded_as.value_or(links.self); }

    bool is_on_a_network() const { return !links.self.is_local(); }

    // Null if it is not known.
    const Mode* mode(std::string_view name) const;
    // Of the modes that have entries.
    bool knows(std::string_view name) const {
        return mode(name) != nullptr && !mode(name)->is_local();
    }

    // The rules as this node would have them if it were the arbiter.
    hive::Rules applied_to(const hive::Rules& present) const;
};

class Log {
public:
    virtual ~Log() = default;

    virtual void info(std::string_view text) = 0;

    // For what the sysop should act on.
    virtual void warn(std::string_view text) = 0;
};

struct Node {
    const Settings& settings;
    Keyring& keys;
    store::Store& store;
    ftn::Mailbox& mailbox;
    Log& log;
    std::function<Instant()> clock;
    std::function<std::uint64_t()> random;

    Way way = Way::CommandLine;
    bool is_on_schedule = true;    // unless a move or mail has brought this run about
    bool has_poll_failed = false;  // in this run
    Problems problems{};
    DeferredResults deferred_results{};

    // The charter that was last read, since most transactions need it.
    std::pair<hive::EventId, std::shared_ptr<const hive::Charter>> last_charter{};

    Address address() const { return settings.identity(); }
    Time now() const { return std::chrono::floor<Duration>(clock()); }

    // This node as it would be with another store, for a trial that leaves it as it is.
    Node twin(store::Store& copy, ftn::Mailbox& other_mailbox, Log& other_log) const {
        return {settings, keys, copy, other_mailbox, other_log, clock, random};
    }

    template <class Bytes>
    Bytes draw() const {
        Bytes bytes;
        for (auto& byte : bytes.data) {
            byte = static_cast<unsigned char>(random());
        }
        return bytes;
    }
};

}  // namespace chesshive::node
