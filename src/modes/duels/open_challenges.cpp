#include "modes/duels/open_challenges.hpp"

namespace chesshive::modes::duels {

std::string_view open_challenge_tables() {
    return R"(
CREATE TABLE duel_open (
    game INTEGER PRIMARY KEY, node INTEGER NOT NULL, time INTEGER NOT NULL,
    is_to_anyone INTEGER NOT NULL, challenger TEXT NOT NULL, is_invitation INTEGER NOT NULL);
CREATE INDEX duel_open_in_order ON duel_open (time DESC);
CREATE INDEX duel_open_to_anyone ON duel_open (time DESC) WHERE is_to_anyone;
CREATE INDEX duel_open_by_node ON duel_open (node);
CREATE INDEX duel_open_by_challenger ON duel_open (challenger);
CREATE TABLE duel_open_counts (node INTEGER PRIMARY KEY, challenges INTEGER NOT NULL);
CREATE TRIGGER duel_opened AFTER INSERT ON duel_open BEGIN
    INSERT INTO duel_open_counts VALUES (new.node, 1)
    ON CONFLICT DO UPDATE SET challenges = challenges + 1;
END;
CREATE TRIGGER duel_closed AFTER DELETE ON duel_open BEGIN
    UPDATE duel_open_counts SET challenges = challenges - 1 WHERE node = old.node;
END;
)";
}

void note_if_open(Database& tables, GameId game, const std::optional<store::GameSummary>& summary) {
    tables.run("DELETE FROM duel_open WHERE game = ?", game);
    if (summary && summary->is_waiting) {
        // Whoever is challenged is at no node yet.
        const auto [challenged, challenger] =
            std::ranges::minmax(summary->seats, {}, &Byline::node);
        const bool is_invitation =
            tables
                .query("SELECT 1 FROM duel_challenges WHERE game = ? AND ply = 1 AND text = ''",
                       game)
                .next();
        tables.run("INSERT INTO duel_open VALUES (?, ?, ?, ?, ?, ?)", game, challenger.node,
                   challenger.time, challenged.player.name.empty() && !is_invitation,
                   challenger.key(), is_invitation);
    }
}

bool is_open_challenge(const ReadTransaction& state, GameId game) {
    return state.store.database.query("SELECT 1 FROM duel_open WHERE game = ?", game).next();
}

std::vector<GameId> open_challenges(const ReadTransaction& state, int most) {
    return state.store.database.column<GameId>(
        "SELECT game FROM duel_open ORDER BY time DESC, game LIMIT ?", most);
}

std::vector<GameId> challenges_to_anyone(const ReadTransaction& state, int most) {
    return state.store.database.column<GameId>(
        "SELECT game FROM duel_open WHERE is_to_anyone ORDER BY time DESC, game LIMIT ?", most);
}

std::vector<GameId> challenges_accepted_by(const ReadTransaction& state,
                                           const std::string& person) {
    return state.store.database.column<GameId>(
        "SELECT DISTINCT game FROM duel_acts INDEXED BY duel_acceptors CROSS JOIN duel_open "
        "USING (game) WHERE type = 'accept' AND person = ?",
        person);
}

int count_open_here(const ReadTransaction& state) {
    return state.store.database
        .first<int>("SELECT challenges FROM duel_open_counts WHERE node = ?", state.address())
        .value_or(0);
}

std::vector<GameId> open_here(const ReadTransaction& state) {
    return state.store.database.column<GameId>("SELECT game FROM duel_open WHERE node = ?",
                                               state.address());
}

std::vector<GameId> challenges_by(const ReadTransaction& state, const std::string& key, int most) {
    return state.store.database.column<GameId>(
        "SELECT game FROM duel_open WHERE challenger = ? LIMIT ?", key, most);
}

}  // namespace chesshive::modes::duels
