// What is shown of a duel beside its board, and in lists.
#include <fmt/core.h>

#include "modes/duels/answering.hpp"
#include "modes/duels/clock.hpp"
#include "modes/duels/conditions.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/duels/vacations.hpp"
#include "node/local_time.hpp"
#include "node/players/people.hpp"
#include "render/game_views.hpp"
#include "render/json_building.hpp"
#include "render/phrases.hpp"
#include "render/player_views.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr std::array both_sides{Color::White, Color::Black};

// The same at every node.
Json terms_json(const ReadTransaction& state, const Duel& duel) {
    const auto& terms = duel.terms;
    Json object{{"rated", terms.is_rated},
                {"move_hours", terms.allowance.count()},
                {"pace", pace_of(terms)},
                {"tournament_id", terms.is_paired() ? Json(terms.tournament) : Json()},
                {"draw_offered_by", nullptr}};
    if (duel.line.is_waiting) {
        object["challenger"] =
            render::player_json(state.masks(), duel.challenge->challenger.player);
        object["challenger"]["color"] = name(duel.challenge->side);
        object["lapses_at"] = format_time(lapse_of(*duel.challenge));
        object["is_invitation"] = duel.challenge->is_invitation;
    }
    if (const auto& end = duel.line.end; end && duel.closing.empty()) {
        const bool was_played = duel.line.have_both_moved();
        object.update({{"is_aborted", !end->verdict() && !was_played},
                       {"is_forfeit", end->winner && !was_played && terms.is_paired()},
                       {"is_annulled", !end->verdict() && was_played},
                       {"awaits_rating", duel.awaits_rating()}});
    }
    for (const Color side : both_sides) {
        if (duel.offer_of(side)) {
            object["draw_offered_by"] = name(side);
        }
        const auto score = score_in(state, duel.line.seat(side).key(), duel.id);
        if (score && score->change) {
            object["ratings"][std::string{name(side)}] = {{"rating", score->rating},
                                                          {"change", *score->change}};
        }
    }
    return object;
}

Json own_json(const ReadTransaction& state, const Duel& duel, const Player& viewer) {
    const auto side = side_in(state, duel, viewer);
    const bool is_to_move = duel.is_in_play() && side == duel.to_move();
    Json object{{"color", side ? Json(name(*side)) : Json()},
                {"is_to_move", is_to_move},
                {"has_accepted", duel.line.is_waiting && has_accepted(state, duel, viewer)},
                {"may_accept", may_accept(state, duel, viewer)},
                {"may_decline", !refusal_to_decline(state, duel, viewer)},
                {"may_withdraw", !refusal_to_withdraw(state, duel, viewer)},
                {"is_offered_a_draw", side && duel.offer_of(opposite(*side))},
                {"conditions", Json::array()}};
    if (const auto clock = TurnClock::of(state, duel.id); clock && is_to_move) {
        object["due_at"] = format_time(clock->deadline(state));
        object["due"] = node::format_local(state.readers_zone, clock->deadline(state));
        object["offers_a_draw_with_the_move"] = clock->holds_an_offer();
    }
    for (const auto& line :
         side ? Conditions{state, duel, *side}.spelled() : std::vector<std::string>{}) {
        object["conditions"].push_back({{"line", line}});
    }
    return object;
}

Json duel_json(const ReadTransaction& state, GameId game, const std::optional<Player>& viewer) {
    const Duel duel = settled_duel(state, game);
    Json object = terms_json(state, duel);
    if (viewer && !viewer->name.empty()) {
        object["own"] = own_json(state, duel, *viewer);
    }
    return object;
}

