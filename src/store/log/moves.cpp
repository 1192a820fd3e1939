#include "store/log/moves.hpp"

#include "store/db/packing.hpp"

namespace chesshive::store {

void Moves::add(GameId game, std::span<const LoggedMove> moves) {
    Packer packer;
    for (const auto& [ply, seq, time, node, key] : moves) {
        packer.put(ply, seq, time, node, key ? key->raw() : "");
    }
    database_.run(
        "INSERT INTO moves VALUES (?1, ?2) "
        "ON CONFLICT DO UPDATE SET list = CAST(list || ?2 AS BLOB)",
        game, packer.blob());
}

std::vector<LoggedMove> Moves::of(GameId game, const hive::Charter& charter) const {
    std::vector<LoggedMove> found;
    Unpacker list{database_,
                  database_.first<std::string>("SELECT list FROM moves WHERE game = ?", game)};
    LoggedMove move;
    for (std::string_view key; list.next(move.ply, move.seq, move.time, move.node, key);) {
        move.key = hive::PublicKey::from_raw(key);
        if (charter.counts(move.node, move.key)) {
            found.push_back(move);
        }
    }
    std::ranges::sort(found, {}, [](const auto& each) { return std::pair{each.ply, each.seq}; });
    return found;
}

std::vector<Seq> Moves::signed_between(GameId game, Ply first, Ply last, int most,
                                       const hive::Charter& charter) const {
    std::vector<Seq> found;
    for (const auto& move : of(game, charter)) {
        if (move.key && move.ply >= first && move.ply <= last && std::ssize(found) < most) {
            found.push_back(move.seq);
        }
    }
    return found;
}

}  // namespace chesshive::store
