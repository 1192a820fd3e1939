// CHALLENGE, UNDO, CLUB and RATINGS.
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "modes/club/club.hpp"
#include "modes/club/record.hpp"

namespace chesshive::modes {
namespace {

// An older one is abandoned, so that forgotten games do not fill a person's lists.
constexpr int casual_games_at_once = 3;
constexpr std::size_t games_told = 10;
constexpr std::size_t ratings_told = 50;

constexpr Reason no_undo{"club.no_undo", Obstacle::Rule};
constexpr Reason nothing_to_undo{"club.nothing_to_undo"};

Json first_few(Json list, std::size_t most) {
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(std::min(most, list.size())), list.end());
    return list;
}

struct Challenge {
    static constexpr auto proof = commands::Proof::ByCase;

    // "BOT 3", "bot level 3 as black, casual", "BOT L3 5+0"
    static std::optional<Challenge> read(commands::Sentence sentence) {
        const std::string text = ascii_lower(sentence.arguments);
        const auto said = words(text);
        Challenge challenge;
        const bool fits =
            !said.empty() && said.front() == "bot" &&
            std::all_of(said.begin() + 1, said.end(), [&](std::string_view word) {
                return challenge.adopt(word.substr(0, word.find_last_not_of(",.") + 1));
            });
        return fits && challenge.bot ? std::optional{challenge} : std::nullopt;
    }

    static Challenge from(const commands::Fields& fields) {
        Challenge challenge{fields.parsed("bot", chess::Bot::parse, "a level from 1 to 10")};
        if (!fields.optional_text("color").empty()) {
            challenge.side = fields.parsed("color", commands::parse_side, "white or black");
        }
        challenge.clock = fields.if_given("clock", TimeControl::parse, time_control_form)
                              .value_or(challenge.clock);
        challenge.is_rated = !fields.flag("casual");
        return challenge;
    }

    bool adopt(std::string_view word) {
        if (const auto level = chess::Bot::parse(word.substr(word.starts_with('l') ? 1 : 0))) {
            return !std::exchange(bot, level);
        }
        const auto named_side = commands::parse_side(word);
        const auto named_clock = TimeControl::parse(word);
        side = named_side.value_or(side);
        clock = named_clock.value_or(clock);
        is_rated = is_rated && word != "casual" && word != "unrated";
        constexpr std::array others{"casual", "unrated", "rated", "level", "as"};
        return named_side || named_clock || std::ranges::count(others, word) > 0;
    }

    // A person has one rated game at a time, and to leave it is to lose it, once they have moved.
    // Gives the games that are lost or given up.
    std::vector<GameId> make_room(WriteTransaction& update, const Player& player) const {
        std::vector<GameId> left;
        int room = is_rated ? 0 : casual_games_at_once - 1;
        for (auto& bot_game : bot_games_in_play(update, player)) {
            if (bot_game.is_rated != is_rated || room-- > 0) {
                continue;
            }
            hive::Ending end;
            if (is_rated && bot_game.has_moved()) {
                end = {chess::Status::Resignation, opposite(bot_game.side)};
            }
            if (!is_rated || bot_game.has_moved()) {
                left.push_back(bot_game.id);
            }
            bot_game.finish(end, update.now);
            save(update, bot_game);
        }
        return left;
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        if (auto refusal = refusal_to_visit(update, actor.player)) {
            return *std::move(refusal);
        }
        if (is_rated && !actor.is_proved) {
            return Refusal{node::unproved};
        }
        BotGame bot_game{{},       actor.player, bot->level(), bot->rating(), side,
                         is_rated, clock,        {},           update.now};
        if (side == Color::Black) {
            play_turn(update, bot_game, std::nullopt);
        }
        const auto left = make_room(update, actor.player);
        save(update, bot_game);
        Facts facts{{"game_id", bot_game.id},
                    {"level", bot_game.level},
                    {"color", side},
                    {"rated", is_rated},
                    {"resigned", is_rated ? left : std::vector<GameId>{}}};
        if (!is_rated && !left.empty()) {
            facts.push_back({"dropped", left});
        }
        if (!bot_game.plies.empty()) {
            facts.push_back({"answer", score(update.game(bot_game.id).value()).back()});
        }
        return Success{"club.begun", facts};
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        if (outcome) {
            reply.show_after_act(std::get<GameId>(outcome->facts.front().value));
        }
    }

