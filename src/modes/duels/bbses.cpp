#include "modes/duels/bbses.hpp"

#include "base/unicode.hpp"
#include "node/games/entries.hpp"
#include "node/players/people.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr std::size_t bbs_name_bytes = 60;

std::string as_a_name(std::string_view text) {
    return tidy(clamp_bytes(tidy(text), bbs_name_bytes));
}

Bbs as_announced(const ReadTransaction& state, Address member) {
    return state.store.database.query("SELECT address, name FROM duel_bbses WHERE node = ?", member)
        .first(&Bbs::address, &Bbs::name)
        .value_or(Bbs{member.boss(), ""});
}

}  // namespace

std::string_view bbs_table() {
    return R"(
CREATE TABLE duel_bbses (
    node INTEGER PRIMARY KEY, sequence INTEGER NOT NULL, address INTEGER NOT NULL, name TEXT NOT NULL);
)";
}

// By its node's `sequence`, which no wrong clock sets back.
void index_bbs(Database& tables, const StoredEntry& entry) {
    if (const auto address =
            entry.type == "bbs" && entry.player ? Address::parse(entry.value) : std::nullopt) {
        tables.run(
            "INSERT INTO duel_bbses VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET sequence = "
            "?2, "
            "address = ?3, name = ?4 WHERE (?2, ?3, ?4) > (sequence, address, name)",
            entry.node, entry.sequence, address, as_a_name(entry.text));
    }
}

void tell_of_the_bbs(WriteTransaction& update) {
    const Bbs own = bbs_of(update, update.address());
    const Bbs known = as_announced(update, update.address());
    if (update.charter()->members.size() > 1 &&
        (own.address != known.address || own.name != known.name)) {
        post_entry(update, {std::string{mode}, "bbs", "bbs", node::the_node_itself(update), 0,
                            own.address.text(), own.name});
    }
}

Bbs bbs_of(const ReadTransaction& state, Address member) {
    const auto& settings = state.settings;
    return member == state.address() ? Bbs{home_of(settings, bbs_address(settings)),
                                           as_a_name(settings.bbs_name.value_or(""))}
                                     : as_announced(state, member);
}

std::vector<hive::Member> members_at(const ReadTransaction& state, Address bbs) {
    auto members = state.charter()->members;
    std::erase_if(members, [&](const hive::Member& each) {
        return bbs_of(state, each.address).address != bbs.boss();
    });
    return members;
}

}  // namespace chesshive::modes::duels
