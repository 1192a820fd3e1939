// Tournaments as JSON, on their pages, and where they are announced.
#include <fmt/core.h>

#include "base/unicode.hpp"
#include "hive/score.hpp"
#include "modes/credits/books.hpp"
#include "modes/tournaments/tournaments.hpp"
#include "node/players/people.hpp"
#include "render/json_building.hpp"
#include "site/board_view.hpp"

namespace chesshive::modes::tournaments {
namespace {

constexpr int champions_announced = 5;
constexpr int champions_shown = 200;

Json points_json(int parts, int per_point) {
    return parts % per_point == 0 ? Json(parts / per_point) : Json(1.0 * parts / per_point);
}

Json entrant_json(const ReadTransaction& state, const Tournament& tournament, Seed seed) {
    return render::merged(render::player_json(state.masks(), tournament.field.at(seed).player),
                          {{"seed", seed + 1}});
}

// A cancelled tournament's next game never begins.
Json games_json(const ReadTransaction& state, const std::vector<Pairing>& games) {
    Json list = Json::array();
    for (const auto& each : games) {
        if (state.summary(each.game)) {
            list.push_back({{"game_id", each.game.text()},
                            {"number", list.size() + 1},
                            {"result", hive::result_token(each.end)},
                            {"in_play", !each.end}});
        }
    }
    return list;
}

Json match_json(const ReadTransaction& state, const Tournament& tournament, const Match& match) {
    Json sides = Json::array();
    for (const auto seed : match.seeds) {
        Json& side =
            sides.emplace_back(seed ? entrant_json(state, tournament, *seed) : Json::object());
        side["points"] =
            seed && !match.games.empty() ? points_json(match.half_points(*seed), 2) : Json();
        side["is_winner"] = seed && match.winner == seed;
        side["is_bye"] = !seed && match.is_over;
    }
    return {{"sides", std::move(sides)}, {"games", games_json(state, match.games)}};
}

// What the row's player scored in each of their games against the column's.
Json cell_json(const ReadTransaction& state, std::span<const Match> matches, Seed own, Seed rival) {
    Json games = Json::array();
    std::string marks;
    for (const auto& match : matches) {
        for (const auto& game : match.games) {
            if (std::minmax(game.white, game.black) == std::minmax(own, rival) &&
                state.summary(game.game)) {
                marks += !game.end             ? '*'
                         : game.end->verdict() ? "0=1"[Match{{}, {game}}.half_points(own)]
                                               : '-';
                games.push_back(
                    {{"game_id", game.game.text()}, {"mark", std::string{marks.back()}}});
            }
        }
    }
    return {{"game_id", games.empty() ? Json() : games[0]["game_id"]},
            {"mark", own == rival    ? "x"
                     : marks.empty() ? "."
                                     : marks},
            {"games", std::move(games)}};
}

Json table_json(const ReadTransaction& state, const Tournament& tournament, std::size_t index) {
    const auto& rounds = tournament.bracket.rounds;
    const auto& tables = tournament.bracket.tables;
    const bool has_groups = tables.size() > 1;
    const bool is_final = has_groups && rounds.size() > 1 && index + 1 == tables.size();
    std::vector<Match> matches;
    for (std::size_t round = is_final ? 1 : 0;
         round < (has_groups && !is_final ? 1 : rounds.size()); ++round) {
        std::ranges::copy(rounds[round], std::back_inserter(matches));
    }
    Json rows = Json::array();
    for (const auto& own : tables[index]) {
        Json row = entrant_json(state, tournament, own.seed);
        row.update({{"place", rows.size() + 1},
                    {"points", points_json(own.half_points, 2)},
                    {"tie_break", points_json(own.tie_break, 4)}});
        for (const auto& rival : tables[index]) {
            Json& cell =
                row["results"].emplace_back(cell_json(state, matches, own.seed, rival.seed));
            cell["padded"] =
                pad(cell["mark"].get<std::string>(), tournament.format == Format::Group ? 2 : 1);
        }
        rows.push_back(std::move(row));
    }
    return {{"group", has_groups && !is_final ? Json(index + 1) : Json()},
            {"is_final", is_final},
            {"rows", std::move(rows)}};
}

// Why somebody is placed above another who has done as well. Each is known once it is over.
Json ties_json(const ReadTransaction& state, const Tournament& tournament) {
    const auto& bracket = tournament.bracket;
    Json ties = Json::array();
    const auto add = [&](Seed ahead, Seed behind, const std::string& reason) {
        ties.push_back({{"ahead", entrant_json(state, tournament, ahead)},
                        {"behind", entrant_json(state, tournament, behind)},
                        {"reason", reason},
                        {"by_" + reason, true}});
    };
    for (const auto& round : bracket.rounds) {
        for (const auto& match : round) {
            const auto& [one, other] = match.seeds;
            if (match.winner && one && other &&
                match.half_points(*one) == match.half_points(*other)) {
                add(*match.winner, match.winner == one ? *other : *one, "colour");
            }
        }
    }
    if (tournament.status() != "finished") {
        return ties;
    }
    for (const auto& table : bracket.tables) {
        for (std::size_t place = 1; place < table.size(); ++place) {
            const Placing& ahead = table[place - 1];
            const Placing& behind = table[place];
            if (ahead.half_points == behind.half_points) {
                add(ahead.seed, behind.seed,
                    ahead.tie_break != behind.tie_break ? "tie_break"
                    : ahead.wins != behind.wins         ? "wins"
                                                        : "seed");
            }
        }
    }
    // After a final of two, the third prize goes to one of the groups' runners-up.
    if (bracket.tables.size() == 3) {
        add(bracket.placings[2].seed, bracket.placings[3].seed, "share");
    }
    // Both losers of a knockout's semi-finals are third.
    if (tournament.format == Format::Knockout &&
        prize_shares(tournament.field.size()).size() == 3) {
        add(bracket.placings[2].seed, bracket.placings[3].seed, "seed");
    }
    return ties;
}

Json past_json(const ReadTransaction& state, int most, bool with_a_champion) {
    auto past = past_tournaments(state, most);
    std::erase_if(past, [&](const PastTournament& each) {
        return each.champion.has_value() != with_a_champion;
    });
    return render::json_list(past, [&](const PastTournament& each) {
        return Json{{"tournament_id", each.id},
                    {"name", each.title},
                    {"day", format_day(utc_day(each.starts))},
                    {"champion", each.champion ? state.masks().name_of(*each.champion) : ""}};
    });
}

}  // namespace

std::string hours_text(const duels::PlayingHours& hours) {
    const auto clock = [](std::chrono::minutes time) {
        return fmt::format("{:02}:{:02}", time.count() / 60 % 24, time.count() % 60);
    };
    return hours.length == std::chrono::days{1}
               ? ""
               : clock(hours.start) + " to " + clock(hours.start + hours.length) + " UTC";
}

Json brief_json(const ReadTransaction& state, const Tournament& tournament) {
    const auto champion = tournament.champion();
    const auto& field = tournament.field;
    const auto people =
        field.empty() ? entrants_of(state, tournament.id(), entrants_listed) : field;
    const auto count = field.empty() ? count_entrants(state, tournament.id()) : std::ssize(field);
    const bool has_credits = state.is_on(credits::mode) && tournament.cancellation.empty();
    const auto fee = has_credits ? tournament.fee : 0;
    const auto pool = has_credits ? tournament.prize + fee * count : 0;
    const std::string hours = hours_text(tournament.terms.hours);
    const auto entrant = [&](const Byline& each) {
        return render::player_json(state.masks(), each.player);
    };
    return {
        {"tournament_id", tournament.id()},
        {"name", tournament.title},
        {"status", tournament.status()},
        {"is_open", tournament.is_open()},
        {"is_overdue", tournament.is_open() && tournament.starts <= state.now},
        {"cancelled_for", tournament.cancellation.empty() ? Json() : Json(tournament.cancellation)},
        {"champion", champion ? render::player_json(state.masks(), champion->player) : Json()},
        {"format", name(tournament.format)},
        {"starts_at", format_time(tournament.starts)},
        {"move_hours", tournament.terms.allowance.count()},
        {"pace", pace_of(tournament.terms)},
        {"playing_hours", hours.empty() ? Json() : Json(hours)},
        {"repeat_days", tournament.repeats.count() > 0 ? Json(tournament.repeats.count()) : Json()},
        {"fee", fee > 0 ? Json(fee) : Json()},
        {"pool", pool > 0 ? Json(pool) : Json()},
        {"entrant_count", count},
        {"entrants", render::json_list(people, entrant)}};
}

Json whole_json(const ReadTransaction& state, const Tournament& tournament) {
    Json object = brief_json(state, tournament);
    std::vector<std::string> shares;
    for (const auto share : prize_shares(object["entrants"].size())) {
        shares.push_back(fmt::format("{}%", share));
    }
    object["prize_shares"] = join(shares, ", ");
    object["games"] = render::json_list(games_json(state, tournament.bracket.games()),
                                        [](const Json& each) { return each["game_id"]; });
    const auto match = [&](const Match& each) { return match_json(state, tournament, each); };
    Json rounds = Json::array();
    for (const auto& round : tournament.bracket.rounds) {
        rounds.push_back(
            {{"round", rounds.size() + 1}, {"matches", render::json_list(round, match)}});
    }
    Json tables = Json::array();
    for (std::size_t index = 0; index < tournament.bracket.tables.size(); ++index) {
        tables.push_back(table_json(state, tournament, index));
    }
    object["has_marks"] = !tables.empty();
    object["has_bracket"] = tables.empty() && !rounds.empty();
    object["rounds"] = std::move(rounds);
    const bool is_group = tournament.format == Format::Group;
    object["table"] = is_group || tables.empty() ? Json() : tables[0];
    object["groups"] = is_group ? std::move(tables) : Json::array();
    object["ties"] = ties_json(state, tournament);
    const auto paid = state.is_on(credits::mode)
                          ? credits::paid_out_of(state.store.database, tournament.id())
                          : std::vector<credits::Stake>{};
    object["payouts"] = render::json_list(paid, [&](const credits::Stake& each) {
        return render::merged(
            render::player_json(state.masks(), each.owner.player),
            {{"amount", each.amount}, {"is_refund", !tournament.cancellation.empty()}});
    });
    object["no_shows"] = Json::array();
    for (Seed seed = 0; tournament.status() == "finished" && seed < std::ssize(tournament.field);
         ++seed) {
        // Release 0.2.0 paid such people too.
        const auto is_theirs = [&](const credits::Stake& each) {
            return each.owner.key() == tournament.field[seed].key();
        };
        if (!tournament.bracket.has_moved(seed) && std::ranges::none_of(paid, is_theirs)) {
            object["no_shows"].push_back(entrant_json(state, tournament, seed));
        }
    }
    const auto is_annulled = [](const Pairing& each) { return each.end && !each.end->verdict(); };
    object["has_annulled_games"] =
        tournament.is_paid && std::ranges::any_of(tournament.bracket.games(), is_annulled);
    object["had_too_few"] = tournament.cancellation == "few";
    object["was_unplayed"] = tournament.cancellation == "unplayed";
    return object;
}

void Tournaments::add_announcements(const ReadTransaction& state, Json& view) const {
    const auto current = [&](const std::string& id) {
        return whole_json(state, find_tournament(state, id).value());
    };
    view.update({{"tournaments", render::json_list(current_tournaments(state), current)},
                 {"champions", past_json(state, champions_announced, true)}});
}

void Tournaments::write_topic(const site::Pages& pages, const std::string& topic) const {
    const auto& state = pages.state;
    const auto tournament = find_tournament(state, topic);
    if (!tournament) {
        return;
    }
    Json boards = Json::array();
    for (const auto& pairing : tournament->bracket.games()) {
        if (const auto game = pairing.end ? std::nullopt : state.game(pairing.game)) {
            boards.push_back(card_view(pages, *game));
        }
    }
    const auto entrant = [&](const Byline& each) {
        return Json{{"username", public_name_here(state, each.player)}};
    };
    Json view = whole_json(state, *tournament);
    view["has_rulings"] = view["has_annulled_games"] == true || !view["payouts"].empty() ||
                          !view["ties"].empty() || !view["no_shows"].empty();
    view["has_boards"] = !boards.empty();
    view["boards"] = std::move(boards);
    view["entered"] = render::json_list(entrants_of(state, topic, entrants_listed), entrant);
    pages.write_page("tournaments/" + topic + ".html", "site/tournament.html", view);
}

void Tournaments::write_overview(const site::Pages& pages) const {
    if (!pages.state.is_on(mode)) {
        return pages.remove({"tournaments.html", "tournaments"});
    }
    Json view;
    add_announcements(pages.state, view);
    view["champions"] = past_json(pages.state, champions_shown, true);
    view["undecided"] = past_json(pages.state, champions_shown, false);
    pages.write_page("tournaments.html", "site/tournaments.html", view);
}

}  // namespace chesshive::modes::tournaments
