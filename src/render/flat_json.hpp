// A long list of flat objects, written straight as JSON text. As a tree it would take longer than
// all the rest of a game's files.
#pragma once

#include <fmt/format.h>

#include "render/json.hpp"

namespace chesshive::render {

class FlatJsonList {
public:
    // An object of texts, under plain names that differ.
    void add(Texts fields);

    // What json_text would give, if this list stood in place of the last empty one with that name.
    std::string text_within(const Json& whole, std::string_view name) const;

private:
    fmt::memory_buffer items_;
};

// The json_text of game_json.
std::string game_text(const store::GameSummary& game, const std::vector<hive::ScoredPly>& plies,
                      const Json& notes);

}  // namespace chesshive::render
