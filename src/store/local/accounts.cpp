#include "store/local/accounts.hpp"

namespace chesshive::store {

bool Accounts::add(const Account& account) {
    return database_.run("INSERT OR IGNORE INTO accounts VALUES (?, ?, ?, NULL, NULL)",
                         account.alias.address, account.alias.name, account.real.name) > 0;
}

std::vector<Account> Accounts::all() const {
    return database_.query("SELECT alias, address, real_name, address FROM accounts")
        .all(&Account::alias, &Account::real);
}

std::optional<Player> Accounts::player_of(const Account& account) const {
    const auto name = database_.first<std::string>(
        "SELECT name FROM accounts WHERE address = ? AND alias = ? AND real_name = ?",
        account.alias.address, account.alias.name, account.real.name);
    return name ? std::optional{Player{*name, account.alias.address}} : std::nullopt;
}

void Accounts::set_player(const Account& account, const Player& name) {
    database_.run("REPLACE INTO accounts VALUES (?, ?, ?, ?, ?)", account.alias.address,
                  account.alias.name, account.real.name, name.name, name.key());
}

bool Accounts::is_played_by_any(const Player& name) const {
    return database_.query("SELECT 1 FROM accounts WHERE key = ?", name.key()).next();
}

void Accounts::release(const Player& name) {
    database_.run("UPDATE accounts SET name = NULL, key = NULL WHERE key = ?", name.key());
}

}  // namespace chesshive::store
