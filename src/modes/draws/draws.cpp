#include "modes/draws/draws.hpp"

#include <nlohmann/json.hpp>

#include "modes/draws/proposals.hpp"
#include "node/entries.hpp"

namespace chesshive::modes {
namespace {

using hive::GameId;
using render::Json;
using render::View;

// Of each kind, for one player. Taking one back is never refused.
constexpr int wishes_per_day = 10;

Electorate electorate_of(const node::State& state, GameId game, const hive::Line& line) {
    return {participants(state, game, line), line.length()};
}

std::vector<Proposal> proposals_in(const node::State& state, GameId game) {
    const auto entries = state.store.entries.on(Draws::id, game.text());
    const auto line = entries.empty() ? std::nullopt : state.line(game);
    return line && !line->end ? electorate_of(state, game, *line).proposals(entries)
                              : std::vector<Proposal>{};
}

Json proposal_json(const Proposal& proposal) {
    Json consents = Json::array();
    for (const auto& [side, given, needed] : proposal.consents) {
        consents.push_back({{"side", name(side)}, {"given", given}, {"needed", needed}});
    }
    const auto& winner = proposal.end.winner;
    return {{"status", name(proposal.end.status)},
            {"resigning", winner ? Json(name(opposite(*winner))) : Json()},
            {"supporters", proposal.supporters.size()},
            {"consents", std::move(consents)},
            {"carried", proposal.is_carried()}};
}

// Whether the player stands behind that end, or with none given behind any.
bool supports(const robot::Conversation& talk, GameId game,
              const std::optional<hive::Ending>& end) {
    return std::ranges::any_of(proposals_in(talk.update, game), [&](const Proposal& each) {
        return (!end || each.end == end) && each.supporters.contains(talk.player().key());
    });
}

// Fills in the side that resigns. Returns the phrase that refuses the wish, if one does.
std::optional<std::string> check_wish(const node::State& state, const hive::Line& line, GameId game,
                                      hive::Entry& wish) {
    const auto sides = electorate_of(state, game, line).sides_of(*wish.player);
    if (sides.empty()) {
        return "draws.no_say";
    }
    if (wish.type == "resign") {
        const auto named = hive::parse_color(wish.value);
        if (named ? std::ranges::count(sides, *named) == 0 : sides.size() > 1) {
            return named ? "draws.other_side" : "draws.which_side";
        }
        wish.value = name(named.value_or(sides.front()));
    }
    const int lately = state.store.entries.count_by(*wish.player, wish.mode, wish.type,
                                                    state.now - std::chrono::days{1},
                                                    state.now + std::chrono::days{1});
    return lately >= wishes_per_day ? std::optional{"draws.too_many"} : std::nullopt;
}

void make_wish(robot::Conversation& talk, std::string_view arguments, const char* type) {
    const auto found = talk.game_in(arguments);
    if (!found || !talk.may_act()) {
        return;
    }
    const auto& [game, line] = *found;
    if (line.end) {
        return talk.refuse(explain(talk.templates, {hive::Refusal::Kind::GameOver}, talk.update,
                                   {game, "", talk.player()}));
    }
    const auto side = parse_side(arguments);
    hive::Entry wish{std::string{Draws::id}, type,          game.text(),
                     talk.player(),          line.length(), std::string{side ? name(*side) : ""}};
    auto view =
        View{}.set("game", game.text()).set("plies", recent_plies).set("most", wishes_per_day);
    const bool withdraws = wish.type == "withdraw";
    if (const auto refusal = withdraws ? std::nullopt : check_wish(talk.update, line, game, wish)) {
        return talk.refuse_with(*refusal, view);
    }
    if (supports(talk, game, wish_of(wish)) == withdraws) {
        post_entry(talk.update, wish);
    }
    talk.say_phrase("draws." + wish.type, view.set("side", wish.value));
    talk.show_board(game, line);
}

bool fits_resign(std::string_view arguments) {
    robot::take_game(arguments);
    return arguments.empty() || parse_side(arguments);
}

}  // namespace

void Draws::decide(node::Update& update, std::span<const hive::Report> reports) const {
    for (const auto game : update.in_play()) {
        const auto proposals = proposals_in(update, game);
        if (const auto carried = std::ranges::find_if(proposals, &Proposal::is_carried);
            carried != proposals.end()) {
            seal_ending(update, game, carried->end, reports);
        }
    }
}

void Draws::annotate(const render::Sight& sight, Json& notes) const {
    if (!sight.line.end) {
        for (const auto& proposal : proposals_in(sight.state, sight.game)) {
            notes["proposals"].push_back(proposal_json(proposal));
        }
    }
}

void Draws::illustrate(const render::Sight& sight, View& view) const {
    if (!sight.line.end) {
        view.set("has_orders", true);
    }
}

Actions draw_actions() {
    using Talk = robot::Conversation&;
    const auto draw = [](Talk talk, std::string_view rest) { make_wish(talk, rest, "draw"); };
    const auto resign = [](Talk talk, std::string_view rest) { make_wish(talk, rest, "resign"); };
    const auto undo = [](Talk talk, std::string_view rest) { make_wish(talk, rest, "withdraw"); };
    return {{{.name = "DRAW", .fits = robot::is_any_game, .obey = draw, .mode = Draws::id},
             "draw",
             "GAME",
             "Offer or agree to a draw",
             {"game_id"}},
            {{.name = "RESIGN", .fits = fits_resign, .obey = resign, .mode = Draws::id},
             "resign",
             "GAME [SIDE]",
             "Ask that a player's side resign",
             {"game_id", "side?"}},
            {{.name = "WITHDRAW", .fits = robot::is_any_game, .obey = undo, .mode = Draws::id},
             "withdraw",
             "GAME",
             "Take back a wish to draw or resign",
             {"game_id"}}};
}

}  // namespace chesshive::modes
