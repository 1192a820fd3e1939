#include "site/publish.hpp"

#include <fmt/core.h>

#include "render/wording.hpp"
#include "site/bulletins.hpp"

namespace chesshive::site {
namespace {

namespace fs = std::filesystem;
namespace note = store::note;
using render::View;

// Few enough that a live player's move never waits long for the database.
constexpr int games_per_transaction = 200;
constexpr int places = 20;

class Publisher {
public:
    Publisher(node::Ledger& ledger, render::Templates& templates, const Options& options)
        : ledger_(ledger),
          store_(ledger.store),
          templates_(templates),
          folder_(options.folder),
          bulletins_(options.bulletins) {}

    // Says whether the site is now up to date.
    bool write_some() {
        const auto& settings = ledger_.node.settings;
        const auto edition = fmt::format("{} {} {} {}", templates_.edition(), settings.robot,
                                         folder_.string(), bulletins_.string());
        if (store_.notes.get(note::site_edition) != edition || !fs::exists(folder_ / "assets")) {
            for (const auto& name : templates_.files_in("site/assets/")) {
                write(Path{name}.lexically_relative("site"), templates_.file(name));
            }
            store_.games.mark_all_stale();
            store_.notes.set(note::site_edition, edition);
            store_.notes.set(note::site_overview, "");
        }
        const auto stale = store_.games.stale(games_per_transaction);
        for (const auto game : stale) {
            write_game(game);
            store_.games.mark_fresh(game);
        }
        if (std::ssize(stale) == games_per_transaction) {
            return false;
        }
        const auto overview =
            fmt::format("{} {}", format_day(utc_day(ledger_.now)), store_.events.last());
        if (!stale.empty() || store_.notes.get(note::site_overview) != overview ||
            !fs::exists(folder_ / "index.html")) {
            write_overview();
            write_bulletins(ledger_, templates_, bulletins_);
            store_.notes.set(note::site_overview, overview);
        }
        return true;
    }

private:
    void write(const Path& name, std::string_view text) {
        if (const Path path = folder_ / name; !fs::exists(path) || read_file(path) != text) {
            write_file(path, text, Keeping::Derived);
        }
    }

    void write_page(const Path& name, const std::string& layout, View view) {
        view.set("root", name.has_parent_path() ? "../" : "./")
            .set("robot", ledger_.node.settings.robot)
            .set("node", ledger_.node.address().text());
        write(name, templates_.render(layout, view));
    }

    void write_game(hive::GameId game) {
        const auto page = fmt::format("games/{}.html", game.number);
        const auto pgn = fmt::format("games/{}.pgn", game.number);
        if (const auto line = ledger_.line(game)) {
            write_page(page, "site/game.html",
                       game_view(templates_, game, *line)
                           .set("plies", views_of(score(*line), render::ply_view)));
            write(pgn, to_pgn(game, *line));
        } else {
            fs::remove(folder_ / page);
            fs::remove(folder_ / pgn);
        }
    }

    void write_overview() {
        const auto board = [&](hive::GameId game) {
            return game_view(templates_, game, ledger_.line(game).value());
        };
        write_page("leaderboard.html", "site/leaderboard.html",
                   leaderboards_view(templates_,
                                     store_.statistics.leaderboards(utc_day(ledger_.now), places)));
        write_page("index.html", "site/index.html",
                   View{}
                       .set("boards", render::views_of(ledger_.active(), board))
                       .set("ended", render::views_of(store_.games.latest_ended(places), board)));
    }

    node::Ledger& ledger_;
    store::Store& store_;
    render::Templates& templates_;
    const Path& folder_;
    const Path& bulletins_;
};

}  // namespace

void publish(node::Node& node, render::Templates& templates, const Options& options) {
    for (bool done = false; !done;) {
        node::Ledger ledger{node};
        done = Publisher{ledger, templates, options}.write_some();
        ledger.commit();
    }
}

}  // namespace chesshive::site
