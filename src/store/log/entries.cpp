#include "store/log/entries.hpp"

#include "store/local/people.hpp"

namespace chesshive::store {

namespace {

// From a query of the view stored_entries.
bool read_next(Rows& rows, StoredEntry& entry) {
    Player player;
    if (!rows.next(entry.id, entry.node, entry.time, entry.sequence, entry.mode, entry.type,
                   entry.topic, entry.person, player, entry.ply, entry.value, entry.text)) {
        return false;
    }
    entry.player = player.name.empty() ? std::nullopt : std::optional{player};
    return true;
}

std::vector<StoredEntry> read_all(Rows rows) {
    std::vector<StoredEntry> found;
    for (StoredEntry entry; read_next(rows, entry);) {
        found.push_back(entry);
    }
    return found;
}

}  // namespace

std::optional<StoredEntry> Entries::add(Seq seq, const hive::Event& event,
                                        const hive::Entry& entry) {
    if (entry.seal && !offer_seal(seq, event, *entry.seal)) {
        return std::nullopt;
    }
    StoredEntry stored{entry, event.id, event.node, event.time, event.sequence};
    stored.person = entry.player ? People{database_}.person_of(stored.byline()) : "";
    const Player player = entry.player.value_or(Player{});
    database_.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", seq,
                  event.id, event.node, event.key, event.time, event.sequence, entry.mode,
                  entry.type, entry.topic,
                  entry.player ? std::optional{stored.person} : std::nullopt, player.name,
                  player.address, entry.ply, entry.value, entry.text);
    timeline_.add(entry.mode, event.time, event.id, 1);
    mark_stale(entry.mode, entry.topic);
    return stored;
}

void Entries::remove(Seq seq) {
    std::string mode;
    Time time;
    hive::EventId id;
    if (database_.query("DELETE FROM entries WHERE seq = ? RETURNING mode, time, id", seq)
            .next(mode, time, id)) {
        timeline_.add(mode, time, id, -1);
    }
}

bool Entries::offer_seal(Seq seq, const hive::Event& event, const hive::Seal& seal) {
    const auto outranked = this->seal(seal.game);
    const auto [plies, has_end, lowest, id] = rank(seal, event.id);
    if (database_.run(
            "INSERT INTO mode_seals VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE "
            "SET seq = ?2, plies = ?3, has_end = ?4, low = ?5, id = ?6 "
            "WHERE (?3, ?4, ?5, ?6) > (plies, has_end, low, id)",
            seal.game, seq, plies, has_end, lowest, id) == 0) {
        return false;
    }
    if (outranked) {
        remove(*outranked);
    }
    return true;
}

std::vector<Seq> Entries::withdraw_uncounted(const hive::Charter& charter) {
    std::vector<Seq> withdrawn;
    auto rows =
        database_.query("SELECT seq, node, key, mode, topic FROM entries WHERE player NOTNULL");
    Address node;
    hive::PublicKey key;
    std::string mode;
    std::string topic;
    for (Seq seq = 0; rows.next(seq, node, key, mode, topic);) {
        if (!charter.counts(node, key)) {
            withdrawn.push_back(seq);
            mark_stale(mode, topic);
        }
    }
    for (const Seq seq : withdrawn) {
        remove(seq);
    }
    return withdrawn;
}

std::vector<StoredEntry> Entries::on(std::string_view mode, std::string_view topic) const {
    return read_all(
        database_.query("SELECT * FROM stored_entries WHERE mode = ? AND topic = ? ORDER BY +time, "
                        "node, sequence, id",
                        mode, topic));
}

std::vector<StoredEntry> Entries::on(std::string_view mode, std::string_view topic,
                                     std::string_view type) const {
    return read_all(
        database_.query("SELECT * FROM stored_entries WHERE mode = ? AND topic = ? AND type = ? "
                        "ORDER BY time, node, sequence, id",
                        mode, topic, type));
}