Json seat_view(const GameContext& context, const Duel& duel, Color side) {
    const auto& state = context.state;
    const auto& seat = duel.line.seat(side);
    Json view{{"color", name(side)},
              {"side", side_name(context.templates, side)},
              {"name", state.masks().name_of(seat.player)}};
    if (seat.player.name.empty()) {
        return view;
    }
    if (const auto score = score_in(state, seat.key(), duel.id)) {
        view["page"] = render::page_of(seat.key());
        if (score->change) {
            view["rating"] = fmt::format("{} ({:+})", score->rating, *score->change);
        }
    }
    const auto back = end_of_vacation(state, state.person_of(seat), seat.node);
    if (back > state.now && duel.is_in_play() && !duel.terms.is_paired()) {
        view["away"] = render::time_fields(*back);
    }
    if (const auto clock = TurnClock::of(state, duel.id); clock && side == duel.to_move()) {
        view["due"] = render::merged(
            render::time_fields(clock->deadline(state)),
            {{"local", node::format_local(state.settings.timezone, clock->deadline(state))}});
    }
    view.update({{"address", seat.player.address.text()},
                 {"username", public_name_here(state, seat.player)},
                 {"is_here", seat.node == state.address()},
                 {"seat_node", seat.node.text()},
                 {"is_challenger", duel.challenge && duel.challenge->side == side},
                 {"is_to_move", duel.is_in_play() && side == duel.to_move()},
                 {"offers_a_draw", duel.offer_of(side).has_value()},
                 {"is_offered_a_draw", duel.offer_of(opposite(side)).has_value()}});
    return view;
}

}  // namespace

Json listed_json(const ReadTransaction& state, GameId game, const std::optional<Player>& viewer) {
    auto summary = state.summary(game).value();
    // Only the two see the name in an invitation.
    if (const auto duel =
            viewer && summary.is_waiting ? std::optional{settled_duel(state, game)} : std::nullopt;
        duel && duel->challenge->invitee && side_in(state, *duel, *viewer)) {
        summary.seats.at(static_cast<int>(opposite(duel->challenge->side))).player =
            *duel->challenge->invitee;
    }
    return render::merged(render::summary_json(state.masks(), summary),
                          {{"brief_id", game.brief()}, {"duel", duel_json(state, game, viewer)}});
}

void Duels::add_to_json(const GameContext& context, Json& notes) const {
    if (context.game.kind == this) {
        notes["duel"] = duel_json(context.state, context.game.id, context.viewer);
    }
}

// The ratings are those that the game was, or will be, rated from. "1/86400" is a day for each
// move.
void Duels::add_tags(const GameContext& context, hive::Tags& tags) const {
    const auto& [state, templates, game, viewer] = context;
    if (game.kind != this) {
        return;
    }
    const Duration allowance = settled_duel(state, game.id).terms.allowance;
    tags.insert({{"Round", "-"}, {"TimeControl", fmt::format("1/{}", allowance.count())}});
    for (const Color side : both_sides) {
        const std::string tag = side == Color::White ? "WhiteElo" : "BlackElo";
        const std::string key = game.seat(side).key();
        if (const auto score = score_in(state, key, game.id)) {
            tags[tag] = std::to_string(score->rating - score->change.value_or(0));
        } else if (!game.is_waiting && (!game.end || (game.end->verdict() && !game.final))) {
            tags[tag] = std::to_string(rating_of(state, key).value_or(Rating{}).rating);
        }
    }
}

void Duels::add_to_templates(const GameContext& context, Json& view) const {
    if (context.game.kind == this) {
        const Duel duel = settled_duel(context.state, context.game.id);
        view["duellists"] = render::json_list(
            both_sides, [&](Color side) { return seat_view(context, duel, side); });
        const Json terms = terms_json(context.state, duel);
        view["has_note"] = std::ranges::any_of(
            std::array{"is_aborted", "is_forfeit", "is_annulled", "awaits_rating"},
            [&](const char* note) { return terms.value(note, false); });
        view["tournament"] = context.state.title_of(duel.terms.tournament);
        view["has_verdict"] = duel.line.end && duel.line.end->verdict();
    }
}

}  // namespace chesshive::modes::duels
