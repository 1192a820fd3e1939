#include "render/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "engine/notation.hpp"
#include "node/local_time.hpp"
#include "render/notes.hpp"

namespace chesshive::render {
namespace {

using chess::Color;

// Enough of what was typed to recognise it by.
constexpr std::size_t quoted_bytes = 30;

std::string key(std::string_view group, std::string_view name) {
    return fmt::format("{}.{}", group, name);
}

std::string list(Templates& templates, std::vector<std::string> items,
                 const std::string& last_joint) {
    if (items.size() < 2) {
        return join(items, "");
    }
    const std::string last = items.back();
    items.pop_back();
    return fmt::format("{} {} {}", join(items, ", "), templates.phrase(last_joint), last);
}

std::string spaced_letters(const std::vector<chess::PieceType>& types, Color owner) {
    std::vector<std::string> letters;
    letters.reserve(types.size());
    for (const auto type : types) {
        letters.emplace_back(1, chess::fen_letter({owner, type}));
    }
    return join(letters, " ");
}

View standing_view(std::size_t place, std::string_view name, Address address, int score) {
    return View{}
        .set("place", place)
        .set("name", name)
        .set("address", address.text())
        .set("score", score)
        .set("row",
             fmt::format("{:>3}. {:>6}  {}", place, score,
                         name.empty() ? address.text() : pad(name, 24) + ' ' + address.text()));
}

View side_view(Templates& templates, Color side) {
    return View{}.set("side", templates.phrase(key("side", name(side))));
}

}  // namespace

std::string move_label(hive::Ply ply) {
    return std::string{trim(hive::numbered(ply, ""))};
}

hive::Ply next_ply(const chess::Position& position) {
    return 2 * position.move_number() - (position.side_to_move() == Color::White ? 1 : 0);
}

std::string describe(Templates& templates, const hive::Ending& end) {
    return templates.phrase(key("status", name(end.status)),
                            side_view(templates, end.winner.value_or(Color::White)));
}

std::string describe(Templates& templates, const chess::Position& position,
                     const std::optional<hive::Ending>& end) {
    if (end) {
        return describe(templates, *end);
    }
    return templates.phrase(
        key("status", name(chess::Status::Active)),
        side_view(templates, position.side_to_move()).set("check", position.in_check()));
}

View text_board_view(Templates& templates, const chess::Game& game,
                     const std::optional<hive::Ending>& end) {
    const auto& position = game.position();
    const bool flipped = !end && position.side_to_move() == Color::Black;
    std::vector<View> ranks;
    for (int row = 0; row < 8; ++row) {
        const int rank = flipped ? row : 7 - row;
        std::vector<View> squares;
        for (int column = 0; column < 8; ++column) {
            const chess::Square square{flipped ? 7 - column : column, rank};
            const auto piece = position.piece_at(square);
            const bool moved = !game.moves().empty() && game.moves().back().to() == square;
            squares.push_back(View{}
                                  .set("piece", piece ? std::string(1, fen_letter(*piece)) : "")
                                  .set("white", piece && piece->color == Color::White)
                                  .set("light", square.is_light())
                                  .set("moved", moved));
        }
        ranks.push_back(View{}.set("rank", rank + 1).set("squares", std::move(squares)));
    }
    return View{}
        .set("ranks", std::move(ranks))
        .set("flipped", flipped)
        .set("esc", "\x1B")
        .set("state", describe(templates, position, end))
        .set("active", !end)
        .set("next", hive::numbered(next_ply(position), ""))
        .set("fen", position.fen())
        .set("white_took", spaced_letters(game.captured(Color::Black), Color::Black))
        .set("black_took", spaced_letters(game.captured(Color::White), Color::White));
}

std::string page_of(std::string_view player_key) {
    return hive::to_hex(hive::hash(player_key).raw().substr(0, 8));
}

View time_view(Time time) {
    const std::string text = format_time(time);
    return View{}
        .set("time", text)
        .set("when", text.substr(0, 10) + ' ' + text.substr(11, 5) + " UTC");
}

View ply_view(const hive::ScoredPly& ply) {
    return time_view(ply.byline.time)
        .set("ply", ply.ply)
        .set("san", ply.san)
        .set("move", hive::numbered(ply.ply, ply.san))
        .set("name", ply.byline.player.name)
        .set("address", ply.byline.player.address.text())
        .set("page", page_of(ply.byline.player.key()));
}

View game_view(Templates& templates, hive::GameId game, const hive::Line& line) {
    View view = text_board_view(templates, line.replay(), line.end)
                    .set("game", game.text())
                    .set("by_vote", !game.is_classic());
    if (!line.plies.empty()) {
        view.set("last", ply_view(score(line).back()));
    }
    return view;
}

std::string list_legal_moves(const hive::Line& line) {
    const auto position = line.replay().position();
    std::vector<std::string> moves;
    for (const auto move : line.end ? chess::MoveList{} : position.legal_moves()) {
        moves.push_back(to_san(position, move));
    }
    std::ranges::sort(moves, {}, [](const std::string& san) {
        return std::pair{san.front() < 'a', std::string_view{san}};
    });
    return join(moves, " ");
}

View career_view(Templates& templates, const store::Career& career) {
    const auto& counts = career.moves_by_piece;
    const auto favourite = chess::piece_types.at(std::ranges::max_element(counts) - counts.begin());
    return View{}
        .set("name", career.player.name)
        .set("address", career.player.address.text())
        .set("moves", career.moves)
        .set("checkmates", career.checkmates)
        .set("games", career.games)
        .set("streak", career.streak)
        .set("longest_streak", career.longest_streak)
        .set("favourite", templates.phrase(key("piece", name(favourite))));
}

View rules_view(const node::State& state) {
    const auto rules = state.rules();
    return View{}
        .set("robot", state.node.settings.robot)
        .set("node", state.node.address().text())
        .set("timezone", state.node.settings.timezone)
        .set("moves_per_day", rules.moves_per_day(static_cast<int>(state.active().size())))
        .set("abandon_days", rules.game_abandon_days)
        .set("self_reply", rules.allow_self_reply)
        .set("on", modes_view(state));
}

View allowance_view(const node::State& state, const hive::Player& player) {
    const auto allowance = node::allowance(state, player);
    return View{}
        .set("left", allowance.left())
        .set("limit", allowance.limit)
        .set("resets", node::format_local(state.node.settings.timezone, allowance.resets));
}

std::string explain(Templates& templates, const chess::MoveRefusal& refusal,
                    const chess::Position& position, std::string_view typed) {
    std::vector<std::string> candidates;
    for (const auto move : refusal.candidates) {
        candidates.push_back(to_san(position, move));
    }
    return templates.phrase(
        key("move", name(refusal.kind)),
        View{}
            .set("typed", tidy(clamp_bytes(trim(typed), quoted_bytes)))
            .set("candidates", list(templates, candidates, "or"))
            .set("cause", templates.phrase(key("cause", name(refusal.cause))))
            .set("label", move_label(next_ply(position)))
            .set("side", templates.phrase(key("side", name(position.side_to_move())))));
}

std::string explain(Templates& templates, const hive::Refusal& refusal, const node::State& state,
                    const node::Attempt& attempt) {
    if (refusal.move) {
        const auto position = state.line(attempt.game).value().replay().position();
        return explain(templates, *refusal.move, position, attempt.typed);
    }
    return templates.phrase(
        key("refusal", name(refusal)),
        allowance_view(state, attempt.player)
            .set("game", attempt.game.text())
            .set("active", list_games(templates, attempt.game.is_classic() ? state.active()
                                                                           : state.in_play())));
}

std::string explain(Templates& templates, const node::Notice& notice) {
    const auto& own = notice.move;
    View view = View{}.set("game", own.game.number).set("yours", hive::numbered(own.ply, own.san));
    if (notice.winner) {
        view.set("winner", ply_view(*notice.winner));
    }
    return templates.phrase(key("notice", name(notice.kind)), view);
}

std::string confirm(Templates& templates, hive::GameId game, const node::Played& played) {
    return templates.phrase(game.is_classic() ? "played" : "voted",
                            View{}
                                .set("game", game.text())
                                .set("move", hive::numbered(played.ply, played.san))
                                .set("started", list_games(templates, played.started)));
}

View leaderboards_view(Templates& templates, const store::Leaderboards& boards) {
    std::vector<View> tables;
    const auto add = [&](std::string_view name, std::vector<View> rows) {
        tables.push_back(View{}
                             .set("id", name)
                             .set("title", templates.phrase(key("top", name)))
                             .set("rows", std::move(rows)));
    };
    for (const auto& [name, standings] : store::player_boards(boards)) {
        // Somebody may stand on a mode's board who has made no move, and so has no page.
        const bool has_pages = !boards.of_modes.contains(std::string{name});
        std::size_t place = 0;
        add(name, views_of(*standings, [&](const store::Standing& each) {
                return standing_view(++place, each.player.name, each.player.address, each.score)
                    .set("page", has_pages ? page_of(each.player.key()) : "");
            }));
    }
    std::size_t place = 0;
    add("nodes", views_of(boards.nodes, [&](const store::NodeStanding& each) {
            return standing_view(++place, "", each.node, each.moves);
        }));
    return View{}.set("tables", std::move(tables));
}

std::string list_games(Templates& templates, const std::vector<hive::GameId>& games) {
    std::vector<std::string> numbers;
    numbers.reserve(games.size());
    for (const auto game : games) {
        numbers.push_back(game.text());
    }
    return list(templates, numbers, "and");
}

}  // namespace chesshive::render
