// The commands that play and show games.
#include <algorithm>

#include "base/text.hpp"
#include "commands/own_verbs.hpp"
#include "node/games/pace.hpp"
#include "render/json_building.hpp"
#include "render/player_views.hpp"

namespace chesshive::commands {
namespace {

constexpr std::ptrdiff_t plies_in_detail = 60;

struct ListGames {
    static std::optional<ListGames> read(Sentence sentence) {
        const std::string word = ascii_upper(sentence.arguments);
        const bool is_known = word.empty() || word == "OPEN" || word == "MINE";
        return is_known ? std::optional{ListGames{!word.empty()}} : std::nullopt;
    }

    void tell(Reply& reply) const {
        const auto all = games_for(reply.state, reply.player);
        const auto open = open_among(reply.state, all, reply.player);
        const auto watched = reply.state.store.mail_users.watched(reply.player);
        const auto row = [&](GameId id) {
            const auto game = reply.state.game(id).value();
            return render::merged(game_view(reply.state.masks(), reply.templates, game),
                                  {{"is_free", is_free(reply.state, game)},
                                   {"open", std::ranges::count(open, id) > 0},
                                   {"watched", std::ranges::count(watched, id) > 0}});
        };
        reply.say_template(
            "mail/games.txt",
            render::merged(with_open_games(Json{}, reply.state, reply.templates, open),
                           {{"games", render::json_list(only_open ? open : all, row)},
                            {"on", render::modes_view(reply.state)}}));
    }

    bool only_open = false;
};

struct ShowBoard {
    static std::optional<ShowBoard> read(Sentence sentence) {
        const auto id = sentence.take_game();
        const std::string form = ascii_upper(sentence.arguments);
        const bool is_known = form.empty() || form == "ANSI" || form == "TEXT";
        return is_known ? std::optional{ShowBoard{id, form == "ANSI"}} : std::nullopt;
    }

    void tell(Reply& reply) const {
        if (const auto game = reply.find_game(id)) {
            reply.show_choices(game->id, {{"ansi", in_colour}});
        }
    }

    std::optional<GameId> id;
    bool in_colour = false;
};

struct ShowHistory : OnGame<ShowHistory> {
    void tell(Reply& reply) const {
        const auto game = reply.find_game(id);
        if (!game) {
            return;
        }
        const auto plies = score(*game);
        const auto first = plies.end() - std::min(plies_in_detail, std::ssize(plies));
        std::vector<std::string> earlier;
        std::for_each(plies.begin(), first, [&](const hive::ScoredPly& ply) {
            const bool is_numbered = ply.ply == 1 || ply.color() == Color::White;
            earlier.push_back(is_numbered ? ply.numbered() : ply.san);
        });
        reply.say_template(
            "mail/history.txt",
            render::merged(
                game_view(reply.state.masks(), reply.templates, *game),
                {{"earlier", join(earlier, " ")},
                 {"plies", render::json_list(std::span{first, plies.end()},
                                             std::bind_front(render::ply_view,
                                                             std::cref(reply.state.masks())))}}));
    }
};

struct ShowPgn : OnGame<ShowPgn> {
    void tell(Reply& reply) const {
        if (const auto game = reply.find_game(id)) {
            const std::string full = render::annotated_pgn({reply.state, reply.templates, *game});
            const bool fits = reply.bytes + full.size() < reply_bytes;
            reply.say(fits ? full
                           : to_pgn(game->id, reply.state.masks().applied_to(*game),
                                    hive::Comments::None, {}, tags_of(reply.context_of(*game))));
        }
    }
};

struct ShowFen : OnGame<ShowFen> {
    void tell(Reply& reply) const {
        if (const auto game = reply.find_game(id)) {
            reply.say_template("mail/fen.txt",
                               game_view(reply.state.masks(), reply.templates, *game));
            reply.count_as_shown(*game);
        }
    }
};

}  // namespace

Move Move::of(std::optional<GameId> game, std::string_view typed, std::optional<Ply> ply) {
    const bool offers_a_draw = take_draw_offer(typed);
    return {{game, std::string{typed}, ply, offers_a_draw}};
}

std::optional<Move> Move::read(Sentence sentence) {
    const bool offers_a_draw = take_draw_offer(sentence.arguments);
    std::string_view rest = sentence.arguments;
    if (const auto id = take_game(rest); id && !rest.empty()) {
        return Move{{id, std::string{move_in(rest)}, sentence.ply, offers_a_draw}};
    }
    const std::string_view typed = move_in(sentence.arguments);
    if (!looks_like_play(typed)) {
        return std::nullopt;
    }
    if (const auto& board = sentence.answered) {
        return Move{{board->game, std::string{typed},
                     chess::is_numbered(typed) ? std::nullopt : std::optional{board->ply},
                     offers_a_draw}};
    }
    return Move{{std::nullopt, std::string{typed}, sentence.ply, offers_a_draw}};
}

Outcome Move::carry_out(WriteTransaction& update, const Actor& actor) const {
    return play_move(update, actor, *this);
}

void Move::show(Reply& reply, const Outcome& outcome) const {
    if (game && outcome) {
        reply.show_after_act(*game);
    } else if (game && !reply.is_full()) {
        outcome.error().misreading ? reply.show_choices(*game, {}) : reply.show_board(*game);
    }
}

Verbs game_verbs() {
    const auto on_a_game = [](std::string_view word) {
        return Verb{.word = word, .fields = {"game_id"}};
    };
    return {verb_for<Move>(on_a_game("MOVE")),       verb_for<ListGames>({"GAMES"}),
            verb_for<ShowBoard>(on_a_game("BOARD")), verb_for<ShowHistory>(on_a_game("HISTORY")),
            verb_for<ShowPgn>(on_a_game("PGN")),     verb_for<ShowFen>(on_a_game("FEN"))};
}

}  // namespace chesshive::commands
