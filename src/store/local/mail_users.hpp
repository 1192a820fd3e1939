// What this node knows of the people who write to its robot, and whom its sysop has banned.
#pragma once

#include "store/local/own_moves.hpp"

namespace chesshive::store {

struct MailUser {
    // After which they are taken to have left.
    static constexpr std::chrono::days longest_silence{90};

    std::string person;
    Player player;  // as their mail names them
    Contact contact;
    Time heard_at;

    std::optional<std::string> key;
    bool key_in_use = false;

    std::optional<Time> digest_due;
};

// An address with its points, or one name there.
struct Ban {
    Address address;
    std::string name;
};

class MailUsers : public Tables {
public:
    using Tables::Tables;

    std::optional<MailUser> find(const std::string& person) const;
    // Whoever is reached through this gateway, at its name and this address beyond it.
    std::optional<MailUser> find_gated(Address gateway, const Contact& contact) const;
    void save(const MailUser& user);
    // Also one whose digest is further off than a day, as after a clock is set back.
    std::optional<MailUser> next_due_a_digest(Time now) const;

    // Whether they have asked for no mail unasked.
    bool is_quiet(const std::string& person) const;
    void set_quiet(const std::string& person, bool is_quiet);

    // Hands one person's settings, watched games, sent mail and bookmarks to another, who keeps
    // what they have set.
    void merge(const std::string& person, const std::string& into);

    // Those who have written since then.
    std::vector<Player> heard_since(Time since) const;
    // Removes a person's settings, watched games, sent mail, held commands and bookmarks.
    void remove(const std::string& person);

    // Counts one more of something that is limited by the day, and returns that day's count.
    int count_reply(std::string_view to, Day day);

    void set_watching(const Player& player, GameId game, bool watching);
    std::vector<GameId> watched(const Player& player) const;

    void ban(const Ban& ban);
    void unban(const Ban& ban);
    bool is_banned(const Player& player) const;
    std::vector<Ban> bans() const;
};

}  // namespace chesshive::store
