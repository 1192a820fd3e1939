// Prepares a hive of one for bench/growth.
//
//   chesshive-history HOME TIME fill KIND COUNT       gives it a past that ends at that time
//   chesshive-history HOME TIME request KIND NUMBER   puts a command into its inbound
//
// Each prints the number of events in the log.
#include <fmt/core.h>

#include "cli/home.hpp"
#include "node/write_transaction.hpp"
#include "past/past.hpp"

namespace chesshive::past {
namespace {

// Nothing reads the pages of finished games, and 100,000 of them would take minutes to write.
void skip_old_pages(node::Node& node) {
    node::WriteTransaction update{node};
    for (const auto game : update.store.games.stale(INT32_MAX)) {
        if (const auto summary = update.summary(game); summary && summary->end) {
            update.store.games.mark_fresh(game);
        }
    }
    update.commit();
}

void obey(const std::vector<std::string>& words) {
    if (words.size() != 5 || (words[2] != "fill" && words[2] != "request")) {
        throw std::runtime_error{"usage: chesshive-history HOME TIME fill|request KIND NUMBER"};
    }
    cli::Home home{{.home = words[0], .now = parse_time(words[1]).value()}};
    const int number = std::stoi(words[4]);
    if (words[2] == "fill") {
        home.store.database.run_script("PRAGMA synchronous = OFF");
        fill(home.node, {words[3], number});
        skip_old_pages(home.node);
    } else {
        write_file(home.config.folders.inbound / fmt::format("{:08x}.pkt", number),
                   request(home.node, words[3], number));
    }
    fmt::print("{}\n", home.store.events.last());
}

}  // namespace
}  // namespace chesshive::past

int main(int count, char** arguments) {
    try {
        chesshive::past::obey({arguments + 1, arguments + count});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
