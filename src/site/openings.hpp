// Names openings by position, so that transpositions are found, from an ECO file in PGN.
#pragma once

#include <map>
#include <unordered_map>

#include "base/files.hpp"
#include "engine/game.hpp"
#include "render/templates.hpp"
#include "store/local/pages.hpp"

namespace chesshive::site {

class Openings {
public:
    // The file is read when it is first needed, and its names are then stored, since to
    // replay its games takes longer than all the rest of a run. If it is missing, none has a name.
    Openings(Path file, const Templates& templates, store::Pages& store)
        : file_(std::move(file)), templates_(templates), store_(store) {}

    // "C41 Philidor's defence", for the last position of the game that has a name.
    std::string name_of(const chess::Game& game);

    // A sentence or two on the family of a name, with its code or without. Empty for a rare one.
    std::string_view idea_of(std::string_view name);

    // Changes whenever the file does.
    std::string edition() const;

private:
    void read();
    void read_ideas();

    Path file_;
    const Templates& templates_;
    store::Pages& store_;
    // By how names begin, in small letters. Of two that fit a name, the longer comes first.
    std::map<std::string, std::string, std::greater<>> ideas_;
    std::optional<std::unordered_map<std::uint64_t, std::string>> names_;
};

}  // namespace chesshive::site
