#include "modes/draws/draws.hpp"

#include <nlohmann/json.hpp>

#include "commands/obey.hpp"
#include "modes/draws/stance_counts.hpp"
#include "node/games/entries.hpp"
#include "node/notifications.hpp"

namespace chesshive::modes {
namespace {

// Of each kind, for one player. Taking one back is never refused.
constexpr int wishes_per_day = 10;

constexpr Reason no_say{"draws.no_say", Obstacle::Rule};
constexpr Reason not_their_side{"draws.other_side", Obstacle::Rule};
constexpr Reason not_their_seat{"draws.other_seat", Obstacle::Rule};
constexpr Reason end_agreed{"draws.agreed", Obstacle::Overtaken};
constexpr Reason which_side{"draws.which_side"};
constexpr Reason nothing_to_abort{"draws.no_abort", Obstacle::Rule};
constexpr Reason too_many_wishes{"draws.too_many", Obstacle::Limit};

std::vector<Proposal> proposals_in(const ReadTransaction& state, GameId id) {
    const auto game = has_wishes_since(state, id, 0) ? state.game(id) : std::nullopt;
    return game && !game->end && game->seats.empty() &&
                   has_wishes_since(state, id, first_recent(*game))
               ? proposals_from(count_stances(state, *game))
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
            {"supporters", proposal.supporters},
            {"consents", std::move(consents)},
            {"carried", proposal.is_carried()}};
}

// An arbiter may take each name under which the person has played or wished for somebody else.
std::map<std::string, Player> names_in(const ReadTransaction& state, const node::Game& game,
                                       const Player& player) {
    std::map<std::string, Player> by_key;
    auto names = wishing_names(state, game.id, player.key());
    for (const auto& each :
         game.kind->participations_of(state, game, player.key(), first_recent(game))) {
        names.push_back(each.player);
    }
    for (const auto& before : names) {
        const Player name = signed_as_before(state, player, before);
        by_key.insert_or_assign(name.key(), name);
    }
    return by_key;
}

struct WishType {
    std::string_view entry;
    std::string_view success;
    node::Wish wish;
};

constexpr WishType draw_wish{"draw", "draws.draw", node::Wish::Draw};
constexpr WishType resign_wish{"resign", "draws.resign", node::Wish::Resign};
constexpr WishType withdrawal{"withdraw", "draws.withdraw", node::Wish::Withdraw};

template <const WishType& Type>
struct Wish {
    static constexpr auto proof = commands::Proof::ByCase;

    static constexpr bool resigns = Type.wish == node::Wish::Resign;
    static constexpr bool withdraws = Type.wish == node::Wish::Withdraw;

    static std::optional<Wish> read(commands::Sentence sentence) {
        const Wish wish{sentence.take_game(),
                        resigns ? commands::parse_side(sentence.arguments) : std::nullopt};
        return wish.side || sentence.arguments.empty() ? std::optional{wish} : std::nullopt;
    }

    static Wish from(const commands::Fields& fields) {
        Wish wish{fields.game()};
        if (resigns) {
            wish.side = fields.if_given("side", commands::parse_side, "white or black");
        }
        return wish;
    }

