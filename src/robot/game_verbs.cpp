// The commands that play and show games.
#include <algorithm>

#include "base/text.hpp"
#include "robot/conversation.hpp"

namespace chesshive::robot {
namespace {

using render::View;

constexpr int places = 10;
constexpr std::ptrdiff_t plies_in_detail = 60;

// Leaves out the words after a move, as in "e4 thanks", unless one of them may be a move too.
std::string_view move_in(std::string_view text) {
    for (std::string_view move = text; !move.empty();) {
        if (chess::looks_like_move(move)) {
            return move;
        }
        const auto gap = move.rfind(' ');
        if (gap == std::string_view::npos || std::ranges::any_of(move.substr(gap), is_digit) ||
            move.size() - gap <= 2 || chess::looks_like_move(move.substr(gap))) {
            break;
        }
        move = move.substr(0, gap - (move[gap - 1] == ',' ? 1 : 0));
    }
    return text;
}

// A move without its game is for the board that the message answers, as that board stood.
void move(Conversation& talk, std::string_view arguments) {
    std::string_view typed = arguments;
    if (const auto game = take_game(typed); game && !typed.empty()) {
        play(talk, *game, typed, talk.ply);
    } else if (talk.answered) {
        play(talk, talk.answered->game, arguments, talk.answered->ply);
    } else {
        talk.refuse_with("robot.which_game");
    }
}

void games(Conversation& talk, std::string_view arguments) {
    const auto open = open_games(talk.update, talk.player());
    const auto watched = talk.update.store.readers.watched(talk.player());
    const auto row = [&](hive::GameId game) {
        return game_view(talk.templates, game, talk.update.line(game).value())
            .set("open", std::ranges::count(open, game) > 0)
            .set("watched", std::ranges::count(watched, game) > 0);
    };
    talk.say_template(
        "mail/games.txt",
        View{}
            .set("games", render::views_of(arguments.empty() ? talk.update.in_play() : open, row))
            .set("on", render::modes_view(talk.update))
            .set("open_games", list_games(talk.templates, open)));
}

template <class Tell>
void tell_of_game(Conversation& talk, std::string_view arguments, Tell tell) {
    if (const auto found = talk.game_in(arguments)) {
        tell(found->first, found->second);
    }
}

bool fits_board(std::string_view arguments) {
    take_game(arguments);
    return arguments.empty() || equal_ignoring_case(arguments, "ANSI") ||
           equal_ignoring_case(arguments, "TEXT");
}

void board(Conversation& talk, std::string_view arguments) {
    tell_of_game(talk, arguments, [&](hive::GameId game, const hive::Line& line) {
        talk.show_board(game, line,
                        View{}
                            .set("ansi", ascii_upper(arguments).ends_with("ANSI"))
                            .set("legal", render::list_legal_moves(line)));
    });
}

void history(Conversation& talk, std::string_view arguments) {
    tell_of_game(talk, arguments, [&](hive::GameId game, const hive::Line& line) {
        const auto plies = score(line);
        const auto first = plies.end() - std::min(plies_in_detail, std::ssize(plies));
        std::vector<std::string> earlier;
        std::for_each(plies.begin(), first, [&](const hive::ScoredPly& ply) {
            earlier.push_back(ply.ply % 2 == 1 ? hive::numbered(ply.ply, ply.san) : ply.san);
        });
        talk.say_template(
            "mail/history.txt",
            game_view(talk.templates, game, line)
                .set("earlier", join(earlier, " "))
                .set("plies", views_of(std::span{first, plies.end()}, render::ply_view)));
    });
}

void pgn(Conversation& talk, std::string_view arguments) {
    tell_of_game(talk, arguments, [&](hive::GameId game, const hive::Line& line) {
        const std::string full = render::annotated_pgn({talk.update, talk.templates, game, line});
        talk.say(talk.bytes + full.size() < reply_bytes ? full
                                                        : to_pgn(game, line, hive::Comments::None));
    });
}

void stats(Conversation& talk, std::string_view /*arguments*/) {
    const auto career = talk.update.store.careers.of(talk.player().key(), utc_day(talk.update.now));
    talk.say_template("text/career.txt", career ? career_view(talk.templates, *career) : View{});
}

void top(Conversation& talk, std::string_view /*arguments*/) {
    const auto boards = talk.update.leaderboards(places);
    talk.say_template("text/leaderboards.txt", leaderboards_view(talk.templates, boards));
}

bool fits_games(std::string_view arguments) {
    return arguments.empty() || equal_ignoring_case(arguments, "OPEN") ||
           equal_ignoring_case(arguments, "MINE");
}

bool fits_top(std::string_view arguments) {
    return arguments.empty() || parse_number<int>(arguments);
}

}  // namespace

bool fits_move(std::string_view arguments) {
    return chess::looks_like_move(move_in(arguments)) ||
           (take_game(arguments) && !arguments.empty());
}

void play(Conversation& talk, hive::GameId game, std::string_view text,
          std::optional<hive::Ply> ply) {
    node::Attempt attempt{game, std::string{move_in(text)}, talk.player(), talk.reader.contact};
    if (!is_digit(attempt.typed.front()) || attempt.typed.front() == '0') {
        attempt.ply = ply;
    }
    const auto played = play_move(talk.update, attempt);
    attempt.typed = talk.may_quote ? attempt.typed : "";
    if (played) {
        talk.say(confirm(talk.templates, game, *played));
    } else {
        talk.refuse(explain(talk.templates, played.error(), talk.update, attempt));
    }
    if (const auto line = talk.update.line(game); line && talk.bytes < reply_bytes) {
        const bool was_misread = !played && played.error().move;
        talk.show_board(game, *line,
                        View{}.set("legal", was_misread ? render::list_legal_moves(*line) : ""));
    }
}

Verbs game_verbs() {
    constexpr auto tells = Verb::Kind::Tells;
    return {{"MOVE", fits_move, move},           {"GAMES", fits_games, games, tells},
            {"BOARD", fits_board, board, tells}, {"HISTORY", is_any_game, history, tells},
            {"PGN", is_any_game, pgn, tells},    {"STATS", is_nothing, stats, tells},
            {"TOP", fits_top, top, tells}};
}

}  // namespace chesshive::robot
