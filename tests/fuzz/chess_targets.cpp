// Moves, positions and games, as people and pages give them.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/bot.hpp"
#include "engine/duplicate/writing.hpp"
#include "engine/notation.hpp"
#include "engine/pgn.hpp"
#include "engine/wasm/answers.hpp"
#include "fuzz/targets.hpp"

namespace chesshive::fuzz {
namespace {

constexpr std::string_view busy =
    "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/P1PBBPPP/R3K2R w KQkq c6 0 2";

void move(std::string_view input) {
    static const auto position = *chess::Position::from_fen(busy);
    if (const auto read = read_move(position, input)) {
        promise(chess::from_uci(position, to_uci(*read)) == *read, "a move is legal");
    }
}

Seeds move_seeds() {
    return {"2. Nxf7+!", "dxc6 e.p.", "bxa8=N#", "0-0-0", "♘e5–g4", "knight takes d7 check",
            "5254"};
}

void fen(std::string_view input) {
    if (const auto position = chess::Position::from_fen(input)) {
        promise(*chess::Position::from_fen(position->fen()) == *position, "a FEN reads back");
        for (const auto legal : position->legal_moves()) {
            const auto read = read_move(*position, to_san(*position, legal));
            promise(read && *read == legal, "SAN reads back");
        }
    }
}

Seeds fen_seeds() {
    return {std::string{busy}, "8/8/8/K2pP2r/8/8/8/7k w - d6"};
}

void pgn(std::string_view input) {
    using Reader = chess::PgnReader;
    for (const auto detail : {Reader::Detail::MainLine, Reader::Detail::All}) {
        for (Reader reader{input, detail}; const auto game = reader.next();) {
            if (*game) {
                const std::string written = chess::write_pgn({**game, {}, (*game)->start});
                const auto again = Reader{written, detail}.next().value();
                promise(again && again->moves.size() == (*game)->moves.size(), "a game reads back");
            }
        }
    }
}

Seeds pgn_seeds() {
    return {"[Event \"A \\\"b\\\"\"]\n\n1. e4 {c} e5 (1... c5 {d}) $1 2.Nf3 ; e\n1-0\n\n",
            "[FEN \"" + std::string{busy} + "\"]\n2. O-O *"};
}

void duplicate_list(std::string_view input) {
    if (const auto game = duplicate::read_game(input)) {
        promise(write_json(*duplicate::read_game(write_list(*game))) == write_json(*game),
                "a list reads back");
    } else {
        promise(nlohmann::json::accept(write_json(game.error())), "a refusal is JSON");
    }
}

Seeds duplicate_seeds() {
    return {"# a\n1. e2e4 d2d4 g8f6 d7d5\n2. Nf3, Nf3; f6xe4 e6 e4e5",
            "f3 e4 e5 e6 d4 Nc3 Qh4+ Bb4#"};
}

// A bot's search is no part of reading, and takes long.
void page_question(std::string_view input) {
    const std::string question = as_utf8(input);
    const auto [name, rest] = cut(question, '\n');
    if (name == "bot" || name == "draw") {
        (void)chess::Bot::parse(rest);
        return;
    }
    std::ranges::copy(question, wasm::question_of_size(question.size()));
    promise(nlohmann::json::accept(wasm::answer()), "an answer is JSON");
}

Seeds page_question_seeds() {
    const std::string game = std::string{busy} + "\ne1g1 e8g8\n";
    return {"typed\n" + game + "Nxf7",
            "look\n" + game,
            "bot\n3",
            "read\n0\n" + pgn_seeds().front(),
            "read\n1\n" + std::string{busy},
            "export\n" + pgn_seeds().front(),
            "duplicate\ne4\nf3",
            "export-duplicate\nNW\ne4 d4"};
}

}  // namespace

Targets chess_targets() {
    return {{"move", move, move_seeds},
            {"fen", fen, fen_seeds},
            {"pgn", pgn, pgn_seeds},
            {"duplicate", duplicate_list, duplicate_seeds},
            {"wasm", page_question, page_question_seeds}};
}

}  // namespace chesshive::fuzz