    // `sides` are those for which the player has a say.
    std::optional<Refusal> refusal(const ReadTransaction& state, const node::Game& game,
                                   const Player& player, const std::vector<Color>& sides) const {
        const Facts facts{{"game", game.id}, {"plies", recent_plies}, {"most", wishes_per_day}};
        if (sides.empty()) {
            return Refusal{no_say, facts};
        }
        if (resigns && (side ? std::ranges::count(sides, *side) == 0 : sides.size() > 1)) {
            return Refusal{side ? not_their_side : which_side, facts};
        }
        if (entries_in_last_day(state, player, Draws::id, Type.entry) >= wishes_per_day) {
            return Refusal{too_many_wishes, facts};
        }
        for (const auto* const mode : state.modes()) {
            if (auto why = resigns ? mode->refusal_for_side(state, game, player,
                                                            side.value_or(sides.front()))
                                   : std::nullopt) {
                return about_game(state, game.id, *std::move(why));
            }
        }
        return std::nullopt;
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto& player = actor.player;
        const auto* const kind = id ? update.kind_of(*id) : nullptr;
        const bool has_seats = kind != nullptr && kind->traits().has_seats;
        if (auto off = commands::refusal_if_off(update, has_seats ? "" : Draws::id,
                                                ascii_upper(Type.entry))) {
            return *std::move(off);
        }
        const auto game = (has_seats ? node::find_game_to_play_in : node::find_game_to_act_in)(
            update, id, player);
        if (!game) {
            return game.error();
        }
        // Any shared game may be ended for everyone.
        if (!actor.is_proved && (!has_seats || kind->needs_proof(update, *game, player))) {
            return Refusal{node::unproved, {{"game", game->id}}};
        }
        if (const auto own = side_of(update, game->seats, player); own && side && side != own) {
            return Refusal{not_their_seat, {{"game", game->id}, {"side", *own}}};
        }
        if (has_seats) {
            return kind->take_wish(update, *game, player, Type.wish);
        }
        const Stance stance = stance_of(update, *game, player.key());
        const auto sides = stance.sides();
        if (auto why = withdraws ? std::nullopt : refusal(update, *game, player, sides)) {
            return *std::move(why);
        }
        hive::Entry wish{
            std::string{Draws::id}, std::string{Type.entry},
            game->id.text(),        player,
            game->length(),         std::string{resigns ? name(side.value_or(sides.front())) : ""}};
        if (withdraws ? stance.supports_any() : !stance.supports(wish_of(wish).value())) {
            for (const auto& each : names_in(update, *game, player)) {
                wish.player = each.second;
                post_entry(update, wish);
            }
        }
        return Success{Type.success, {{"game", game->id}, {"side", wish.value}}};
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        if (outcome && !reply.state.kind_of(id.value())->traits().has_seats) {
            reply.show_board(*id);
        } else if (outcome && !withdraws) {
            reply.show_after_act(*id);
        }
    }

    std::optional<GameId> id;
    std::optional<Color> side{};  // that would resign
};

struct Abort : commands::OnGame<Abort> {
    static constexpr auto proof = commands::Proof::ByCase;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_game_to_play_in(update, id, actor.player);
        if (!game) {
            return game.error();
        }
        const Facts facts{{"game", game->id}};
        if (game->seats.empty()) {
            return Refusal{nothing_to_abort, facts};
        }
        if (!actor.is_proved && game->kind->needs_proof(update, *game, actor.player)) {
            return Refusal{node::unproved, facts};
        }
        return game->kind->take_wish(update, *game, actor.player, node::Wish::Abort);
    }
};

}  // namespace

std::string_view Draws::tables() const {
    static const std::string both = std::string{wishes_table()}.append(stance_tables());
    return both;
}

// A newcomer's move would change who has a say, and so undo what is agreed.
std::optional<Refusal> Draws::refusal_for_game(const ReadTransaction& state, GameId game) const {
    const bool is_agreed = std::ranges::any_of(proposals_in(state, game), &Proposal::is_carried);
    return is_agreed ? std::optional{Refusal{end_agreed}} : std::nullopt;
}

void Draws::as_arbiter(WriteTransaction& update, std::span<const hive::Report> reports) const {
    for (const auto each : update.in_play()) {
        const auto proposals = proposals_in(update, each);
        if (const auto carried = std::ranges::find_if(proposals, &Proposal::is_carried);
            carried != proposals.end()) {
            const auto game = update.game(each).value();
            game.kind->seal_ending(update, game, carried->end, reports);
        }
    }
}

void Draws::add_to_json(const GameContext& context, Json& notes) const {
    if (!context.game.end) {
        for (const auto& proposal : proposals_in(context.state, context.game.id)) {
            notes["proposals"].push_back(proposal_json(proposal));
        }
    }
}

