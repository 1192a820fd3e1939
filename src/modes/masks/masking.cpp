#include "modes/masks/masking.hpp"

#include <fmt/core.h>

#include "modes/common/words.hpp"
#include "node/mail/post.hpp"

namespace chesshive::modes {
namespace {

constexpr std::string_view everywhere = "*";

void create_own_masks(Database& database) {
    database.run_script(
        "CREATE TABLE own_masks (address INTEGER, folded TEXT, name TEXT NOT NULL, "
        "PRIMARY KEY (address, folded)) WITHOUT ROWID");
}

}  // namespace

std::vector<store::LocalTables> Masking::local_tables() const {
    return {{"masks", {create_own_masks}}};
}

// Somebody who is quiet and has no settings has sent FORGET.
void Masking::take_from_replaced(Database& restored) const {
    restored.run("INSERT OR IGNORE INTO main.own_masks SELECT * FROM replaced.own_masks");
    store::MailUsers users{restored};
    for (const auto& person :
         restored.column<std::string>("SELECT person FROM replaced.quiet_people EXCEPT SELECT "
                                      "player FROM replaced.mail_users")) {
        users.remove(person);
        users.set_quiet(person, true);
    }
    // A hive of one has no member to send its entries back.
    restored.run(
        "INSERT OR IGNORE INTO main.own_masks SELECT address, folded, name FROM "
        "replaced.hive_masks WHERE is_on AND NOT EXISTS (SELECT 1 FROM replaced.peers)");
}

// Of the entries on one name, that with the greatest order.
std::string_view Masking::tables() const {
    return R"(
CREATE TABLE hive_masks (
    address INTEGER, folded TEXT, name TEXT NOT NULL, place INTEGER NOT NULL, is_on INTEGER NOT NULL,
    PRIMARY KEY (address, folded)) WITHOUT ROWID;
)";
}

void Masking::index_entry(Database& tables, const StoredEntry& entry) const {
    Words words{entry.value};
    const auto order = words.number();
    const auto where = words.word();
    const Address address = where == everywhere ? Address{} : words.require(Address::parse(where));
    if (words && !entry.player && !entry.text.empty() &&
        (entry.type == "mask" || entry.type == "unmask")) {
        tables.run(
            "INSERT INTO hive_masks VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE "
            "SET name = ?3, place = ?4, is_on = ?5 WHERE (?4, ?5, ?3) > (place, is_on, name)",
            address.boss(), fold_case_and_spacing(entry.text), entry.text, order,
            entry.type == "mask");
    }
}

void Masking::add_masks(const ReadTransaction& state, Masks& masks) const {
    for (const auto& each : masks_here(state)) {
        masks.add(each.player);
    }
}

std::vector<Mask> masks_here(const ReadTransaction& state) {
    return state.store.database
        .query(
            "SELECT name, address, 1 FROM hive_masks WHERE is_on AND ? UNION ALL SELECT name, "
            "address, 0 FROM own_masks",
            state.is_on(Masking::id))
        .all(&Mask::player, &Mask::is_the_hives);
}

bool set_mask(WriteTransaction& update, const Player& player, bool is_on) {
    auto& tables = update.store.database;
    const Address address = player.address.boss();
    const std::string folded = fold_case_and_spacing(player.name);
    const bool is_for_the_hive = update.is_arbiter() && update.is_on(Masking::id);
    tables.run("DELETE FROM own_masks WHERE address = ? AND folded = ?", address, folded);
    if (is_on && !is_for_the_hive) {
        tables.run("INSERT INTO own_masks VALUES (?, ?, ?)", address, folded, player.name);
    }
    std::int64_t last = 0;
    bool was_on = false;
    tables
        .query("SELECT place, is_on FROM hive_masks WHERE address = ? AND folded = ?", address,
               folded)
        .next(last, was_on);
    if (is_for_the_hive && is_on != was_on) {
        post(update, hive::Entry{.mode = std::string{Masking::id},
                                 .type = is_on ? "mask" : "unmask",
                                 .topic = "names",
                                 .value = fmt::format("{} {}", order_after(last, update.now),
                                                      address == Address{} ? std::string{everywhere}
                                                                           : address.text()),
                                 .text = player.name});
    }
    update.read_masks_again();
    return is_for_the_hive;
}

void add_masks(node::Modes& all) {
    all.push_back(std::make_shared<Masking>());
}

}  // namespace chesshive::modes
