#include "simulator/economy.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "modes/credits/bank.hpp"
#include "simulator/duellists.hpp"

namespace chesshive::sim {
namespace {

using namespace std::chrono_literals;
using modes::credits::Amount;
using std::chrono::days;

constexpr Amount prize = 101;

void insist(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error{"it is not true that " + what};
    }
}

std::string schedule(World& world, Duration wait) {
    const bool has_hours = world.random() % 2 == 0;
    const auto made =
        world.order(world.arbiter(), "tournament create",
                    {{{"name", "Open"},
                      {"starts", format_time(world.now + wait)},
                      {"format", world.random() % 2 == 0 ? "knockout" : "round-robin"},
                      {"prize", std::to_string(prize)},
                      {"fee", "7"},
                      {"move-hours", has_hours ? "24" : "48"},
                      {"playing-hours", has_hours ? "20-8" : "0-24"}}});
    return std::get<std::string>(made->facts.front().value);
}

// A node signs a bet that is more than the wallet holds, on every result.
void overspend(World& world, Station& station, const std::string& game) {
    station.change([&](node::WriteTransaction& update) {
        const hive::Byline owner{
            {"Mallory", {999, 2, station.address().node}}, update.address(), world.now};
        for (const char* const verdict : {"white", "black", "draw"}) {
            modes::credits::post_own(update, {"bet", "", owner, 50, game, verdict});
        }
        return true;
    });
}

void do_some_business(World& world, Station& station, const std::vector<std::string>& tournaments) {
    auto& random = world.random;
    const std::string name = duellists_names.at(random() % duellists_names.size());
    std::vector<hive::GameId> games = station.store.games.unended({{1}, {1, 'E'}});
    const std::string game = games.at(random() % games.size()).text();
    const std::string& tournament = tournaments.at(random() % tournaments.size());
    const auto choice = random() % 20;
    if (choice < 4) {
        (void)world.order(station, "grant", {{{"amount", std::to_string(1 + random() % 40)}}},
                          name);
    } else if (choice < 8) {
        const bool stays_out = random() % (name == "Slow" ? 2 : 5) == 0;
        world.command(station, name, (stays_out ? "LEAVE " : "ENTER ") + tournament);
    } else if (choice < 12) {
        world.command(station, name, "BUY");
    } else if (choice < 19) {
        world.command(
            station, name,
            fmt::format("BET {} {} {}", game, std::array{"WHITE", "BLACK", "DRAW"}.at(random() % 3),
                        1 + random() % 13));
    } else {
        overspend(world, station, game);
    }
}

render::Json tournament_json(const node::ReadTransaction& state, const std::string& id) {
    render::Templates templates;
    const auto verbs = commands::verbs_of(state.settings.modes);
    const auto show = std::ranges::find(verbs, "tournament show", &commands::Verb::name);
    return *show->from({{{"tournament_id", id}}}).report({state, templates, {}});
}

void check_the_prize(Station& station, const std::string& id) {
    const node::ReadTransaction state{station.node};
    insist(
        state.store.database.first<bool>("SELECT closed FROM tournaments WHERE id = ?", id).value(),
        "a tournament ends");
    const auto sum = [&](std::string_view kind) {
        return state.store.database
            .first<Amount>("SELECT sum(amount) FROM credit_lines WHERE subject = ? AND kind = ?",
                           id, kind)
            .value_or(0);
    };
    insist(sum("fee") + sum("leave") + sum("returned") + sum("prize") ==
               (tournament_json(state, id)["champion"].is_null() ? 0 : prize),
           "a prize is paid once, and every fee is paid out or refunded");
}

}  // namespace

void tournaments_under_faults(World& world) {
    Duellists duellists{world};
    duellists.may_begin = false;
    const std::vector tournaments{schedule(world, days{2}), schedule(world, days{4})};
    const auto live = [&](Duration duration) {
        for (const Time end = world.now + duration; world.now < end; duellists.play_for(3h)) {
            for (auto& station : world.stations) {
                if (is_open_for(station, "credits")) {
                    do_some_business(world, station, tournaments);
                    check_the_books(station);
                }
            }
        }
    };
    live(days{3});
    suffer_a_fault(world, live);
    live(days{1});
    if (world.random() % 5 == 0) {
        (void)world.order(world.arbiter(), "tournament cancel",
                          {{{"tournament_id", tournaments[1]}}});
    }
    world.conditions.moves_per_day = 0;
    world.conditions.commands_per_day = 0;
    duellists.finish();
    duellists.play_for(days{4});
    duellists.finish();
    for (const auto& id : tournaments) {
        check_the_prize(world.arbiter(), id);
    }
    for (auto& station : world.stations) {
        if (is_open_for(station, "credits")) {
            check_the_books(station);
            const hive::Byline mallory{{"Mallory", {999, 2, station.address().node}},
                                       station.address()};
            insist(modes::credits::balance_of(station.store.database,
                                              modes::credits::wallet_of(mallory)) == 0,
                   "a spend that is not covered gains nothing");
        }
    }
}

void check_the_books(Station& station) {
    const auto& tables = station.store.database;
    const auto total = [&](const char* sql) { return tables.first<Amount>(sql).value_or(0); };
    insist(total("SELECT min(balance) FROM credit_lines") >= 0, "no balance is negative");
    // What has been made is taken from the postings as they were signed, and not from their lines.
    Amount made = 0;
    for (const auto& text : tables.column<std::string>("SELECT text FROM credit_postings")) {
        modes::Words words{text};
        const auto posting = modes::credits::Posting::read(words);
        constexpr std::array sources{"grant", "move",  "mate",  "streak",
                                     "vote",  "solve", "first", "prize"};
        made += std::ranges::count(sources, posting.kind) > 0 ? posting.amount : 0;
    }
    const Amount bought =
        total("SELECT -sum(amount) FROM credit_lines WHERE kind IN ('purchase', 'refund')");
    const Amount in_pools = total(
        "SELECT -sum(amount) FROM credit_lines WHERE kind IN ('bet', 'fee', 'leave') AND NOT "
        "EXISTS "
        "(SELECT 1 FROM credit_postings WHERE ref IN ('settle:' || subject, 'prize:' || subject))");
    insist(
        bought >= 0 && total("SELECT sum(balance) FROM credit_wallets") + in_pools + bought == made,
        "credits are conserved");
}

std::string economy_as_seen_in(const node::ReadTransaction& state) {
    const auto& tables = state.store.database;
    std::string text;
    if (state.is_on("credits")) {
        text = join(
            tables.column<std::string>("SELECT wallet || ref || kind || amount || ' ' || balance "
                                       "FROM credit_lines ORDER BY line"),
            "\n");
    }
    for (const auto& id : state.is_on("tournaments")
                              ? tables.column<std::string>("SELECT id FROM tournaments")
                              : std::vector<std::string>{}) {
        text += tournament_json(state, id).dump();
    }
    return text;
}

}  // namespace chesshive::sim
