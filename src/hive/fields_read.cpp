#include "engine/notation.hpp"
#include "hive/fields.hpp"

namespace chesshive::hive {
namespace {

int read_int(const Field& field, int least, int greatest) {
    return static_cast<int>(field.integer(least, greatest));
}

GameId read_game(const Field& field) {
    return {field.integer(1, limits::game_number)};
}

chess::Position read_position(const Field& field) {
    return field.require(chess::Position::from_fen(field.text()));
}

Player read_player(const Field& name, const Field& address) {
    if (name.text().empty() || name.text().size() > limits::name_bytes) {
        name.refuse();
    }
    const auto shown = tidy(name.text());
    return {shown.empty() ? "?" : shown, address.parsed<Address>()};
}

MoveMade read_move(const Field& event) {
    const int number = read_int(event["move_number"], 1, move_number(limits::plies));
    const Field side = event["color"];
    const auto color = side.require(parse_color(side.text()));
    return {read_game(event["game_id"]), 2 * number - (color == chess::Color::White ? 1 : 0),
            read_player(event["player_name"], event["player_node"]),
            std::string{event["move_notation"].text()}, read_position(event["board_fen"])};
}

Member read_member(const Field& field) {
    Member member{field["address"].parsed<Address>()};
    if (field.has("key")) {
        member.key = field["key"].parsed<PublicKey>();
    }
    if (field.has("earlier_keys")) {
        for (const auto& key : field["earlier_keys"].items()) {
            member.earlier_keys.push_back(key.parsed<PublicKey>());
        }
    }
    return member;
}

Charter read_charter(const Field& event) {
    Charter charter{event["serial"].integer(1, limits::json_integer),
                    read_int(event["boards"], 1, limits::boards)};
    for (const auto& rule : numeric_rules) {
        charter.rules.*rule.field = read_int(event["rules"][rule.name], 1, rule.greatest);
    }
    charter.rules.allow_self_reply = event["rules"]["allow_self_reply"].boolean();
    if (event.has("modes")) {
        for (const auto& [name, value] : event["modes"].members()) {
            charter.rules.modes[std::string{name}] = read_int(value, 0, 1'000'000);
        }
    }
    for (const auto& member : event["members"].items()) {
        charter.members.push_back(read_member(member));
    }
    std::ranges::sort(charter.members, {}, &Member::address);
    if (std::ranges::adjacent_find(charter.members, {}, &Member::address) !=
        charter.members.end()) {
        event["members"].refuse();
    }
    return charter;
}

// Any end ends the game. One that a shared game cannot have is shown as an abandonment.
Ending read_ending(const Field& end) {
    Ending ending;
    const auto status = chess::parse_status(end["result"].text());
    if (status && status != chess::Status::Active && status != chess::Status::Timeout) {
        ending.status = *status;
    }
    if (end.has("winner")) {
        ending.winner = parse_color(end["winner"].text());
    }
    return ending;
}

Seal read_seal(const Field& event) {
    Seal seal{read_game(event["game_id"]), read_game(event["low"])};
    std::vector<Byline> players;
    for (const auto& player : event["players"].items()) {
        const auto cells = player.items(3);
        players.push_back({read_player(cells[0], cells[1]), cells[2].parsed<Address>()});
    }
    auto position = chess::Position::initial();
    for (const auto& ply : event["plies"].items(0, limits::plies)) {
        const auto cells = ply.items(3);
        const auto move = ply.require(chess::from_uci(position, cells[0].text()));
        Byline byline = players[cells[1].integer(0, std::ssize(players) - 1)];
        byline.time = Time{Duration{cells[2].integer(0, limits::unix_time)}};
        seal.plies.push_back({move, std::move(byline)});
        position = position.after(move);
    }
    if (event.has("end")) {
        seal.end = read_ending(event["end"]);
    }
    return seal;
}

// A long text is sent in pieces, to keep lines short.
std::string read_pieces(const Field& field) {
    std::string text;
    for (const auto& piece : field.items()) {
        text += piece.text();
    }
    return text;
}

Entry read_entry(const Field& event) {
    Entry entry{std::string{event["mode"].text()}, std::string{event["type"].text()},
                std::string{event["topic"].text()}};
    if (event.has("player_name")) {
        entry.player = read_player(event["player_name"], event["player_node"]);
    }
    entry.ply = event.has("ply") ? read_int(event["ply"], 0, limits::plies) : 0;
    entry.value = event.has("value") ? tidy(event["value"].text()) : "";
    entry.text = event.has("text") ? tidy(read_pieces(event["text"])) : "";
    if (!entry.player && event.has("plies")) {
        entry.seal = read_seal(event);
        const GameId game = event["topic"].parsed<GameId>();
        if (game.is_classic() || game.number != entry.seal->game.number) {
            event["topic"].refuse();
        }
        entry.seal->game.series = entry.seal->low.series = game.series;
    }
    return entry;
}

std::vector<Span> read_spans(const Field& field) {
    std::vector<Span> spans;
    for (const auto& span : field.items()) {
        const auto cells = span.items(3);
        spans.push_back({Time{Duration{cells[0].integer(0, limits::unix_time)}},
                         read_int(cells[1], 0, INT32_MAX),
                         static_cast<std::uint32_t>(cells[2].integer(0, UINT32_MAX))});
    }
    return spans;
}

Report read_report(const Field& event) {
    Report report{event["charter"].integer(0, limits::json_integer), read_game(event["low"])};
    for (const auto& board : event["boards"].items()) {
        report.boards.push_back(
            {read_game(board["game_id"]), read_int(board["plies"], 0, limits::plies),
             read_int(board["sealed_plies"], 0, limits::plies), read_position(board["fen"])});
    }
    for (const auto& range : event["wanted"].items()) {
        const auto ends = range.items(2);
        report.wanted.push_back({read_game(ends[0]), read_game(ends[1])});
    }
    if (event.has("modes")) {
        for (const auto& [name, spans] : event["modes"].members()) {
            report.modes[std::string{name}] = read_spans(spans);
        }
    }
    return report;
}

Sync read_sync(const Field& event) {
    Sync sync;
    if (event.has("boards")) {
        sync.report = read_report(event);
    }
    for (const auto& relayed : event["events"].items()) {
        sync.events.push_back(relayed.canonical(limits::json_depth));
    }
    return sync;
}

Part read_part(const Field& event) {
    const int count = read_int(event["count"], 1, limits::parts);
    return {event["whole"].parsed<Hash>(), read_int(event["number"], 1, count), count,
            event["data"].require(from_base64(read_pieces(event["data"])))};
}

}  // namespace

Content read_content(const Field& event) {
    const std::string_view type = event["type"].text();
    if (type == "move") {
        return read_move(event);
    }
    if (type == "charter") {
        return read_charter(event);
    }
    if (type == "seal") {
        return read_seal(event);
    }
    if (type == "join") {
        return Join{};
    }
    if (type == "sync") {
        return read_sync(event);
    }
    if (type == "part") {
        return read_part(event);
    }
    if (type == "game_end" || type == "new_game") {
        return Announcement{};
    }
    if (event.has("mode") && event.has("topic")) {
        return read_entry(event);
    }
    return Unknown{};
}

}  // namespace chesshive::hive
