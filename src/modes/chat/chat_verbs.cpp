// SAY, SUGGEST, PREDICT and CHAT.

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/chat/chat.hpp"
#include "modes/chat/comments.hpp"

namespace chesshive::modes {
namespace {

using commands::Fields;
using commands::Sentence;

constexpr Reason no_such_ply{"chat.no_such_ply"};

// Takes "15." or "15..." from the start of the text, if the game has such a move.
std::optional<Ply> take_label(std::string_view& text, const hive::Line& line) {
    const auto digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const auto end = std::min(text.find_first_not_of('.', digits), text.size());
    const bool has_ellipsis = text.substr(digits).starts_with("…");
    const auto rest = text.substr(has_ellipsis ? digits + std::string_view{"…"}.size() : end);
    const Ply ply = 2 * parse_number<std::uint16_t>(text.substr(0, digits)).value_or(0) -
                    (end == digits + 1 ? 1 : 0) - line.nominal(0);
    if ((end == digits && !has_ellipsis) || ply < 1 || ply > line.length() || rest.empty() ||
        is_digit(rest.front())) {
        return std::nullopt;
    }
    text = trim(rest);
    return ply;
}

Outcome post_chat(WriteTransaction& update, const Actor& actor, const node::Game& game,
                  hive::Entry entry, std::string_view success) {
    if (auto refusal = refusal_to_act(update, actor.player)) {
        return *std::move(refusal);
    }
    entry.mode = Chat::id;
    entry.topic = game.id.text();
    entry.player = actor.player;
    return post_comment(update, actor.player, game, entry,
                        {success, {{"game", game.id}, {"ply", entry.ply}}});
}

// Null unless the player is in a team, which their suggestions are then for.
const TalksInTeams* team_talk_for(const ReadTransaction& state, const node::Game& game,
                                  const Player& player) {
    const auto* const teams = dynamic_cast<const TalksInTeams*>(game.kind);
    return teams != nullptr && teams->is_in_a_team(state, game.id, player) ? teams : nullptr;
}

struct Say {
    static constexpr auto proof = commands::Proof::Never;

    static std::optional<Say> read(Sentence sentence) {
        const auto id = take_game_before_text(sentence);
        return id ? std::optional{Say{id, std::string{sentence.arguments}, sentence.ply}}
                  : std::nullopt;
    }

    static Say from(const Fields& fields) {
        return {fields.game(), fields.text("text"), fields.ply};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_shared_game(update, id);
        if (!game) {
            return game.error();
        }
        std::string_view said = text;
        const auto after = (ply ? ply : take_label(said, *game)).value_or(game->length());
        if (after > game->length()) {
            return Refusal{no_such_ply, {{"game", game->id}, {"ply", after}}};
        }
        return post_chat(update, actor, *game,
                         {.type = "comment", .ply = after, .text = std::string{said}},
                         "chat.comment");
    }

    std::optional<GameId> id;
    std::string text;
    std::optional<Ply> ply;  // that it follows, if the text does not say
};

struct Suggest {
    static constexpr auto proof = commands::Proof::Never;

    struct Reading {
        std::string move;
        std::string text;
    };

    // Each run of the first words that spells a move is a reading, as in "e4 e5 is next".
    static std::optional<Suggest> read(Sentence sentence) {
        constexpr std::size_t longest_move = 30;
        Suggest suggest{take_game_before_text(sentence)};
        const std::string_view text = sentence.arguments;
        for (auto end = std::min(text.size(), longest_move); end > 0; --end) {
            const bool ends_word = end == text.size() || std::string_view{" ,:"}.find(text[end]) !=
                                                             std::string_view::npos;
            if (ends_word && chess::looks_like_move(text.substr(0, end))) {
                suggest.readings.push_back(
                    {std::string{text.substr(0, end)},
                     std::string{trim(text.substr(std::min(end + 1, text.size())))}});
            }
        }
        if (suggest.readings.empty()) {
            suggest.readings.push_back({std::string{cut(text, ' ').first}});
        }
        return suggest.id ? std::optional{suggest} : std::nullopt;
    }

    static Suggest from(const Fields& fields) {
        return {fields.game(),
                {{fields.text("move_notation"), fields.optional_text("text")}},
                fields.ply};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_game_to_act_in(update, id, actor.player);
        if (!game) {
            return game.error();
        }
        for (const auto& [typed, text] : readings) {
            if (const auto move = legal_move(*game, typed, ply)) {
                if (const auto* const teams = team_talk_for(update, *game, actor.player)) {
                    return teams->tell_team(update, actor.player, *game, to_uci(*move), text);
                }
                return post_chat(update, actor, *game,
                                 {.type = "suggestion",
                                  .ply = game->length(),
                                  .value = to_uci(*move),
                                  .text = text},
                                 "chat.suggestion");
            }
        }
        return about_game(update, game->id, legal_move(*game, readings.front().move, ply).error());
    }

