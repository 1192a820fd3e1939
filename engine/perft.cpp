#include "engine/perft.hpp"

#include "engine/generator.hpp"

// One binary suits every x86-64 processor, yet counts bits in one instruction where there is one.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define CHESSHIVE_COUNTS_BITS [[gnu::flatten, gnu::target_clones("popcnt", "default")]]
#else
#define CHESSHIVE_COUNTS_BITS
#endif

namespace chesshive::chess {
namespace {

CHESSHIVE_COUNTS_BITS std::uint64_t count_replies(const Position& position) {
    MoveCounter counter;
    for (const Move move : position.legal_moves()) {
        generate_moves(position.after(move), counter);
    }
    return counter.count;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth) {
    if (depth == 0) {
        return 1;
    }
    if (depth == 2) {
        return count_replies(position);
    }
    std::uint64_t paths = 0;
    for (const Move move : position.legal_moves()) {
        paths += perft(position.after(move), depth - 1);
    }
    return paths;
}

}  // namespace chesshive::chess
