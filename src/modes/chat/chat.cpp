#include "modes/chat/chat.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/notation.hpp"
#include "modes/chat/comments.hpp"

namespace chesshive::modes {
namespace {

using hive::GameId;
using render::Json;
using render::View;

// Takes "15." or "15..." from the start of the text, if the game has such a move.
std::optional<hive::Ply> take_label(std::string_view& text, const hive::Line& line) {
    const auto digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const auto end = std::min(text.find_first_not_of('.', digits), text.size());
    const bool has_ellipsis = text.substr(digits).starts_with("…");
    const auto rest = text.substr(has_ellipsis ? digits + std::string_view{"…"}.size() : end);
    const hive::Ply ply = 2 * parse_number<std::uint16_t>(text.substr(0, digits)).value_or(0) -
                          (end == digits + 1 ? 1 : 0);
    if ((end == digits && !has_ellipsis) || ply < 1 || ply > line.length() || rest.empty() ||
        is_digit(rest.front())) {
        return std::nullopt;
    }
    text = trim(rest);
    return ply;
}

void post_chat(robot::Conversation& talk, GameId game, hive::Entry entry) {
    entry.mode = Chat::id;
    entry.topic = game.text();
    entry.player = talk.player();
    if (talk.may_act() && post_comment(talk, entry)) {
        talk.say_phrase("chat." + entry.type, View{}.set("game", game.text()));
    }
}

void say(robot::Conversation& talk, std::string_view arguments) {
    const auto found = talk.game_in(arguments);
    if (!found) {
        return;
    }
    const auto& [game, line] = *found;
    const auto ply = talk.ply ? talk.ply : take_label(arguments, line);
    if (ply > line.length()) {
        return talk.refuse_with("chat.no_such_ply",
                                View{}.set("game", game.text()).set("ply", *ply));
    }
    post_chat(
        talk, game,
        {.type = "comment", .ply = ply.value_or(line.length()), .text = std::string{arguments}});
}

// The longest run of the first words that spells a move, and the words after it.
std::pair<std::string_view, std::string_view> part_move(std::string_view text) {
    constexpr std::size_t longest_move = 30;
    for (auto end = std::min(text.size(), longest_move); end > 0; --end) {
        const bool ends_word =
            end == text.size() || std::string_view{" ,:"}.find(text[end]) != std::string_view::npos;
        if (ends_word && chess::looks_like_move(text.substr(0, end))) {
            return {text.substr(0, end), trim(text.substr(std::min(end + 1, text.size())))};
        }
    }
    return cut(text, ' ');
}

void suggest(robot::Conversation& talk, std::string_view arguments) {
    const auto found = talk.game_in(arguments);
    if (!found) {
        return;
    }
    const auto& [game, line] = *found;
    const auto [typed, reason] = part_move(arguments);
    const auto move = legal_move(line, typed);
    if (!move) {
        return talk.refuse(
            explain(talk.templates, move.error(), talk.update,
                    {game, std::string{talk.may_quote ? typed : ""}, talk.player()}));
    }
    post_chat(talk, game,
              {.type = "suggestion",
               .ply = line.length(),
               .value = to_uci(*move),
               .text = std::string{reason}});
}

std::optional<std::string_view> parse_verdict(std::string_view text) {
    const std::string lower = ascii_lower(text);
    const std::string_view word = lower.ends_with(" wins") ? cut(lower, ' ').first : lower;
    if (const auto side = word == "1-0"   ? chess::Color::White
                          : word == "0-1" ? chess::Color::Black
                                          : parse_side(word)) {
        return name(*side);
    }
    const std::array draws{"draw", "a draw", "1/2-1/2", "1/2", "½-½", "="};
    return std::ranges::count(draws, word) > 0 ? std::optional<std::string_view>{"draw"}
                                               : std::nullopt;
}

bool fits_prediction(std::string_view arguments) {
    robot::take_game(arguments);
    return parse_verdict(arguments).has_value();
}

void predict(robot::Conversation& talk, std::string_view arguments) {
    const auto found = talk.game_in(arguments);
    if (!found) {
        return;
    }
    const auto& [game, line] = *found;
    if (line.end) {
        return talk.refuse(explain(talk.templates, {hive::Refusal::Kind::GameOver}, talk.update,
                                   {game, "", talk.player()}));
    }
    post_chat(talk, game,
              {.type = "prediction",
               .ply = line.length(),
               .value = std::string{*parse_verdict(arguments)}});
}

// Mail has room only for the latest.
void read_chat(robot::Conversation& talk, std::string_view arguments) {
    const auto found = talk.game_in(arguments);
    if (!found) {
        return;
    }
    Json notes = render::notes_json(
        {talk.update, talk.templates, found->first, found->second, talk.player()});
    for (const char* const field : {"comments", "team_talk"}) {
        Json& list = notes[field];
        while (talk.is_by_mail && list.dump().size() > robot::reply_bytes / 2) {
            list.erase(0);
        }
    }
    talk.say_template("text/chat.txt", render::view_of(notes).set("game", found->first.text()));
}

Result<Json> report_chat(const Question& question) {
    auto report = report_notes(question, {"comments", "team_talk"});
    if (!report) {
        return report;
    }
    Json object = *std::move(report);
    for (auto& list : object) {
        list = list.is_null() ? Json::array() : std::move(list);
    }
    return object;
}

}  // namespace

void Chat::annotate(const render::Sight& sight, Json& notes) const {
    std::map<std::string, std::string> predictions;
    for (const auto& comment : comments_on(sight, id)) {
        notes["comments"].push_back(comment_json(comment));
        if (!comment.predicts.empty()) {
            predictions[comment.player->key()] =
                hive::parse_color(comment.value) ? comment.value : "draw";
        }
    }
    if (!predictions.empty()) {
        for (const char* const verdict : {"white", "draw", "black"}) {
            notes["predictions"][verdict] = std::ranges::count_if(
                predictions, [&](const auto& each) { return each.second == verdict; });
        }
    }
}

void Chat::illustrate(const render::Sight& sight, View& view) const {
    view.set("has_orders", true);
    show_latest(view, "latest_comments", comments_on(sight, id));
}

void Chat::remark(const render::Sight& sight, std::vector<hive::Remark>& remarks) const {
    for (const auto& comment : comments_on(sight, id)) {
        remarks.push_back(as_remark(sight.templates, comment));
    }
}

Actions chat_actions() {
    return {{{.name = "SAY",
              .fits = is_game_and_text,
              .obey = say,
              .takes_prose = true,
              .mode = Chat::id},
             "say",
             "GAME TEXT...",
             "Comment on a game, or on a move of it",
             {"game_id", "text"}},
            {{.name = "SUGGEST",
              .fits = is_game_and_text,
              .obey = suggest,
              .takes_prose = true,
              .mode = Chat::id},
             "suggest",
             "GAME MOVE...",
             "Suggest a game's next move",
             {"game_id", "move_notation", "text?"}},
            {{.name = "PREDICT", .fits = fits_prediction, .obey = predict, .mode = Chat::id},
             "predict",
             "GAME RESULT",
             "Predict a game's result: white, black or draw",
             {"game_id", "result"}},
            {{.name = "CHAT",
              .fits = robot::is_any_game,
              .obey = read_chat,
              .kind = robot::Verb::Kind::Tells},
             "chat",
             "GAME",
             "Show a game's comments",
             {"game_id"},
             report_chat}};
}

}  // namespace chesshive::modes
