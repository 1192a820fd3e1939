#include "modes/duels/result.hpp"

#include <fmt/core.h>

#include "engine/notation.hpp"

namespace chesshive::modes::duels {

std::optional<SealedResult> SealedResult::read(const StoredEntry& entry) {
    const auto game = entry.type == "result" && !entry.player ? duel_of(entry) : std::nullopt;
    if (!game) {
        return std::nullopt;
    }
    Words head{entry.value};
    SealedResult result{*game, head.number()};
    hive::Line& line = result.line;
    line.end = {head.require(chess::parse_status(head.word())), hive::parse_color(head.word())};
    line.ended_at = head.time();
    result.terms = Terms::read(head);

    Words body{entry.text};
    line.seats = {body.byline(), body.byline()};
    for (auto position = line.start; body.has_more();) {
        const auto move = from_uci(position, body.word());
        if (!move) {
            return std::nullopt;
        }
        const auto& seat = line.seat(position.side_to_move());
        line.plies.push_back({*move, {seat.player, seat.node, body.time()}});
        position = position.after(*move);
    }
    line.sealed_plies = line.length();
    line.final = true;
    const bool lacks_a_player = line.seats[0].player.name.empty() ||
                                line.seats[1].player.name.empty() ||
                                line.seats[0].key() == line.seats[1].key();
    if (!head || !body || line.end->status == chess::Status::Active ||
        (lacks_a_player && (line.end->verdict() || !line.plies.empty()))) {
        return std::nullopt;
    }
    return result;
}

hive::Entry SealedResult::entry() const {
    const auto& [status, winner] = line.end.value();
    std::vector<std::string> body;
    for (Byline seat : line.seats) {
        // Somebody who never answered a challenge is at no node.
        seat.node = seat.node == Address{} ? seat.player.address.boss() : seat.node;
        body.push_back(word_for(seat));
    }
    for (const auto& [move, byline] : line.plies) {
        body.insert(body.end(), {to_uci(move), word_for(byline.time)});
    }
    return {
        .mode = std::string{mode},
        .type = "result",
        .topic = game.text(),
        .value = fmt::format("{} {} {} {} {}", order, name(status), winner ? name(*winner) : "-",
                             word_for(line.ended_at.value()), terms.text()),
        .text = join(body, " ")};
}

std::optional<int> half_points_of(Color side, const hive::Ending& end) {
    if (!end.winner) {
        return end.verdict() ? std::optional{1} : std::nullopt;
    }
    return end.winner == side ? 2 : 0;
}

std::optional<SealedResult> result_among(std::span<const StoredEntry> entries) {
    std::optional<SealedResult> least;
    hive::EventId id;
    for (const auto& entry : entries) {
        auto result = SealedResult::read(entry);
        if (result &&
            (!least || std::pair{result->order, entry.id} < std::pair{least->order, id})) {
            least = std::move(result);
            id = entry.id;
        }
    }
    return least;
}

}  // namespace chesshive::modes::duels
