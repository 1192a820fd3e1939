// IF, EXTEND, VACATION, DUELS and RATINGS.
#include <regex>
#include "engine/spelling.hpp"
#include "modes/duels/blocks.hpp"
#include "modes/duels/conditions.hpp"
#include "modes/duels/duels.hpp"
#include "modes/duels/players.hpp"
#include "modes/duels/ratings.hpp"
#include "modes/duels/upkeep.hpp"
#include "modes/duels/vacations.hpp"
#include "node/games/entries.hpp"
#include "node/players/people.hpp"
#include "render/json_building.hpp"

namespace chesshive::modes::duels {
namespace {

constexpr int challenges_in_a_mail = 20;
constexpr int ratings_in_words = 50;
// Of one person, so that nobody fills the echo by changing their mind. A return is never refused.
constexpr int vacations_per_day = 10;
constexpr std::size_t longest_vacation_request = 80;

constexpr Reason only_in_duels{"duel.no_conditions", Obstacle::Rule};
constexpr Reason move_first{"duel.move_first", Obstacle::Overtaken};
constexpr Reason no_answer{"duel.no_answer"};
constexpr Reason too_many_conditions{"duel.too_many_conditions", Obstacle::Limit};
constexpr Reason any_move{"duel.any_move"};
constexpr Reason starts_at_once{"duel.vacation_starts"};
constexpr Reason no_days_left{"duel.no_days_left", Obstacle::Limit};
constexpr Reason too_many_vacations{"duel.too_many_vacations", Obstacle::Limit};

// With no game named, the only one that they have.
Result<std::pair<Duel, Color>, Refusal> own_duel(const ReadTransaction& state,
                                                 std::optional<GameId> id, const Player& player) {
    const auto own = state.store.games.unended_with_a_seat_for(player.key());
    const auto game =
        find_game_to_play_in(state, !id && own.size() == 1 ? own.front() : id, player);
    if (!game) {
        return game.error();
    }
    const auto side =
        game->id.is_hashed() ? own_side(state, *game, player) : Refusal{only_in_duels};
    if (!side) {
        return side.error();
    }
    return std::pair{find_duel(state, game->id).value(), *side};
}

struct If {
    static constexpr auto proof = commands::Proof::Always;

    // "Nf3 THEN Nc6 IF Bb5 THEN a6", or the same moves alone, with or without their numbers. "NONE"
    // is no moves.
    static std::optional<std::vector<std::string>> moves_in(std::string_view text) {
        std::string rest;
        for (const auto word : words(text)) {
            const auto bare = word.substr(0, word.find_last_not_of(",;") + 1);
            if (std::ranges::count(std::array{"if", "then", "and"}, ascii_lower(bare)) == 0) {
                rest.append(bare) += ' ';
            }
        }
        const auto typed = chess::split_moves(rest);
        const std::vector<std::string> moves{typed.begin(), typed.end()};
        return !moves.empty() || equal_ignoring_case(text, "none") ? std::optional{moves}
                                                                   : std::nullopt;
    }

    // With no game and no THEN, it may be the start of a sentence.
    static std::optional<If> read(commands::Sentence sentence) {
        const std::string said = ascii_lower(sentence.arguments);
        const auto id = sentence.take_game();
        static const std::regex any{R"((any(thing| ?move)?( else)?|else|other),? .{1,60})",
                                    std::regex::icase};
        if (std::regex_match(sentence.arguments.begin(), sentence.arguments.end(), any) &&
            commands::looks_like_play(words(sentence.arguments).back())) {
            return If{id, {}, true};
        }
        const auto moves = moves_in(sentence.arguments);
        const bool is_plain = sentence.game || sentence.arguments.size() < said.size() ||
                              said == "none" || said.find(" then ") != std::string::npos;
        return moves && is_plain ? std::optional{If{id, *moves}} : std::nullopt;
    }

    static If from(const commands::Fields& fields) {
        return {fields.game(), fields.parsed("moves", moves_in, "moves such as Nf3 Nc6, or none")};
    }

