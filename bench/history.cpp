// Gives a hive of one a long past, through the commands that its players would give.
//   chesshive-history HOME TIME duels COUNT
// It ends at that time. Its duels are between 20 people, and each has ten plies.
#include <fmt/core.h>

#include "cli/home.hpp"
#include "commands/obey.hpp"
#include "node/people.hpp"

namespace chesshive::history {
namespace {

class Past {
public:
    explicit Past(node::Update& update)
        : update_(update), verbs_(commands::verbs_of(update.settings.modes)) {}

    void add_duel(int number) {
        const std::array names{fmt::format("Player {}", number % 20),
                               fmt::format("Player {}", (number + 1 + number / 20 % 19) % 20)};
        const auto id =
            std::get<hive::GameId>(give(names[0], "CHALLENGE WHITE").facts.front().value).text();
        give(names[1], "ACCEPT " + id);
        for (int ply = 0; const auto move : words("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7")) {
            give(names.at(ply++ % 2), fmt::format("MOVE {} {}", id, move));
        }
        give(names.at(number % 3 % 2), "RESIGN " + id);
    }

private:
    hive::Deed give(const std::string& name, std::string_view line) {
        const auto command = commands::verb_of(verbs_, line)->read({cut(line, ' ').second});
        auto outcome = commands::carry_out(update_, {local_player(update_, name)}, command.value());
        if (!outcome) {
            throw std::runtime_error{fmt::format("{}: {}", line, outcome.error().reason.name)};
        }
        return *std::move(outcome);
    }

    node::Update& update_;
    commands::Verbs verbs_;
};

void fill(const Path& folder, Time end, int count) {
    constexpr int a_day = 50;
    cli::Home home{{.home = folder}};
    for (int first = 0; first < count; first += a_day) {
        home.node.clock = [=] {
            return end - std::chrono::days{2 * ((count - first) / a_day + 1)};
        };
        node::Update update{home.node};
        Past past{update};
        for (int number = first; number < std::min(first + a_day, count); ++number) {
            past.add_duel(number);
        }
        update.commit();
    }
}

}  // namespace
}  // namespace chesshive::history

int main(int count, char** arguments) {
    try {
        if (count != 5) {
            throw std::runtime_error{"usage: chesshive-history HOME TIME duels COUNT"};
        }
        chesshive::history::fill(arguments[1], chesshive::parse_time(arguments[2]).value(),
                                 std::stoi(arguments[4]));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
