// A game's page and downloads, made with no database so that any thread can make them.
#pragma once

#include <nlohmann/json.hpp>

#include "site/pages.hpp"

namespace chesshive::site {

// All that they need from the database.
struct GameSheet {
    node::Game game;
    store::GameSummary summary;
    render::Json notes;
    std::vector<hive::Remark> remarks;
    render::View view;
    Time changed;  // by its last move
};

// The page first.
std::array<std::string, 4> files_of(hive::GameId game);

// Works out once what a move list shows of each player.
class Signers {
public:
    struct Shown {
        std::string address;
        std::string page;
    };

    const Shown& of(const hive::Player& player);

private:
    std::unordered_map<std::string, std::map<Address, Shown>> by_name_;
};

void write_game_files(const Path& folder, render::Templates& templates, Signers& signers,
                      GameSheet sheet);

}  // namespace chesshive::site
