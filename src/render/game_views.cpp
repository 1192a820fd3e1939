#include "render/game_views.hpp"

#include <algorithm>

#include "engine/notation.hpp"
#include "render/json_building.hpp"
#include "render/player_views.hpp"

namespace chesshive::render {
namespace {

std::string spaced_letters(const std::vector<chess::PieceType>& types, Color owner) {
    const auto letter = [&](auto type) { return std::string{chess::fen_letter({owner, type})}; };
    return join(texts_of(types, letter), " ");
}

// From the top left, as the board is drawn.
Json rank_rows(const chess::Game& game, bool flipped) {
    const auto moved = game.moves().empty() ? 0 : bit(game.moves().back().to());
    const auto square_view = [&](chess::Square square) {
        const auto piece = game.position().piece_at(square);
        return json_object({{"piece", piece ? std::string(1, fen_letter(*piece)) : ""},
                            {"white", piece && piece->color == Color::White},
                            {"light", square.is_light()},
                            {"moved", bit(square) == moved}});
    };
    const std::array rising{0, 1, 2, 3, 4, 5, 6, 7};
    const std::array falling{7, 6, 5, 4, 3, 2, 1, 0};
    return json_list(flipped ? rising : falling, [&](int rank) {
        const auto in_file = [&](int file) { return square_view({file, rank}); };
        return Json{{"rank", rank + 1},
                    {"squares", json_list(flipped ? falling : rising, in_file)}};
    });
}

}  // namespace

Json text_board_view(Templates& templates, const chess::Game& game,
                     const std::optional<hive::Ending>& end, std::optional<Color> bottom) {
    const auto& position = game.position();
    const bool flipped =
        bottom.value_or(end ? Color::White : position.side_to_move()) == Color::Black;
    return json_object({{"flipped", flipped},
                        {"esc", "\x1B"},
                        {"state", describe(templates, position, end)},
                        {"active", !end},
                        {"next", hive::numbered(hive::next_ply(position), "")},
                        {"fen", position.fen()},
                        {"white_took", spaced_letters(game.captured(Color::Black), Color::Black)},
                        {"black_took", spaced_letters(game.captured(Color::White), Color::White)},
                        {"ranks", rank_rows(game, flipped)}});
}

Json ply_view(const Masks& masks, const hive::ScoredPly& ply) {
    return merged(time_fields(ply.byline.time), {{"ply", ply.ply},
                                                 {"san", ply.san},
                                                 {"move", ply.numbered()},
                                                 {"name", masks.name_of(ply.byline.player)},
                                                 {"address", ply.byline.player.address.text()},
                                                 {"page", page_of(ply.byline.player.key())}});
}

Json with_identity(Json view, const node::Game& game) {
    const auto traits = game.kind->traits();
    return merged(std::move(view), {{"game", game.id.text()},
                                    {"brief", game.id.brief()},
                                    {"game_kind", traits.name},
                                    {"by_vote", traits.is_by_vote}});
}

Json with_seats(const Masks& masks, Json view, Templates& templates,
                const std::vector<Byline>& seats, bool is_waiting) {
    const auto name_at = [&](const Byline& seat) {
        return seat.player.name.empty() ? templates.phrase("seat.vacant")
                                        : masks.name_of(seat.player);
    };
    if (!seats.empty()) {
        view["seats"] = {{"white_name", name_at(seats.front())},
                         {"black_name", name_at(seats.back())}};
    }
    if (is_waiting) {
        view.update({{"is_waiting", true},
                     {"active", false},
                     {"state", templates.phrase("status.waiting")}});
    }
    return view;
}

Json game_view(const Masks& masks, Templates& templates, const node::Game& game,
               std::optional<Color> bottom) {
    Json view = with_seats(
        masks, with_identity(text_board_view(templates, game.replay(), game.end, bottom), game),
        templates, game.seats, game.is_waiting);
    if (!game.plies.empty()) {
        view["last"] = ply_view(masks, score(game).back());
    }
    return view;
}

std::string list_legal_moves(const hive::Line& line) {
    const auto position = line.replay().position();
    auto moves = texts_of(line.end ? chess::MoveList{} : position.legal_moves(),
                          [&](chess::Move move) { return to_san(position, move); });
    std::ranges::sort(moves, is_listed_before);
    return join(moves, " ");
}

bool is_listed_before(std::string_view san, std::string_view other) {
    return std::pair{san.front() < 'a', san} < std::pair{other.front() < 'a', other};
}

}  // namespace chesshive::render
