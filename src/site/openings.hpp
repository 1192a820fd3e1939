// Names openings by position, so that transpositions are found, from an ECO file in PGN.
#pragma once

#include <unordered_map>

#include "base/files.hpp"
#include "engine/game.hpp"

namespace chesshive::site {

class Openings {
public:
    // The file is read when it is first needed. If it is missing, no opening has a name.
    explicit Openings(Path file) : file_(std::move(file)) {}

    // "C41 Philidor's defence", for the last position of the game that has a name.
    std::string name_of(const chess::Game& game);

    // Changes whenever the file does.
    std::string edition() const;

private:
    void read();

    Path file_;
    std::optional<std::unordered_map<std::uint64_t, std::string>> names_;
};

}  // namespace chesshive::site
