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

}  // namespace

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
        .set("next", hive::numbered(hive::next_ply(position), ""))
        .set("fen", position.fen())
        .set("white_took", spaced_letters(game.captured(Color::Black), Color::Black))
        .set("black_took", spaced_letters(game.captured(Color::White), Color::White));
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
