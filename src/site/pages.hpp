// What each part of the site is written with, and the parts themselves.
#pragma once

#include "node/read_transaction.hpp"
#include "render/game_views.hpp"
#include "render/player_views.hpp"
#include "render/presentation.hpp"
#include "site/journal.hpp"
#include "site/openings.hpp"
#include "site/writer_pool.hpp"

namespace chesshive::site {

// Names are relative to the site's folder. A file that would not change is left alone. Other
// threads do the writing, so a file may not be there until `pool.finish`.
struct Pages {
    void write(const Path& name, std::string text) const;
    void write_json(const Path& name, const Json& data) const;
    void write_page(const Path& name, const std::string& layout, Json view) const;
    // Adds what every page shows.
    Json with_site_fields(const Path& name, const std::string& layout, Json view) const;
    // Adds an opening's name, and the idea of its family.
    Json with_opening(Json view, const std::string& name) const;
    void remove(std::initializer_list<std::string> names) const;
    bool has(const Path& name) const;

    // When this node's history begins. It dates whatever has had no move.
    Time founded() const;

    const ReadTransaction& state;
    store::Store& store;
    Templates& templates;
    Openings& openings;
    Journal& journal;
    WriterPool& pool;
    const Path& folder;
};

// Each writes its files, or removes them if they no longer apply.
void write_assets(const Pages& pages);
void write_games(const Pages& pages, std::span<const GameId> games);
void write_player(const Pages& pages, const std::string& key);

// The archive of each numbered kind is paged by game number, so that a new game moves no other. A
// page has the kind's letter and a number of its own.
void mark_archive_stale(const Pages& pages);
void mark_archive_stale(const Pages& pages, GameId game);
void write_archive_page(const Pages& pages, GameId page);
void write_archive_index(const Pages& pages);

void write_front(const Pages& pages);
void write_duplicate(const Pages& pages);
void write_leaderboards(const Pages& pages, const store::Leaderboards& boards);
void write_network(const Pages& pages);
void write_statistics(const Pages& pages);
// Gives the files' names, a line each, or a failure that stops no other page.
std::future<std::string> write_bulletins(const Pages& pages, store::Leaderboards leaders,
                                         const Path& folder);

}  // namespace chesshive::site
