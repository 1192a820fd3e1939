#include "site/publish.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "node/announcement.hpp"
#include "node/write_transaction.hpp"
#include "site/board_view.hpp"
#include "site/pages.hpp"
#include "site/successors.hpp"

namespace chesshive::site {
namespace {

namespace fs = std::filesystem;
namespace slot = store::slot;

// Few enough that a live player's move never waits long for the database.
constexpr int pages_per_transaction = 500;
constexpr int places_on_pages = 20;

// Those in the site's folder, a line each.
std::string names_in(const Path& folder) {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator{folder}) {
        names.insert(entry.path().filename());
    }
    return fmt::format("{}", fmt::join(names, "\n"));
}

// Whether a file or folder that the last publishing left there is gone.
bool has_lost_any(const Pages& pages, const Path& folder, store::Slot<std::string> files) {
    const std::string names = pages.store.slots.get(files).value_or("");
    return std::ranges::any_of(split(names, '\n'), [&](std::string_view name) {
        std::error_code unreadable;
        return !name.starts_with('.') && !exists(folder / name, unreadable);
    });
}

// Whatever every page depends on. When that changes, all are stale.
void check_edition(const Pages& pages, const Options& options) {
    auto& store = pages.store;
    std::string modes;
    for (const auto* const mode : pages.state.modes()) {
        modes += mode->name();
    }
    for (const auto& [name, value] : pages.state.rules().modes) {
        modes += name + std::to_string(value);
    }
    const auto& settings = pages.state.settings;
    const auto edition = fmt::format(
        "{} {} {} {} {} {} {} {} {} {} {}", modes, settings.links.self.text(),
        pages.state.masks().edition(), settings.bbs_name.value_or(""),
        settings.sysop_name.value_or(""), pages.templates.edition(), pages.openings.edition(),
        settings.robot, settings.timezone, options.folder.string(), options.bulletins.string());
    if (store.slots.get(slot::site_edition) != edition ||
        has_lost_any(pages, pages.folder, slot::site_files)) {
        store.slots.set(slot::site_files, "");
        write_assets(pages);
        write_duplicate(pages);
        pages.write_page("analysis.html", "site/analysis.html",
                         scratch_view(pages.templates, chess::Game{}));
        mark_archive_stale(pages);
        store.games.mark_all_stale();
        store.statistics.mark_all_stale();
        store.entries.mark_all_stale();
        store.pages.forget_all_published();
        store.slots.set(slot::site_edition, edition);
        store.slots.set(slot::site_overview, "");
    }
}

// Each of these three says how many it has written.
int write_some_games(const Pages& pages, int most) {
    const auto stale = pages.store.games.stale(most);
    write_games(pages, stale);
    for (const auto game : stale) {
        pages.store.games.mark_fresh(game);
    }
    if (!stale.empty()) {
        pages.store.slots.set(slot::site_overview, "");
    }
    return static_cast<int>(stale.size());
}

int write_some_lists(const Pages& pages, int most) {
    const auto players = pages.store.statistics.take_stale(most);
    for (const auto& player : players) {
        write_player(pages, player);
    }
    const auto numbers = pages.store.pages.take_stale_archive(most);
    for (const auto number : numbers) {
        write_archive_page(pages, number);
    }
    return static_cast<int>(players.size() + numbers.size());
}

int write_some_topics(const Pages& pages, int most) {
    int count = 0;
    for (const auto* const mode : pages.state.modes()) {
        const auto* const presentation = mode->presentation();
        if (presentation == nullptr) {
            continue;
        }
        for (const auto& topic : pages.store.entries.take_stale(mode->name(), most)) {
            presentation->write_topic(pages, topic);
            pages.store.slots.set(slot::site_overview, "");
            ++count;
        }
    }
    return count;
}

// Lists draw on what the games' pages have noted, so they wait for those.
int write_some(const Pages& pages, int most) {
    for (const auto write : {write_some_games, write_some_lists, write_some_topics}) {
        if (const int count = write(pages, most); count > 0) {
            return count;
        }
    }
    return 0;
}

void write_overview(const Pages& pages, const Options& options, node::Problems& problems) {
    auto& store = pages.store;
    const auto overview =
        fmt::format("{} {} {} {} {}", format_day(utc_day(pages.state.now)), store.events.last(),
                    format_time(store.peers.last_heard()), store.slots.get(slot::paused) == true,
                    announcement(pages.state));
    if (store.slots.get(slot::site_overview) == overview &&
        !has_lost_any(pages, options.bulletins, slot::bulletin_files)) {
        return;
    }
    write_front(pages);
    write_archive_index(pages);
    write_network(pages);
    for (const auto& mode : pages.state.settings.modes) {
        if (const auto* const presentation = mode->presentation()) {
            presentation->write_overview(pages);
        }
    }
    // These read all the week's players, which is done while the pages above are being written.
    const auto boards = pages.state.leaderboards(places_on_pages);
    auto bulletins = write_bulletins(pages, boards, options.bulletins);
    write_leaderboards(pages, boards);
    write_statistics(pages);
    const bool is_whole = problems.attempt("bulletins", [&] {
        const auto names = bulletins.get();
        store.slots.set(slot::bulletin_files, names);
        for (const auto name : split(trim(names), '\n')) {
            pages.journal.note(options.bulletins / name);
        }
    });
    pages.pool.finish();
    store.slots.set(slot::site_files, names_in(pages.folder));
    store.slots.set(slot::site_overview, is_whole ? overview : "");
}

// Nothing says which game or player a file is of, so any lost page has them all made again.
void check_journal(const Pages& pages, const Options& options) {
    for (const auto& folder : pages.journal.check()) {
        const bool is_bulletins = folder / "" == options.bulletins / "" && folder != pages.folder;
        pages.store.slots.set(is_bulletins ? slot::site_overview : slot::site_edition, "");
    }
}

}  // namespace

// The marks of what is stale are committed only after the pages are written. If that commit is
// lost, they are only written again.
void publish(node::Node& node, Templates& templates, const Options& options) {
    const store::LaxCommits lax{node.store.database};
    Openings openings{options.eco, templates, node.store.pages};
    Journal journal{node.store.database};
    WriterPool pool{options.folder, templates.overrides(), journal};
    for (bool is_first = true, is_done = false; !is_done; is_first = false) {
        WriteTransaction update{node};
        const Pages pages{update, node.store, templates, openings, journal, pool, options.folder};
        if (is_first) {
            check_journal(pages, options);
        }
        check_edition(pages, options);
        mark_successors_stale(pages);
        int written = 0;
        while (written < pages_per_transaction && !is_done) {
            const int count = write_some(pages, pages_per_transaction - written);
            written += count;
            is_done = count == 0;
        }
        if (is_done) {
            write_overview(pages, options, node.problems);
        }
        pages.pool.finish();
        update.commit();
    }
}

}  // namespace chesshive::site