std::vector<StoredEntry> Entries::arbiters_on(std::string_view mode, std::string_view topic) const {
    return read_all(database_.query(
        "SELECT id, node, time, sequence, mode, type, topic, player, name, address, ply, value, "
        "text FROM entries INDEXED BY arbiters_topics "
        "WHERE mode = ? AND topic = ? AND player ISNULL ORDER BY time, node, sequence, id",
        mode, topic));
}

std::vector<StoredEntry> Entries::latest(
    std::string_view mode, std::string_view topic, std::string_view type, int most,
    const std::function<bool(const StoredEntry&)>& is_wanted) const {
    std::vector<StoredEntry> found;
    auto rows = database_.query(
        "SELECT * FROM stored_entries WHERE mode = ? AND topic = ? AND type = ? "
        "ORDER BY time DESC, node DESC, sequence DESC, id DESC",
        mode, topic, type);
    for (StoredEntry entry; std::ssize(found) < most && read_next(rows, entry);) {
        if (is_wanted(entry)) {
            found.push_back(entry);
        }
    }
    std::ranges::reverse(found);
    return found;
}

std::optional<StoredEntry> Entries::first(std::string_view mode, std::string_view topic,
                                          std::string_view type) const {
    auto rows = database_.query(
        "SELECT * FROM stored_entries WHERE mode = ? AND topic = ? AND type = ? "
        "ORDER BY time, node, sequence, id LIMIT 1",
        mode, topic, type);
    StoredEntry entry;
    return read_next(rows, entry) ? std::optional{entry} : std::nullopt;
}

std::vector<StoredEntry> Entries::after(Seq event, std::string_view mode,
                                        std::string_view topic) const {
    return read_all(database_.query(
        "SELECT id, node, time, sequence, mode, type, topic, player, name, address, ply, value, "
        "text FROM entries INDEXED BY entries_by_arrival "
        "WHERE mode = ? AND topic = ? AND seq > ? ORDER BY time, node, sequence, id",
        mode, topic, event));
}

std::vector<StoredEntry> Entries::since(Seq event, std::string_view type) const {
    return read_all(database_.query(
        "SELECT id, node, time, sequence, mode, type, topic, player, name, address, ply, value, "
        "text FROM entries WHERE seq > ? AND type = ? ORDER BY seq",
        event, type));
}

std::vector<StoredEntry> Entries::by(const std::string& person, std::string_view mode, Time start,
                                     Time end) const {
    return read_all(database_.query(
        "SELECT * FROM stored_entries WHERE player = ? AND mode = ? AND time >= ? AND time < ?",
        person, mode, start, end));
}

void Entries::for_each(std::string_view mode,
                       const std::function<void(const StoredEntry&)>& visit) const {
    auto rows = database_.query("SELECT * FROM stored_entries WHERE mode = ?", mode);
    for (StoredEntry entry; read_next(rows, entry);) {
        visit(entry);
    }
}

std::vector<std::string> Entries::topics(std::string_view mode, std::string_view greatest,
                                         int most) const {
    return database_.column<std::string>(
        "SELECT DISTINCT topic FROM entries INDEXED BY arbiters_topics "
        "WHERE mode = ? AND topic <= ? AND player ISNULL ORDER BY topic DESC LIMIT ?",
        mode, greatest, most);
}

bool Entries::has_value(std::string_view mode, std::string_view value) const {
    return database_
        .query(
            "SELECT 1 FROM entries INDEXED BY arbiters_values "
            "WHERE player ISNULL AND mode = ? AND value = ?",
            mode, value)
        .next();
}

bool Entries::has_id_starting(std::string_view hex) const {
    return database_.query("SELECT 1 FROM entries WHERE hex(id) LIKE ? || '%'", hex).next();
}

bool Entries::has_any_on(std::string_view mode, std::string_view topic) const {
    return database_.query("SELECT 1 FROM entries WHERE mode = ? AND topic = ?", mode, topic)
        .next();
}