void Draws::add_actions(const GameContext& context, render::Actions& actions) const {
    const auto& game = context.game;
    if (game.end || !game.seats.empty()) {
        return;
    }
    const auto& viewer = context.viewer;
    const Stance stance = viewer ? stance_of(context.state, game, viewer->key()) : Stance{};
    const auto may = [&](const auto& wish, const hive::Ending& end) {
        return !viewer || (!stance.supports(end) &&
                           !wish.refusal(context.state, game, *viewer, stance.sides()));
    };
    if (may(Wish<draw_wish>{}, {chess::Status::DrawAgreement})) {
        actions.push_back({.name = "draw",
                           .word = "DRAW",
                           .endpoint = "draw",
                           .key = 'D',
                           .menus = {render::result_menu}});
    }
    for (const auto side : {Color::White, Color::Black}) {
        if (may(Wish<resign_wish>{game.id, side}, {chess::Status::Resignation, opposite(side)})) {
            actions.push_back({.name = "resign_" + std::string{chess::name(side)},
                               .word = "RESIGN",
                               .endpoint = "resign",
                               .choice = {"side", chess::name(side)},
                               .key = side == Color::White ? 'W' : 'B',
                               .menus = {render::result_menu, {'R', "resign"}},
                               .asks_first = true});
        }
    }
    if (!viewer || stance.supports_any()) {
        actions.push_back({.name = "withdraw",
                           .word = "WITHDRAW",
                           .endpoint = "withdraw",
                           .key = 'T',
                           .menus = {render::result_menu}});
    }
}

void Draws::add_to_templates(const GameContext& context, Json& view) const {
    if (!context.game.end && context.game.seats.empty()) {
        view["has_orders"] = true;
    }
}

void Draws::add_news(const node::Follower& follower, std::vector<node::Notification>& news) const {
    const auto& state = follower.state;
    const auto& game = follower.game;
    const std::string person = follower.player.key();
    for (const auto& proposal : proposals_in(state, game.id)) {
        const auto entries = state.store.entries.after(follower.seen_event, id, game.id.text());
        const bool is_new = std::ranges::any_of(entries, [&](const StoredEntry& each) {
            return each.person != person && wish_of(each) == proposal.end;
        });
        const Stance stance = stance_of(state, game, person);
        const auto sides = stance.sides();
        const auto& winner = proposal.end.winner;
        const bool has_say =
            winner ? std::ranges::count(sides, opposite(*winner)) > 0 : !sides.empty();
        Facts facts{{"game", game.id},
                    {"carried", proposal.is_carried()},
                    {"may_agree", has_say && !stance.supports(proposal.end)}};
        if (winner) {
            facts.push_back({"side", opposite(*winner)});
        }
        const bool is_urgent = is_new && (has_say || follower.is_involved());
        news.push_back({is_urgent ? node::Urgency::Alert : node::Urgency::Standing,
                        {"draws.tiding", std::move(facts)}});
    }
}

void Draws::add_verbs(commands::Verbs& verbs) const {
    add_verb<Wish<draw_wish>>(verbs, {.word = "DRAW",
                                      .name = "draw",
                                      .operands = "GAME",
                                      .summary = "Offer or agree to a draw",
                                      .fields = {"game_id"},
                                      .works_when_off = true});
    add_verb<Wish<resign_wish>>(verbs, {.word = "RESIGN",
                                        .name = "resign",
                                        .operands = "GAME [SIDE]",
                                        .summary = "Resign, or ask that a player's side resign",
                                        .fields = {"game_id", "side"},
                                        .works_when_off = true});
    add_verb<Abort>(verbs, {.word = "ABORT",
                            .name = "abort",
                            .operands = "GAME",
                            .summary = "Call a game off before each side has moved",
                            .fields = {"game_id"},
                            .works_when_off = true});
    add_verb<Wish<withdrawal>>(verbs,
                               {.word = "WITHDRAW",
                                .name = "withdraw",
                                .operands = "GAME",
                                .summary = "Take back a challenge, or a wish to draw or resign",
                                .fields = {"game_id"},
                                .works_when_off = true,
                                .stage = commands::Stage::Waiting});
}

void add_draws(node::Modes& all) {
    all.push_back(std::make_shared<Draws>());
}

}  // namespace chesshive::modes
