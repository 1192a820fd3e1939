#include "simulator/forgery.hpp"

#include "engine/notation.hpp"
#include "hive/wire.hpp"
#include "node/mail/post.hpp"

namespace chesshive::sim {

nlohmann::json fields_of(Station& station, const hive::Statement& statement) {
    return nlohmann::json::parse(station.change([&](node::WriteTransaction& update) {
        return sign(update, statement, update.signing_key()).text;
    }));
}

std::string signed_body(const nlohmann::json& fields, const hive::SigningKey& key) {
    const std::string text = fields.dump(-1, ' ', true);
    return hive::lay_out(hive::compact_form({{}, text, key.sign(text)}));
}

hive::MoveMade some_move(Station& station, hive::GameId game) {
    const auto board = node::ReadTransaction{station.node}.summary(game).value();
    const auto position = *chess::Position::from_fen(board.fen);
    const auto move = position.legal_moves()[0];
    return {game,
            board.plies + 1,
            {"Somebody", station.address()},
            to_san(position, move),
            position.after(move)};
}

void speak_from_the_future(World& world, Station& station) {
    const auto game = node::ReadTransaction{station.node}.active().front();
    auto move = fields_of(station, some_move(station, game));
    move["version"] = 2;
    move["clock"] = {{"left", {1, 2, 3}}, {"note", "caf\u00e9"}};
    auto wager = move;
    wager["type"] = "wager";
    // The move goes to one station only, so the others must get it by relay, signature intact.
    world.inject(world.arbiter(), signed_body(move, station.keys.newest()), station.address());
    for (const auto& each : world.stations) {
        world.inject(each, signed_body(wager, station.keys.newest()), station.address());
    }
}

}  // namespace chesshive::sim