    Result<std::vector<chess::Move>, Refusal> line_after(const node::Game& game) const {
        if (moves.size() % 2 != 0) {
            return Refusal{no_answer};
        }
        node::Game ahead = game;
        std::vector<chess::Move> line;
        for (const auto& typed : moves) {
            const auto move = legal_move(ahead, typed);
            if (!move) {
                Refusal refusal = move.error();
                refusal.facts.push_back({"game", game.id});
                return refusal;
            }
            line.push_back(*move);
            ahead.plies.push_back({*move});
        }
        return line;
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto own = own_duel(update, id, actor.player);
        if (!own) {
            return own.error();
        }
        const auto& [duel, side] = *own;
        const Facts facts{{"game", duel.id},
                          {"lines", std::int64_t{Conditions::most_lines}},
                          {"plies", std::int64_t{Conditions::longest_line}}};
        Conditions conditions{update, duel, side};
        if (is_for_any_move) {
            return Refusal{any_move, facts};
        }
        if (moves.empty()) {
            conditions.clear();
        } else if (duel.to_move() == side) {
            return Refusal{move_first, facts};
        } else if (const auto line = line_after(update.game(duel.id).value()); !line) {
            return line.error();
        } else if (line->size() > Conditions::longest_line || !conditions.add(*line)) {
            return Refusal{too_many_conditions, facts};
        }
        conditions.save(update);
        return Success{"duel.conditions",
                       {{"game", duel.id}, {"conditions", join(conditions.spelled(), "; ")}}};
    }

    std::optional<GameId> id;
    std::vector<std::string> moves;
    bool is_for_any_move = false;
};

// "7" or "7 days"
std::optional<int> parse_day_count(std::string_view text) {
    const auto [number, unit] = cut(text, ' ');
    const auto days = parse_number<int>(number);
    return (unit.empty() || equal_ignoring_case(unit, "day") ||
            equal_ignoring_case(unit, "days")) &&
                   days >= 0
               ? days
               : std::nullopt;
}

struct Extend {
    static constexpr auto proof = commands::Proof::Always;

    static std::optional<int> days_in(std::string_view text) {
        const auto days = parse_day_count(text);
        return days >= 1 && days <= Terms::most_days ? days : std::nullopt;
    }

    // A bare number is days, since no duel has one.
    static std::optional<Extend> read(commands::Sentence sentence) {
        const auto bare = days_in(sentence.arguments);
        sentence.arguments = bare ? "" : sentence.arguments;
        const Extend extend{sentence.take_game(), bare ? bare : days_in(sentence.arguments)};
        return extend.days || sentence.arguments.empty() ? std::optional{extend} : std::nullopt;
    }

    static Extend from(const commands::Fields& fields) {
        return {fields.game(), fields.if_given("days", days_in, "a number from 1 to 14")};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto own = own_duel(update, id, actor.player);
        if (!own) {
            return own.error();
        }
        const auto& [duel, side] = *own;
        if (auto refusal = refusal_to_give_time(update, duel, side)) {
            return *std::move(refusal);
        }
        const Terms gift{
            std::min<std::chrono::hours>(days ? std::chrono::days{*days} : duel.terms.allowance,
                                         Duel::most_time_given - duel.time_given)};
        act(update, actor.player,
            {duel.entry("more_time", duel.line.seat(side).player,
                        std::to_string(gift.allowance.count()))});
        return Success{"duel.extended",
                       {{"game", duel.id},
                        {"opponent", duel.line.seat(opposite(side)).player},
                        {"given", pace_of(gift)}}};
    }

    std::optional<GameId> id;
    std::optional<int> days;  // none for as many as a move has
};

struct GoAway {
    static constexpr auto proof = commands::Proof::Always;

    // "7", "7 days" or "OFF"
    static std::optional<int> days_in(std::string_view text) {
        return equal_ignoring_case(text, "off") ? 0 : parse_day_count(text);
    }

    static std::optional<GoAway> read(commands::Sentence sentence) {
        static const std::regex dated{
            R"((.*?) ?\b(from|starting|beginning|on|next|after|until|till)\b(?: (?:from|on))? (.+))",
            std::regex::icase};
        std::match_results<std::string_view::const_iterator> match;
        const auto said = sentence.arguments;
        const bool has_a_date = said.size() < longest_vacation_request &&
                                std::regex_match(said.begin(), said.end(), match, dated);
        const auto days = has_a_date ? days_in(match.str(1)) : days_in(said);
        if (has_a_date && !(days && (equal_ignoring_case(match.str(3), "today") ||
                                     equal_ignoring_case(match.str(3), "now")))) {
            return GoAway{days.value_or(0), true};
        }
        return days ? std::optional{GoAway{*days}} : std::nullopt;
    }