    std::optional<GameId> id;
    std::vector<Reading> readings{};  // the first whose move is legal is meant
    std::optional<Ply> ply{};         // if given, it is refused once the game has moved on
};

std::optional<std::string_view> parse_verdict(std::string_view text) {
    const std::string lower = ascii_lower(text);
    const std::string_view word = lower.ends_with(" wins") ? cut(lower, ' ').first : lower;
    if (const auto side = word == "1-0"   ? Color::White
                          : word == "0-1" ? Color::Black
                                          : commands::parse_side(word)) {
        return name(*side);
    }
    const std::array draws{"draw", "a draw", "1/2-1/2", "1/2", "½-½", "="};
    return std::ranges::count(draws, word) > 0 ? std::optional<std::string_view>{"draw"}
                                               : std::nullopt;
}

struct Predict {
    static constexpr auto proof = commands::Proof::Never;

    static std::optional<Predict> read(Sentence sentence) {
        const auto id = sentence.take_game();
        const auto verdict = parse_verdict(sentence.arguments);
        return verdict ? std::optional{Predict{id, *verdict}} : std::nullopt;
    }

    static Predict from(const Fields& fields) {
        return {fields.game(), fields.parsed("result", parse_verdict, "white, black or draw")};
    }

    Outcome carry_out(WriteTransaction& update, const Actor& actor) const {
        const auto game = find_game_to_act_in(update, id, actor.player);
        if (!game) {
            return game.error();
        }
        return post_chat(
            update, actor, *game,
            {.type = "prediction", .ply = game->length(), .value = std::string{verdict}},
            "chat.prediction");
    }

    std::optional<GameId> id;
    std::string_view verdict;
};

struct ReadChat : commands::OnGame<ReadChat> {
    // Mail has room only for the latest.
    void tell(commands::Reply& reply) const {
        const auto game = reply.find_game(id);
        if (!game) {
            return;
        }
        auto notes = render::notes_json(reply.context_of(*game));
        for (const char* const field : {"comments", "team_talk"}) {
            auto& list = notes[field];
            while (reply.is_by_mail() && list.dump().size() > commands::reply_bytes / 2) {
                list.erase(0);
            }
        }
        notes["game"] = game->id.text();
        reply.say_template("text/chat.txt", notes);
    }

    commands::Report report(const commands::Reply& reply) const {
        auto found = reply.notes_on(id, {"comments", "team_talk"});
        if (found) {
            for (auto& list : *found) {
                list = list.is_null() ? Json::array() : std::move(list);
            }
        }
        return found;
    }
};

}  // namespace

void Chat::add_verbs(commands::Verbs& verbs) const {
    add_verb<Say>(verbs, {.word = "SAY",
                          .name = "say",
                          .operands = "GAME TEXT...",
                          .summary = "Comment on a game, or on a move of it",
                          .fields = {"game_id", "text"},
                          .takes_prose = true});
    add_verb<Suggest>(verbs, {.word = "SUGGEST",
                              .name = "suggest",
                              .operands = "GAME MOVE...",
                              .summary = "Suggest a game's next move",
                              .fields = {"game_id", "move_notation", "text"},
                              .takes_prose = true});
    add_verb<Predict>(verbs, {.word = "PREDICT",
                              .name = "predict",
                              .operands = "GAME RESULT",
                              .summary = "Predict a game's result: white, black or draw",
                              .fields = {"game_id", "result"}});
    add_verb<ReadChat>(verbs, {.word = "CHAT",
                               .name = "chat",
                               .operands = "GAME",
                               .summary = "Show a game's comments",
                               .fields = {"game_id"},
                               .works_when_off = true});
}

void Chat::add_actions(const GameContext& context, render::Actions& actions) const {
    actions.push_back({.name = "say", .word = "SAY", .endpoint = "say", .inputs = {"ply", "text"}});
    if (context.game.end ||
        (context.viewer && side_of(context.state, context.game.seats, *context.viewer))) {
        return;
    }
    actions.push_back({.name = "suggest",
                       .word = "SUGGEST",
                       .endpoint = "suggest",
                       .inputs = {"move_notation", "text"}});
    if (context.viewer && team_talk_for(context.state, context.game, *context.viewer) != nullptr) {
        actions.back().label = "suggest_to_team";
    }
    char key = '1';
    for (const std::string_view result : {"white", "draw", "black"}) {
        actions.push_back({.name = "predict_" + std::string{result},
                           .word = "PREDICT",
                           .endpoint = "predict",
                           .choice = {"result", result},
                           .key = key++,
                           .menus = {render::result_menu}});
    }
}

}  // namespace chesshive::modes