bool Entries::has_any_by(const std::string& person) const {
    return database_.query("SELECT 1 FROM entries WHERE player = ?", person).next();
}

std::optional<std::string> Entries::first_name_of(const std::string& person) const {
    return database_.first<std::string>(
        "SELECT name FROM entries WHERE seq = (SELECT min(+seq) FROM entries WHERE player = ?)",
        person);
}

int Entries::count_by(const Player& player, std::string_view mode, std::string_view type,
                      Time start, Time end) const {
    return *database_.first<int>(
        "SELECT count(*) FROM entries WHERE player = ? AND mode = ? AND type = ? AND time >= ? "
        "AND time < ?",
        player.key(), mode, type, start, end);
}

std::optional<Seq> Entries::seal(GameId game) const {
    return database_.first<Seq>("SELECT seq FROM mode_seals WHERE game = ?", game);
}

std::optional<Time> Entries::sealed_at(GameId game) const {
    return database_.first<Time>(
        "SELECT time FROM mode_seals JOIN entries USING (seq) WHERE game = ?", game);
}

GameId Entries::low(char series) const {
    const GameId first{1, series};
    return database_
        .first<GameId>("SELECT max(low) FROM mode_seals WHERE game BETWEEN ? AND ?", first,
                       GameId{hive::limits::game_number, series})
        .value_or(first);
}

std::vector<Mark> Entries::marks(std::string_view mode, int rank, int most) const {
    const auto [time, later] = rank == 0 ? Timeline::Place{Time::max()} : timeline_.at(mode, rank);
    return database_
        .query(
            "SELECT seq, time, node, id FROM entries WHERE mode = ? AND time <= ? "
            "ORDER BY time DESC, id LIMIT ? OFFSET ?",
            mode, time, most, rank - later)
        .all(&Mark::seq, &Mark::time, &Mark::node, &Mark::id);
}

bool Entries::has_any_from(Address node, std::string_view mode, Time start, Time end) const {
    return database_
        .query("SELECT 1 FROM entries WHERE mode = ? AND node = ? AND time >= ? AND time < ?", mode,
               node, start, end)
        .next();
}

std::vector<Seq> Entries::arbiters() const {
    return database_.column<Seq>("SELECT seq FROM entries WHERE player ISNULL ORDER BY seq");
}

void Entries::mark_stale(std::string_view mode, std::string_view topic) {
    if (const auto game = GameId::parse(topic); game && !game->is_abbreviated()) {
        games_.mark_stale(*game);
    } else {
        database_.run("INSERT OR IGNORE INTO stale_topics VALUES (?, ?)", mode, topic);
    }
}

void Entries::mark_all_stale() {
    auto rows = database_.query("SELECT DISTINCT mode, topic FROM entries");
    for (std::string mode, topic; rows.next(mode, topic);) {
        mark_stale(mode, topic);
    }
}

std::vector<std::string> Entries::take_stale(std::string_view mode, int most) {
    return database_.column<std::string>(
        "DELETE FROM stale_topics WHERE mode = ?1 AND topic IN "
        "(SELECT topic FROM stale_topics WHERE mode = ?1 LIMIT ?2) RETURNING topic",
        mode, most);
}

// It steps from one to the next in the index, and so reads no earlier entry.
std::vector<Byline> Entries::latest_bylines() const {
    std::vector<Byline> found;
    std::string person = "~";
    std::string mode;
    for (Byline each;
         database_
             .query("SELECT player, mode, name, address, node, time FROM entries "
                    "INDEXED BY entries_by_player WHERE player NOTNULL AND (player, mode) < (?, ?) "
                    "ORDER BY player DESC, mode DESC, time DESC LIMIT 1",
                    std::string{person}, std::string{mode})
             .next(person, mode, each.player, each.node, each.time);) {
        found.push_back(each);
    }
    return found;
}

}  // namespace chesshive::store
