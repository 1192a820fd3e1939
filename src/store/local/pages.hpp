// What the published pages know of each other, so that a run rewrites only those that changed.
#pragma once

#include "store/db/database.hpp"

namespace chesshive::store {

class Pages : public Tables {
public:
    using Tables::Tables;

    // The archive and its players' pages show these two facts. Says whether those may have to
    // change.
    bool record_game(GameId game, std::string_view opening, bool has_ended);
    void forget_game(GameId game);
    std::string opening(GameId game) const;

    // The names of openings, as they were read from one edition of their file.
    std::optional<std::string> openings(std::string_view edition) const;
    void keep_openings(std::string_view edition, std::string_view list);

    // For pages that are written only when what they show changes, or the site's edition does.
    // `contents` stands for what they show.
    bool is_published(std::string_view name, std::string_view contents = "") const;
    void record_published(std::string_view name, std::string_view contents = "");
    void forget_published(std::string_view name);
    void forget_all_published();

    // A page of the archive has a letter and a number, as a game does.
    void mark_archive_stale(GameId page);
    std::vector<GameId> take_stale_archive(int most);
};

}  // namespace chesshive::store
