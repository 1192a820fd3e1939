#include "engine/viewer.hpp"

#include "engine/material.hpp"
#include "engine/notation.hpp"

namespace chesshive::chess {
namespace {

// By file: a1 is 0 and a2 is 1.
std::string viewer_index(Square square) {
    return std::to_string(8 * square.file() + square.rank());
}

std::string viewer_step(Move move) {
    return viewer_index(move.from()) + ',' + viewer_index(move.to());
}

std::string viewer_ply(const Position& position, Move move) {
    if (move.is_castling()) {
        return "[[" + viewer_step(move) + "],[" + viewer_step(move.rook_move()) + "]]";
    }
    std::string ply = '[' + viewer_step(move);
    if (move.is_en_passant()) {
        ply += ',' + viewer_index(move.victim());
    } else if (const auto promotion = move.promotion()) {
        ply += {',', '"', fen_letter({position.side_to_move(), *promotion}), '"'};
    }
    return ply + ']';
}

}  // namespace

std::string viewer_data(const Game& game) {
    std::vector<std::string> plies;
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        plies.push_back(viewer_ply(game.position_before(index), game.moves()[index]));
    }
    return R"({"fen":")" + game.position_before(0).fen() + R"(","plys":[)" + join(plies, ",") +
           "]}";
}

std::string viewer_states(const Game& game) {
    std::vector<std::string> states;
    for (std::size_t ply = 1; ply <= game.moves().size(); ++ply) {
        states.push_back(game.position_before(ply).fen_state());
    }
    return join(states, ",");
}

std::string viewer_leads(const Game& game) {
    std::vector<std::string> leads;
    for (std::size_t ply = 0; ply <= game.moves().size(); ++ply) {
        leads.push_back(std::to_string(material_lead(game.position_before(ply))));
    }
    return join(leads, ",");
}

std::string viewer_move(const Position& position, Move move) {
    const int lead = material_lead(position.after(move));
    return R"({"san":")" + to_san(position, move) + R"(","uci":")" + to_uci(move) + R"(","ply":)" +
           viewer_ply(position, move) +
           (lead == material_lead(position) ? "" : R"(,"lead":)" + std::to_string(lead)) + '}';
}

std::string viewer_moves(const Position& position) {
    std::vector<std::string> moves;
    for (const auto move : position.legal_moves()) {
        moves.push_back(viewer_move(position, move));
    }
    return '[' + join(moves, ",") + ']';
}

std::string viewer_move_rows(const Position& position) {
    std::string rows;
    for (const auto move : position.legal_moves()) {
        rows += to_san(position, move) + ' ' + to_uci(move) + ' ' + viewer_ply(position, move) +
                ' ' + std::to_string(material_lead(position.after(move))) + ';';
    }
    return rows;
}

}  // namespace chesshive::chess