    static GoAway from(const commands::Fields& fields) {
        return {fields.parsed("days", days_in, "a number of days, or off")};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (auto refusal = refusal_to_act(update, actor.player)) {
            return *std::move(refusal);
        }
        if (has_a_date) {
            return Refusal{starts_at_once};
        }
        const int left =
            Vacations{update, actor.player.key(), update.address()}.days_left(update.now);
        if (days > left) {
            return Refusal{no_days_left, {{"left", left}, {"most", vacation_days}}};
        }
        if (days > 0 &&
            entries_in_last_day(update, actor.player, mode, "vacation") >= vacations_per_day) {
            return Refusal{too_many_vacations, {{"most", vacations_per_day}}};
        }
        if (days > 0 ||
            end_of_vacation(update, actor.player.key(), update.address()) > update.now) {
            post_entry(update, vacation_entry(actor.player, days));
        }
        return Success{days > 0 ? "duel.away" : "duel.back",
                       {{"until", update.now + std::chrono::days{days}}, {"left", left - days}}};
    }

    int days = 0;
    bool has_a_date = false;
};

struct ListDuels : commands::Bare<ListDuels> {
    static Json lists(const commands::Reply& reply, int most_challenges) {
        const auto& state = reply.state;
        const std::string key = reply.player.key();
        const Rating rating = rating_under_any_name(state, reply.player);
        const Vacations vacations{state, key, state.address()};
        const auto back = end_of_vacation(state, key, state.address());
        const auto own = unended_duels_of(state, reply.player);
        const auto row = [&](GameId game) { return listed_json(state, game, reply.player); };
        Json object{{"rating", rating.rating},
                    {"games", rating.games},
                    {"vacation_days_left",
                     vacations.days_left(std::max(state.now, back.value_or(state.now)))},
                    {"back_at", back > state.now ? Json(format_time(*back)) : Json()},
                    {"duels", render::json_list(own, row)},
                    {"unrated", render::json_list(unrated_duels_of(state, reply.player), row)},
                    {"challenges", Json::array()}};
        const std::set<GameId> listed{own.begin(), own.end()};
        for (const auto game :
             challenges_to_anyone(state, most_challenges + static_cast<int>(own.size()))) {
            if (!listed.contains(game) && std::ssize(object["challenges"]) < most_challenges) {
                object["challenges"].push_back(row(game));
            }
        }
        return object;
    }

    commands::Report report(const commands::Reply& reply) const {
        return lists(reply, challenges_listed);
    }

    void tell(commands::Reply& reply) const {
        reply.say_template("text/duels.txt",
                           render::merged(lists(reply, challenges_in_a_mail),
                                          {{"name", reply.state.masks().name_of(reply.player)}}));
    }
};

struct ShowRanking : commands::Bare<ShowRanking> {
    static Json ranking_json(const ReadTransaction& state, int most) {
        return render::json_list(ranking(state, most), [&](const Rating& each) {
            return render::merged(render::player_json(state.masks(), each.player),
                                  {{"rating", each.rating}, {"games", each.games}});
        });
    }

    commands::Report report(const commands::Reply& reply) const {
        return ranking_json(reply.state, INT32_MAX);
    }

    void tell(commands::Reply& reply) const {
        reply.say_template(
            "text/ratings.txt",
            {{"of_duels", true}, {"players", ranking_json(reply.state, ratings_in_words)}});
    }
};

}  // namespace

void Duels::add_verbs(commands::Verbs& verbs) const {
    add_challenge_verbs(verbs);
    add_verb<If>(
        verbs,
        {"IF", "if", "GAME MOVE...", "Leave conditional moves in a duel", {"game_id", "moves"}});
    add_block_verbs(verbs);
    add_players_verb(verbs);
    add_verb<Extend>(verbs, {"EXTEND",
                             "give-time",
                             "GAME [DAYS]",
                             "Give the opponent in a duel more time",
                             {"game_id", "days"}});
    add_verb<GoAway>(verbs,
                     {"VACATION", "vacation", "DAYS", "Stop a player's clocks in duels", {"days"}});
    add_verb<ListDuels>(verbs,
                        {"DUELS", "duels", "", "List a player's duels, and open challenges"});
    add_verb<ShowRanking>(verbs, {"RATINGS", "ratings", "", "List the ratings from duels"});
}

}  // namespace chesshive::modes::duels
