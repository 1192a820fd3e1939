#include "render/game_views.hpp"

#include <algorithm>

#include "engine/notation.hpp"
#include "render/player_views.hpp"

namespace chesshive::render {
namespace {

using chess::Color;

std::string spaced_letters(const std::vector<chess::PieceType>& types, Color owner) {
    std::vector<std::string> letters;
    letters.reserve(types.size());
    for (const auto type : types) {
        letters.emplace_back(1, chess::fen_letter({owner, type}));
    }
    return join(letters, " ");
}

// From the top left, as the board is drawn.
Rows rank_rows(const chess::Game& game, bool flipped) {
    const auto moved = game.moves().empty() ? 0 : bit(game.moves().back().to());
    const auto square_view = [position = game.position(), moved](chess::Square square) {
        const auto piece = position.piece_at(square);
        return View{}
            .set("piece", piece ? std::string(1, fen_letter(*piece)) : "")
            .set("white", piece && piece->color == Color::White)
            .set("light", square.is_light())
            .set("moved", bit(square) == moved);
    };
    const std::array rising{0, 1, 2, 3, 4, 5, 6, 7};
    const std::array falling{7, 6, 5, 4, 3, 2, 1, 0};
    return rows_of(flipped ? rising : falling, [=](int rank) {
        const auto in_file = [=](int file) { return square_view({file, rank}); };
        return View{}
            .set("rank", rank + 1)
            .set("squares", rows_of(flipped ? falling : rising, in_file));
    });
}

}  // namespace

View text_board_view(Templates& templates, const chess::Game& game,
                     const std::optional<hive::Ending>& end) {
    const auto& position = game.position();
    const bool flipped = !end && position.side_to_move() == Color::Black;
    return View{}
        .set("ranks", rank_rows(game, flipped))
        .set("flipped", flipped)
        .set("esc", "\x1B")
        .set("state", describe(templates, position, end))
        .set("active", !end)
        .set("next", hive::numbered(hive::next_ply(position), ""))
        .set("fen", position.fen())
        .set("white_took", spaced_letters(game.captured(Color::Black), Color::Black))
        .set("black_took", spaced_letters(game.captured(Color::White), Color::White));
}

View time_view(Time time) {
    return View{time_fields(time)};
}

View ply_view(const hive::ScoredPly& ply) {
    return time_view(ply.byline.time)
        .set("ply", ply.ply)
        .set("san", ply.san)
        .set("move", ply.numbered())
        .set("name", ply.byline.player.name)
        .set("address", ply.byline.player.address.text())
        .set("page", page_of(ply.byline.player.key()));
}

View with_identity(View view, const node::Game& game) {
    const auto traits = game.kind->traits();
    return view.set("game", game.id.text())
        .set("brief", game.id.brief())
        .set("game_kind", traits.name)
        .set("by_vote", traits.is_by_vote);
}

View with_seats(View view, Templates& templates, const std::vector<hive::Byline>& seats,
                bool is_waiting) {
    const auto name_at = [&](const hive::Byline& seat) {
        return seat.player.name.empty() ? templates.phrase("seat.vacant") : seat.player.name;
    };
    if (!seats.empty()) {
        view.set("seats", View{}
                              .set("white_name", name_at(seats.front()))
                              .set("black_name", name_at(seats.back())));
    }
    if (is_waiting) {
        view.set("is_waiting", true)
            .set("active", false)
            .set("state", templates.phrase("status.waiting"));
    }
    return view;
}

View game_view(Templates& templates, const node::Game& game) {
    View view = with_seats(with_identity(text_board_view(templates, game.replay(), game.end), game),
                           templates, game.seats, game.is_waiting);
    if (!game.plies.empty()) {
        view.set("last", ply_view(score(game).back()));
    }
    return view;
}

std::string list_legal_moves(const hive::Line& line) {
    const auto position = line.replay().position();
    std::vector<std::string> moves;
    for (const auto move : line.end ? chess::MoveList{} : position.legal_moves()) {
        moves.push_back(to_san(position, move));
    }
    std::ranges::sort(moves, is_listed_before);
    return join(moves, " ");
}

bool is_listed_before(std::string_view san, std::string_view other) {
    return std::pair{san.front() < 'a', san} < std::pair{other.front() < 'a', other};
}

}  // namespace chesshive::render
