#include "store/local/mail_users.hpp"

#include "store/local/bookmarks.hpp"
#include "store/local/sent_mails.hpp"

namespace chesshive::store {

std::optional<MailUser> MailUsers::find(const std::string& person) const {
    MailUser found{person};
    auto row = database_.query(
        "SELECT name, address, charset, gateway, gated_address, heard_at, key, key_in_use, "
        "digest_due FROM mail_users WHERE player = ?",
        person);
    auto& [charset, gateway, gated_address] = found.contact;
    return row.next(found.player, charset, gateway, gated_address, found.heard_at, found.key,
                    found.key_in_use, found.digest_due)
               ? std::optional{found}
               : std::nullopt;
}

std::optional<MailUser> MailUsers::find_gated(Address gateway, const Contact& contact) const {
    const auto person = database_.first<std::string>(
        "SELECT player FROM mail_users WHERE gated_address = ? AND gateway = ? AND address = ?",
        contact.gated_address, contact.gateway, gateway);
    return person ? find(*person) : std::nullopt;
}

void MailUsers::save(const MailUser& user) {
    const auto& [charset, gateway, gated_address] = user.contact;
    database_.run("REPLACE INTO mail_users VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", user.person,
                  user.player.name, user.player.address, charset, gateway, gated_address,
                  user.heard_at, user.key, user.key_in_use, user.digest_due);
}

std::optional<MailUser> MailUsers::next_due_a_digest(Time now) const {
    const auto key = database_.first<std::string>(
        "SELECT player FROM mail_users WHERE digest_due <= ? OR digest_due > ?", now,
        now + std::chrono::days{2});
    return key ? find(*key) : std::nullopt;
}

bool MailUsers::is_quiet(const std::string& person) const {
    return database_.query("SELECT 1 FROM quiet_people WHERE person = ?", person).next();
}

void MailUsers::set_quiet(const std::string& person, bool is_quiet) {
    database_.run(is_quiet ? "INSERT OR IGNORE INTO quiet_people VALUES (?)"
                           : "DELETE FROM quiet_people WHERE person = ?",
                  person);
}

void MailUsers::merge(const std::string& person, const std::string& into) {
    database_.run("UPDATE OR REPLACE quiet_people SET person = ? WHERE person = ?", into, person);
    database_.run("UPDATE OR REPLACE watching SET player = ? WHERE player = ?", into, person);
    SentMails{database_}.hand_over(person, into);
    Bookmarks{database_}.hand_over(person, into);
    const auto from = find(person);
    if (!from) {
        return;
    }
    MailUser kept = find(into).value_or(*from);
    kept.person = into;
    if (!kept.key || (from->key && from->key_in_use && !kept.key_in_use)) {
        kept.key = from->key;
        kept.key_in_use = kept.key_in_use || from->key_in_use;
    }
    if (!kept.digest_due) {
        kept.digest_due = from->digest_due;
    }
    database_.run("DELETE FROM mail_users WHERE player = ?", person);
    save(kept);
}

std::vector<Player> MailUsers::heard_since(Time since) const {
    return database_.column<Player>("SELECT name, address FROM mail_users WHERE heard_at >= ?",
                                    since);
}

void MailUsers::remove(const std::string& person) {
    for (const char* const sql :
         {"DELETE FROM mail_users WHERE player = ?", "DELETE FROM watching WHERE player = ?",
          "DELETE FROM sent_mails WHERE person = ?", "DELETE FROM holds WHERE person = ?",
          "DELETE FROM bookmarks WHERE person = ?"}) {
        database_.run(sql, person);
    }
}

int MailUsers::count_reply(std::string_view to, Day day) {
    database_.run("DELETE FROM replies WHERE day < ?1 OR day > ?1", day);
    return *database_.first<int>(
        "INSERT INTO replies VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1 "
        "RETURNING count",
        day, to);
}

void MailUsers::set_watching(const Player& player, GameId game, bool watching) {
    database_.run(watching ? "INSERT OR IGNORE INTO watching VALUES (?, ?)"
                           : "DELETE FROM watching WHERE player = ? AND game = ?",
                  player.key(), game);
}

std::vector<GameId> MailUsers::watched(const Player& player) const {
    return database_.column<GameId>("SELECT game FROM watching WHERE player = ? ORDER BY game",
                                    player.key());
}

void MailUsers::ban(const Ban& ban) {
    database_.run("REPLACE INTO bans VALUES (?, ?, ?)", ban.address,
                  fold_case_and_spacing(ban.name), ban.name);
}

void MailUsers::unban(const Ban& ban) {
    database_.run("DELETE FROM bans WHERE address = ? AND folded = ?", ban.address,
                  fold_case_and_spacing(ban.name));
}

bool MailUsers::is_banned(const Player& player) const {
    return database_
        .query("SELECT 1 FROM bans WHERE address IN (?, ?) AND folded IN ('', ?)", player.address,
               player.address.boss(), fold_case_and_spacing(player.name))
        .next();
}

std::vector<Ban> MailUsers::bans() const {
    return database_.query("SELECT address, name FROM bans").all(&Ban::address, &Ban::name);
}

}  // namespace chesshive::store
