#include "store/candidates.hpp"

namespace chesshive::store {
namespace {

std::optional<Candidates::Placed> next_that_counts(Rows& rows, const hive::Charter& charter) {
    hive::Ply ply = 0;
    hive::EventId id;
    hive::Byline byline;
    std::optional<hive::PublicKey> key;
    std::string notation;
    std::string fen;
    while (rows.next(ply, id, byline.node, key, byline.time, byline.player.name,
                     byline.player.address, notation, fen)) {
        const auto position = chess::Position::from_fen(fen);
        if (position && charter.counts(byline.node, key)) {
            return {{ply, {id, std::move(notation), *position, std::move(byline)}}};
        }
    }
    return std::nullopt;
}

}  // namespace

Candidates::Candidates(const Database& database, hive::GameId game, hive::Ply first,
                       const hive::Charter& charter)
    : rows_(database.query("SELECT ply, id, node, key, time, name, address, notation, fen "
                           "FROM candidates WHERE game = ? AND ply >= ? ORDER BY ply",
                           game, first)),
      charter_(charter),
      ahead_(next_that_counts(rows_, charter)) {}

std::vector<hive::Candidate> Candidates::take(hive::Ply ply) {
    std::vector<hive::Candidate> found;
    for (; ahead_ && ahead_->first == ply; ahead_ = next_that_counts(rows_, charter_)) {
        found.push_back(std::move(ahead_->second));
    }
    return found;
}

std::vector<Candidates::Placed> Candidates::rivals(const Database& database, hive::GameId game,
                                                   const hive::Line& line, int most,
                                                   const hive::Charter& charter) {
    std::vector<Placed> found;
    auto all = database.query("SELECT ply, seq, time, node FROM candidates WHERE game = ?", game);
    std::int64_t seq = 0;
    Time time;
    Address node;
    for (hive::Ply ply = 0; most > 0 && all.next(ply, seq, time, node);) {
        if (ply <= line.length() && line.at(ply).byline.time == time &&
            line.at(ply).byline.node == node) {
            continue;
        }
        --most;
        auto row = database.query(
            "SELECT ply, id, node, key, time, name, address, notation, fen "
            "FROM candidates WHERE game = ? AND ply = ? AND seq = ?",
            game, ply, seq);
        if (auto rival = next_that_counts(row, charter)) {
            found.push_back(*std::move(rival));
        }
    }
    return found;
}

}  // namespace chesshive::store
