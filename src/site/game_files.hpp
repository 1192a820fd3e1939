// A game's page and downloads, made with no database so that any thread can make them.
#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "site/pages.hpp"

namespace chesshive::site {

// All that they need from the database.
struct GameData {
    node::Game game;
    chess::Game played;
    store::GameSummary summary;
    Json notes;
    std::vector<hive::Remark> remarks;
    hive::Tags tags;
    std::set<std::string> with_pages;  // the keys of its players that have one
    Json view;                         // the page's, but for its moves
    Time changed;                      // by its last move
    std::shared_ptr<const Masks> masks;
};

// The page first.
std::array<std::string, 4> files_of(GameId game);

void write_game_files(PageWriter& writer, GameData data);

}  // namespace chesshive::site
