// Tournaments as JSON, on their pages, and where they are announced.
#include <fmt/core.h>

#include "hive/score.hpp"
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

Json hours_json(const duels::PlayingHours& hours) {
    const auto clock = [](std::chrono::minutes time) {
        return fmt::format("{:02}:{:02}", time.count() / 60 % 24, time.count() % 60);
    };
    return hours.length == std::chrono::days{1}
               ? Json()
               : Json(clock(hours.start) + " to " + clock(hours.start + hours.length) + " UTC");
}

Json entrant_json(const Tournament& tournament, Seed seed) {
    return render::merged(render::player_json(tournament.field.at(seed).player),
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
        Json& side = sides.emplace_back(seed ? entrant_json(tournament, *seed) : Json::object());
        side["points"] =
            seed && !match.games.empty() ? points_json(match.half_points(*seed), 2) : Json();
        side["is_winner"] = seed && match.winner == seed;
        side["is_bye"] = !seed && match.is_over;
    }
    return {{"sides", std::move(sides)}, {"games", games_json(state, match.games)}};
}

Json table_json(const ReadTransaction& state, const Tournament& tournament) {
    const auto& bracket = tournament.bracket;
    const auto games = bracket.games();
    Json rows = Json::array();
    for (const auto& own : bracket.placings) {
        Json row = entrant_json(tournament, own.seed);
        row.update({{"place", rows.size() + 1},
                    {"points", points_json(own.half_points, 2)},
                    {"tie_break", points_json(own.tie_break, 4)}});
        for (const auto& rival : bracket.placings) {
            const auto game = std::ranges::find_if(games, [&](const Pairing& each) {
                return std::minmax(each.white, each.black) == std::minmax(own.seed, rival.seed);
            });
            const bool has_begun = game != games.end() && state.summary(game->game);
            constexpr std::array marks{"0", "=", "1"};
            row["results"].push_back(
                {{"game_id", has_begun ? Json(game->game.text()) : Json()},
                 {"mark", rival.seed == own.seed ? "x"
                          : !has_begun           ? "."
                          : !game->end           ? "*"
                                       : marks.at(Match{{}, {*game}}.half_points(own.seed))}});
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

Json past_view(const PastTournament& past) {
    return {{"tournament_id", past.id},
            {"name", past.title},
            {"day", format_day(utc_day(past.starts))},
            {"champion", past.champion ? past.champion->name : ""}};
}

Json champions(const ReadTransaction& state, int most) {
    auto past = past_tournaments(state, most);
    std::erase_if(past, [](const PastTournament& each) { return !each.champion; });
    return render::json_list(past, past_view);
}

}  // namespace

Json brief_json(const ReadTransaction& state, const Tournament& tournament) {
    const auto champion = tournament.champion();
    const auto& field = tournament.field;
    const auto people =
        field.empty() ? entrants_of(state, tournament.id(), entrants_listed) : field;
    const auto count = field.empty() ? count_entrants(state, tournament.id()) : std::ssize(field);
    const bool has_credits = state.is_on(credits::mode) && tournament.cancellation.empty();
    const auto fee = has_credits ? tournament.fee : 0;
    const auto pool = has_credits ? tournament.prize + fee * count : 0;
    const auto entrant = [](const Byline& each) { return render::player_json(each.player); };
    return {
        {"tournament_id", tournament.id()},
        {"name", tournament.title},
        {"status", tournament.status()},
        {"is_open", tournament.is_open()},
        {"champion", champion ? render::player_json(champion->player) : Json()},
        {"format", name(tournament.format)},
        {"starts_at", format_time(tournament.starts)},
        {"move_hours", tournament.terms.allowance.count()},
        {"pace", pace_of(tournament.terms)},
        {"playing_hours", hours_json(tournament.terms.hours)},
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
    const bool has_table = tournament.format == Format::RoundRobin && !rounds.empty();
    object["has_bracket"] = !has_table && !rounds.empty();
    object["rounds"] = std::move(rounds);
    object["table"] = has_table ? Json{{"rows", table_json(state, tournament)}} : Json();
    return object;
}

void Tournaments::add_announcements(const ReadTransaction& state, Json& view) const {
    const auto current = [&](const std::string& id) {
        return whole_json(state, find_tournament(state, id).value());
    };
    view.update({{"tournaments", render::json_list(current_tournaments(state), current)},
                 {"champions", champions(state, champions_announced)}});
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
        return Json{{"username", name_here(state, identify(state, each.player))}};
    };
    Json view = whole_json(state, *tournament);
    view["has_boards"] = !boards.empty();
    view["boards"] = std::move(boards);
    view["entered"] = render::json_list(entrants_of(state, topic, entrants_listed), entrant);
    pages.write_page("tournaments/" + topic + ".html", "site/tournament.html", view);
}

void Tournaments::write_overview(const site::Pages& pages) const {
    if (!pages.state.is_on(mode)) {
        return pages.remove({"tournaments.html"});
    }
    Json view;
    add_announcements(pages.state, view);
    view["champions"] = champions(pages.state, champions_shown);
    pages.write_page("tournaments.html", "site/tournaments.html", view);
}

}  // namespace chesshive::modes::tournaments
