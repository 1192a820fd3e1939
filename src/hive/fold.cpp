#include "hive/fold.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "base/text.hpp"

#include "engine/notation.hpp"

namespace chesshive::hive {
namespace {

// A legal move for which a candidate exists, credited to the earliest one.
struct Edge {
    chess::Move move;
    std::size_t candidate = 0;  // its place in the next layer's candidates, so also its rank
    std::size_t target = 0;     // its place in the next layer's forks
};

struct Fork {
    chess::Position position;
    std::vector<Edge> edges;
    int continuation = 0;  // plies in the longest line from here
};

// Every position that candidates reach at one ply. Lines that transpose share a fork, which keeps
// the work linear in the number of moves.
struct Layer {
    std::vector<Fork> forks;
    std::vector<Candidate> candidates;  // earliest first
};

// A candidate by the key of its position, and the fork that it has led to.
struct Claim {
    std::uint64_t key = 0;
    std::size_t candidate = 0;
    std::optional<std::size_t> fork{};
};

// Adds an edge for the move if any of the claims on its position spells it.
void link(Fork& fork, chess::Move move, std::span<Claim> claims, Layer& next) {
    const auto position = fork.position.after(move);
    Claim* first = nullptr;
    const auto key = position.key();
    for (Claim& claim : std::span{std::ranges::lower_bound(claims, key, {}, &Claim::key),
                                  std::ranges::upper_bound(claims, key, {}, &Claim::key)}) {
        const Candidate& candidate = next.candidates[claim.candidate];
        if (candidate.position != position) {
            continue;
        }
        first = first != nullptr ? first : &claim;
        if (spells(candidate.notation, fork.position, move)) {
            if (!first->fork) {
                first->fork = next.forks.size();
                next.forks.push_back({position});
            }
            fork.edges.push_back({move, claim.candidate, first->fork.value()});
            return;
        }
    }
}

Layer grow(Layer& last, std::vector<Candidate> candidates) {
    std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
        return std::tie(a.byline.time, a.byline.node, a.id) <
               std::tie(b.byline.time, b.byline.node, b.id);
    });
    std::vector<Claim> claims;
    // A move leaves its square empty, so it starts on one that some candidate shows so.
    chess::Bitboard vacated = 0;
    for (const Candidate& candidate : candidates) {
        vacated |= ~candidate.position.occupied();
        claims.push_back({candidate.position.key(), claims.size()});
    }
    std::ranges::sort(claims, {}, [](const Claim& each) {
        return std::pair{each.key, each.candidate};
    });

    Layer next{{}, std::move(candidates)};
    for (auto& fork : last.forks) {
        if (!claims.empty() && !fork.position.has_insufficient_material()) {
            for (const auto move : fork.position.legal_moves(vacated)) {
                link(fork, move, claims, next);
            }
        }
    }
    return next;
}

void measure_continuations(std::vector<Layer>& layers) {
    for (std::size_t depth = layers.size() - 1; depth-- > 0;) {
        for (auto& fork : layers[depth].forks) {
            for (const auto& edge : fork.edges) {
                const int length = 1 + layers[depth + 1].forks[edge.target].continuation;
                fork.continuation = std::max(fork.continuation, length);
            }
        }
    }
}

const Edge* winner(const Fork& fork, const Layer& next) {
    const Edge* best = nullptr;
    for (const auto& edge : fork.edges) {
        const int length = 1 + next.forks[edge.target].continuation;
        if (length + plies_of_grace >= fork.continuation &&
            (best == nullptr || edge.candidate < best->candidate)) {
            best = &edge;
        }
    }
    return best;
}

bool take_last(std::string_view& text, char wanted) {
    const bool found = text.ends_with(wanted);
    text.remove_suffix(found ? 1 : 0);
    return found;
}

}  // namespace

Candidate candidate_of(const Event& event) {
    const auto& move = std::get<MoveMade>(event.content);
    return {event.id, move.notation, move.position, {move.player, event.node, event.time}};
}

bool spells(std::string_view notation, const chess::Position& position, chess::Move move) {
    std::string letters{notation};
    std::erase_if(letters, [](char c) {
        return std::string_view{"x-=+#!?"}.find(c) != std::string_view::npos;
    });
    std::ranges::replace(letters, '0', 'O');
    if (move.is_castling() && letters == (move.to().file() > move.from().file() ? "OO" : "OOO")) {
        return true;
    }
    std::string_view rest = letters;
    if (const auto promotion = move.promotion()) {
        const bool named =
            take_last(rest, letter(*promotion)) || take_last(rest, ascii_lower(letter(*promotion)));
        if (!named && promotion != chess::PieceType::Queen) {
            return false;
        }
    }
    const std::string from = move.from().text();
    const std::string to = move.to().text();
    if (!take_last(rest, to[1]) || !take_last(rest, to[0])) {
        return false;
    }
    const bool has_rank = take_last(rest, from[1]);
    const bool has_file = take_last(rest, from[0]);
    const auto piece = position.piece_at(move.from())->type;
    const bool piece_is_clear =
        take_last(rest, letter(piece)) || piece == chess::PieceType::Pawn || (has_file && has_rank);
    return piece_is_clear && rest.empty();
}

std::optional<std::string> san_of(const Candidate& candidate, const chess::Position& position) {
    for (const auto move : position.legal_moves()) {
        if (position.after(move) == candidate.position &&
            spells(candidate.notation, position, move)) {
            return to_san(position, move);
        }
    }
    return std::nullopt;
}

Line fold_game(const std::optional<Seal>& seal, const CandidatesFor& candidates_for) {
    Line line;
    if (seal) {
        line = {seal->plies, seal->end, static_cast<Ply>(seal->plies.size()),
                seal->end.has_value()};
    }
    if (line.final) {
        return line;
    }
    chess::Game game = line.replay();
    std::vector<Layer> layers{Layer{{Fork{game.position()}}}};
    for (Ply ply = line.length() + 1; !layers.back().forks.empty(); ++ply) {
        layers.push_back(grow(layers.back(), candidates_for(ply)));
    }
    measure_continuations(layers);

    const Fork* fork = layers.front().forks.data();
    for (std::size_t depth = 1; game.status() == chess::Status::Active; ++depth) {
        const Edge* const edge = winner(*fork, layers[depth]);
        if (edge == nullptr) {
            break;
        }
        game.play(edge->move);
        line.plies.push_back({edge->move, layers[depth].candidates[edge->candidate].byline});
        fork = &layers[depth].forks[edge->target];
    }
    line.end = ending_of(game);
    return line;
}

}  // namespace chesshive::hive