    std::optional<chess::Bot> bot{};
    Color side = Color::White;
    bool is_rated = true;
    TimeControl clock{};
};

std::optional<Refusal> refusal_to_undo(const BotGame& bot_game) {
    if (bot_game.is_rated || !bot_game.has_moved()) {
        return Refusal{bot_game.is_rated ? no_undo : nothing_to_undo, {{"game", bot_game.id}}};
    }
    return std::nullopt;
}

struct Undo : commands::OnGame<Undo> {
    static constexpr auto proof = commands::Proof::Never;

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_game_to_play_in(update, id, actor.player);
        if (!game) {
            return game.error();
        }
        auto bot_game = game->id.series != BotGame::letter
                            ? Refusal{no_undo}
                            : own_bot_game(update, game->id, actor.player);
        if (!bot_game) {
            return bot_game.error();
        }
        if (auto refusal = refusal_to_undo(*bot_game)) {
            return *std::move(refusal);
        }
        bot_game->plies.resize(bot_game->plies.size() - 2);
        bot_game->since = update.now;
        save(update, *bot_game);
        return Success{"club.undone", {{"game", game->id}}};
    }

    void show(commands::Reply& reply, const Outcome& outcome) const {
        if (outcome) {
            reply.show_after_act(id.value());
        }
    }
};

struct ShowClub : commands::Bare<ShowClub> {
    commands::Report report(const commands::Reply& reply) const {
        if (reply.player.name.empty()) {
            return Refusal{hive::refusal::no_name};
        }
        return record_json(reply.state, reply.player);
    }

    void tell(commands::Reply& reply) const {
        auto found = report(reply);
        if (!found) {
            return reply.tell(found.error());
        }
        (*found)["latest"] = first_few(found->at("history"), games_told);
        reply.say_template("text/club.txt", *found);
    }
};

struct ShowRatings {
    static std::optional<ShowRatings> read(commands::Sentence sentence) {
        return equal_ignoring_case(sentence.arguments, "club") ? std::optional{ShowRatings{}}
                                                               : std::nullopt;
    }

    static ShowRatings from(const commands::Fields& /*fields*/) { return {}; }

    commands::Report report(const commands::Reply& reply) const {
        return ratings_json(reply.state);
    }

    void tell(commands::Reply& reply) const {
        reply.say_template("text/ratings.txt",
                           {{"players", first_few(ratings_json(reply.state), ratings_told)}});
    }
};

}  // namespace

void Club::add_verbs(commands::Verbs& verbs) const {
    add_verb<Challenge>(
        verbs,
        {.word = "CHALLENGE",
         .name = "challenge",
         .summary = "Start a game against a bot",
         .options = {{"bot", "N", "play the bot of this level, from 1 to 10"},
                     {"color", "SIDE", "the player's: white, or black"},
                     {"casual", nullptr, "leave the rating as it is"},
                     {"clock", "MIN+SEC", "such as 3+2; with a person it makes a live game"}},
         .branch = commands::Branch::by_option("bot")});
    add_verb<Undo>(
        verbs,
        {"UNDO", "undo", "GAME", "Take back a move in a casual game against a bot", {"game_id"}});
    add_verb<ShowClub>(verbs, {.word = "CLUB",
                               .name = "club",
                               .summary = "Show a player's club rating and games",
                               .is_personal = true});
    add_verb<ShowRatings>(verbs,
                          {.word = "RATINGS",
                           .name = "ratings",
                           .summary = "List the ratings",
                           .options = {{"club", nullptr, "those from bot games and live games"}},
                           .branch = commands::Branch::by_option("club")});
}

void Club::add_actions(const GameContext& context, render::Actions& actions) const {
    if (context.game.kind != this || context.game.end || !context.viewer) {
        return;
    }
    if (const auto own = own_bot_game(context.state, context.game.id, *context.viewer)) {
        actions.insert(actions.end(),
                       {render::draw_offer(false),
                        own->has_moved() ? render::resignation() : render::calling_off()});
        if (!refusal_to_undo(*own)) {
            actions.push_back({.name = "undo",
                               .word = "UNDO",
                               .endpoint = "undo",
                               .key = 'T',
                               .menus = {render::concede_menu}});
        }
    }
}

}  // namespace chesshive::modes
